-- Short-lived things: so many are made in each tick, and live for ten.
local bench = require "bench"

local count = bench.size(300)
local image, random = bench.disc(), bench.random

local function update()
  for _ = 1, count do
    ghost.world.spawn { x = 400, y = 300, vx = random() * 900, vy = random() * 900, image = image,
      lifetime = 10 / 60 }
  end
end

local function draw() ghost.render.world() end

return bench.run { name = "sparks", n = count, update = update, draw = draw }
