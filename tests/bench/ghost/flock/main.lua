-- Each bird finds its nearest, and steps away from it before the next one looks. The field grows
-- with the flock.
local bench = require "bench"

local count = bench.size(1000)
local world, birds, spread = ghost.world, {}, math.sqrt(count / 1000)
for i, one in ipairs(bench.scatter(count)) do
  birds[i] = world.spawn { x = one.x * spread, y = one.y * spread, tags = "bird" }
end

local function update()
  for _, bird in ipairs(birds) do
    local x, y = bird.x, bird.y
    local other = world.nearest(x, y, "bird", nil, bird) or bird
    world.set_position(bird, x + (x - other.x) * 0.01, y + (y - other.y) * 0.01)
  end
end

return bench.run { name = "flock", n = count, update = update }
