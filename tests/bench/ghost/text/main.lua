-- Lines of 28 characters in a 12 px font, all different in every frame.
local bench = require "bench"

local COUNT = bench.size(200)
local font = ghost.assets.font("sans", 12)
local lines = {}

local function update()
  local tick = ghost.app.tick
  for i = 1, COUNT do
    lines[i] = ("unit %03d hp %05d t %08d"):format(i, (i * 37 + tick * 11) % 100000, tick)
  end
end

local function draw()
  local text = ghost.render.text
  for i = 0, COUNT - 1 do text(lines[i + 1], i // 50 % 4 * 200, i % 50 * 12, font) end
end

return bench.run { name = "text", n = COUNT, frames = 240, update = update, draw = draw }
