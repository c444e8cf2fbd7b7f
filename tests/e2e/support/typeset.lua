-- The game in tests/typeset, with its fonts.
local e2e = require "e2e"

local typeset = { rows = {}, ROW_HEIGHT = 105 }

for file, text in e2e.read(e2e.root .. "/tests/typeset/rows.txt"):gmatch("(%S+) ([^\n]*)") do
  typeset.rows[#typeset.rows + 1] = { font = "/usr/share/fonts/truetype/" .. file, text = text }
end

function typeset.game()
  local game = e2e.path("typeset")
  e2e.shell(("cp -r %s %s"):format(e2e.quote(e2e.root .. "/tests/typeset"), e2e.quote(game)))
  for _, row in ipairs(typeset.rows) do e2e.ok { program = "cp", row.font, game } end
  return game
end

return typeset
