-- Short-lived things: so many are made in each tick, and live for ten.
local bench = require "bench"

local count = bench.size(300)
local image, random, sparks = bench.disc(), bench.random, {}

local function update(dt)
  for _ = 1, count do
    sparks[#sparks + 1] = { x = 400, y = 300, vx = random() * 900, vy = random() * 900, left = 10 }
  end
  for i = #sparks, 1, -1 do
    local spark = sparks[i]
    spark.x, spark.y, spark.left = spark.x + spark.vx * dt, spark.y + spark.vy * dt, spark.left - 1
    if spark.left == 0 then
      sparks[i] = sparks[#sparks]
      sparks[#sparks] = nil
    end
  end
end

local function draw()
  for _, spark in ipairs(sparks) do love.graphics.draw(image, spark.x - 4, spark.y - 4) end
end

return { n = count, update = update, draw = draw }
