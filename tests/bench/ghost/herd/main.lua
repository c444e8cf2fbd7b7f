-- Moving entities on a layer that is sorted by y.
local bench = require "bench"

local count = bench.size(5000)
local world, image = ghost.world, bench.disc()
world.sort_by_y(0)
for _, one in ipairs(bench.scatter(count)) do
  world.spawn { x = one.x, y = one.y, vx = one.vx, vy = one.vy, image = image }
end

local function draw() ghost.render.world() end

return bench.run { name = "herd", n = count, draw = draw }
