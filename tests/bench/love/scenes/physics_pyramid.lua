-- A pyramid of one-metre boxes that never sleep. The size is the number at its base.
local bench = require "bench"

local base = bench.size(60)
local world, add = bench.physics(base * 4, false)
local box = love.physics.newRectangleShape(1, 1)

local top
for length = base, 1, -1 do
  for place = 0, length - 1 do
    top = add("dynamic", place - length / 2, base - length + 0.5, box)
  end
end

return {
  n = base, frames = 600, warm_up = 0,
  update = function(dt) world:update(dt, 8, 3) end,
  extra = function() return ("top_x=%.2f top_y=%.2f"):format(top:getX(), top:getY()) end,
}
