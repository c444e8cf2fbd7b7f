-- A shoal that Lua turns towards the centre, one entity at a time.
local bench = require "bench"

local count = bench.size(4000)
local world, image = ghost.world, bench.disc()
for _, one in ipairs(bench.scatter(count)) do
  world.spawn { x = one.x, y = one.y, vx = one.vx, vy = one.vy, image = image, tags = "fish" }
end

local function update(dt)
  for fish in world.each("fish") do
    world.set_velocity(fish, fish.vx + (400 - fish.x) * dt, fish.vy + (300 - fish.y) * dt)
  end
end

local function draw() ghost.render.world() end

return bench.run { name = "fish", n = count, update = update, draw = draw }
