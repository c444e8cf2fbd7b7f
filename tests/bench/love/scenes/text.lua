-- Lines of 28 characters in a 12-pixel font. Each one changes in every frame.
local bench = require "bench"

local count, tick, lines = bench.size(200), 0, {}

local function update()
  tick = tick + 1
  for i = 1, count do
    lines[i] = string.format("unit %03d hp %05d t %08d", i, (i * 37 + tick * 11) % 100000, tick)
  end
end

local function draw()
  for i, line in ipairs(lines) do
    love.graphics.print(line, math.floor((i - 1) / 50) % 4 * 200, (i - 1) % 50 * 12)
  end
end

return { n = count, frames = 240, update = update, draw = draw }
