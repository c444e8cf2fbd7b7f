-- A window of rows, each a check box, a slider and a button.
local bench = require "bench"

local count = bench.size(20)
local ui = ghost.ui

local function update()
  ui.window("Options", { x = 0, y = 0, width = 800, height = 600 })
  for i = 1, count do
    ui.row(0, 0, 0)
    ui.checkbox("Channel " .. i, i % 3 == 0)
    ui.slider("Level " .. i, (ghost.app.tick + i * 7) % 100, 0, 100, 1)
    ui.button("Reset " .. i)
  end
  ui.end_window()
end

return bench.run { name = "options", n = count, update = update }
