local e2e = require "e2e"

local SINBALL = e2e.root .. "/games/sinball"

-- Starts from the splash screen, rolls right and boosts.
local SCRIPT = e2e.write(e2e.path("input.txt"), [[
5 key:return 1
6 key:return 0
40 key:right 1
90 key:space 1
]])

local function screenshot(game)
  local path = e2e.path("shot.png")
  e2e.ok { "run", game, "--headless", "--ticks", 100, "--input", SCRIPT, "--screenshot", path,
    "--save-dir", e2e.folder() }
  return e2e.read(path)
end

local from_folder = screenshot(SINBALL)

e2e.case("looks the same from its folder and from a zip", function()
  local zip = e2e.path("sinball.zip")
  e2e.shell("zip -qr " .. e2e.quote(zip) .. " .", SINBALL)
  assert(screenshot(zip) == from_folder, "the screenshots differ")
end)

e2e.finish()
