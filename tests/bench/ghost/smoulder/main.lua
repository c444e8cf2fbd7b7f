-- Reads, dims and writes each pixel of a square picture.
local bench = require "bench"

local count = bench.size(128)
local assets = ghost.assets
local image = assets.new_texture { width = count, height = count, pixels = ("\255"):rep(count * count * 4) }

local function update()
  for y = 0, count - 1 do
    for x = 0, count - 1 do
      local r, g, b = assets.pixel(image, x, y)
      assets.set_pixel(image, x, y, r, g * 0.99, b * 0.9)
    end
  end
end

local function draw() ghost.render.sprite(image, 0, 0, 0, 4) end

return bench.run { name = "smoulder", n = count, update = update, draw = draw }
