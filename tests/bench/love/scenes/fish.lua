-- A shoal that Lua turns towards the centre, one entity at a time.
local bench = require "bench"

local count = bench.size(4000)
local shoal, image = bench.scatter(count), bench.disc()

local function update(dt)
  for _, fish in ipairs(shoal) do
    fish.vx, fish.vy = fish.vx + (400 - fish.x) * dt, fish.vy + (300 - fish.y) * dt
    fish.x, fish.y = fish.x + fish.vx * dt, fish.y + fish.vy * dt
  end
end

local function draw()
  for _, fish in ipairs(shoal) do love.graphics.draw(image, fish.x - 4, fish.y - 4) end
end

return { n = count, update = update, draw = draw }
