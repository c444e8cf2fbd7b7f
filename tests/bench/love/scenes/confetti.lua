-- Small coloured rectangles, a call each.
local bench = require "bench"

local count = bench.size(8000)
local graphics, bits, tick = love.graphics, bench.scatter(count), 0

local function draw()
  tick = tick + 1
  for _, bit in ipairs(bits) do
    graphics.setColor(bit.shade, 1 - bit.shade, 1)
    graphics.rectangle("fill", bit.x, bit.y + tick % 9, 3, 5)
  end
end

return { n = count, draw = draw }
