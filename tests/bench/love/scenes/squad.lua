-- Soldiers of 24 kinds, each a sprite with a shadow, a bar and a number.
local bench = require "bench"

local count = bench.size(800)
local graphics, soldiers, kinds, tick = love.graphics, bench.scatter(count), {}, 0
for i = 1, 24 do kinds[i] = bench.disc() end
graphics.setNewFont(16)

local function draw()
  tick = tick + 1
  for i, one in ipairs(soldiers) do
    local x = one.x + tick % 5
    graphics.setColor(0, 0, 0, 0.4)
    graphics.rectangle("fill", x, one.y + 8, 8, 2)
    graphics.setColor(1, 1, 1)
    graphics.draw(kinds[i % 24 + 1], x, one.y)
    graphics.setColor(1 - one.shade, one.shade, 0)
    graphics.rectangle("fill", x, one.y - 3, 1 + one.shade * 7, 2)
    graphics.print("12", x + 9, one.y)
  end
end

return { n = count, draw = draw }
