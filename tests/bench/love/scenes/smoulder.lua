-- Reads, dims and writes each pixel of a square picture.
local bench = require "bench"

local count = bench.size(128)
local pixels = love.image.newImageData(count, count, "rgba8", ("\255"):rep(count * count * 4))
local image = love.graphics.newImage(pixels)

local function update()
  for y = 0, count - 1 do
    for x = 0, count - 1 do
      local r, g, b = pixels:getPixel(x, y)
      pixels:setPixel(x, y, r, g * 0.99, b * 0.9)
    end
  end
  image:replacePixels(pixels)
end

local function draw() love.graphics.draw(image, 0, 0, 0, 4) end

return { n = count, update = update, draw = draw }
