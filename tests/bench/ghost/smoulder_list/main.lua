-- The picture of `smoulder`, read and written through one list.
local bench = require "bench"

local count = bench.size(128)
local assets = ghost.assets
local image = assets.new_texture { width = count, height = count, pixels = ("\255"):rep(count * count * 4) }
local colors = {}

local function update()
  local c, length = assets.colors(image, colors)
  for i = 1, length, 4 do c[i + 1], c[i + 2] = c[i + 1] * 0.99, c[i + 2] * 0.9 end
  assets.set_colors(image, c)
end

local function draw() ghost.render.sprite(image, 0, 0, 0, 4) end

return bench.run { name = "smoulder_list", n = count, update = update, draw = draw }
