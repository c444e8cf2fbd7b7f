-- Moving entities on a layer that is sorted by y.
local bench = require "bench"

local count = bench.size(5000)
local herd, image = bench.scatter(count), bench.disc()

local function update(dt)
  for _, one in ipairs(herd) do one.x, one.y = one.x + one.vx * dt, one.y + one.vy * dt end
end

local function is_behind(a, b) return a.y < b.y end

local function draw()
  table.sort(herd, is_behind)
  for _, one in ipairs(herd) do love.graphics.draw(image, one.x - 4, one.y - 4) end
end

return { n = count, update = update, draw = draw }
