-- The shoal of `fish`, read and steered through one flat list.
local bench = require "bench"

local count = bench.size(4000)
local world, image, numbers = ghost.world, bench.disc(), {}
for _, one in ipairs(bench.scatter(count)) do
  world.spawn { x = one.x, y = one.y, vx = one.vx, vy = one.vy, image = image, tags = "fish" }
end

local function update(dt)
  local n, length = world.read("fish", "x y vx vy", numbers)
  for i = 1, length, 4 do
    n[i + 2], n[i + 3] = n[i + 2] + (400 - n[i]) * dt, n[i + 3] + (300 - n[i + 1]) * dt
  end
  world.write("fish", "_ _ vx vy", n)
end

local function draw() ghost.render.world() end

return bench.run { name = "fish_list", n = count, update = update, draw = draw }
