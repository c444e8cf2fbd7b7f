-- A square map of 16-pixel tiles that scrolls. What is in view is kept in a SpriteBatch, which is
-- filled again whenever another row or column comes into view: every fourth frame.
local bench = require "bench"

local side, TILE = bench.size(512), 16
local ACROSS, DOWN = math.ceil(bench.WIDTH / TILE) + 1, math.ceil(bench.HEIGHT / TILE) + 1

local pixels = love.image.newImageData(128, 128)
pixels:mapPixel(function(x, y) return x / 127, y / 127, (x + y) % TILE / TILE, 1 end)
local tileset = love.graphics.newImage(pixels)
tileset:setFilter("nearest", "nearest")

local regions, cells = {}, {}
for top = 0, 127, TILE do
  for left = 0, 127, TILE do
    regions[#regions + 1] = love.graphics.newQuad(left, top, TILE, TILE, 128, 128)
  end
end
for i = 1, side * side do cells[i] = math.floor(bench.random() * #regions) + 1 end

local batch = love.graphics.newSpriteBatch(tileset, ACROSS * DOWN, "dynamic")
local scroll_x, scroll_y, filled_from = 0, 0, nil

local function update()
  scroll_x = (scroll_x + 4) % ((side - ACROSS) * TILE)
  scroll_y = (scroll_y + 2) % ((side - DOWN) * TILE)
end

local function draw()
  local corner = math.floor(scroll_y / TILE) * side + math.floor(scroll_x / TILE) + 1
  if corner ~= filled_from then
    filled_from = corner
    batch:clear()
    for row = 0, DOWN - 1 do
      for column = 0, ACROSS - 1 do
        batch:add(regions[cells[corner + row * side + column]], column * TILE, row * TILE)
      end
    end
  end
  love.graphics.draw(batch, -(scroll_x % TILE), -(scroll_y % TILE))
end

return { n = side, frames = 240, update = update, draw = draw }
