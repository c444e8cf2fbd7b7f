-- A square map of random 16 px tiles under a scrolling view. The size is its side.
local bench = require "bench"

local SIDE, TILE = bench.size(512), 16
local COLUMNS, ROWS = math.ceil(bench.WIDTH / TILE) + 1, math.ceil(bench.HEIGHT / TILE) + 1

local map ---@type ghost.Map
local x, y = 0, 0

---@return ghost.Texture
local function tileset()
  local pixels = {}
  for i = 0, 128 * 128 - 1 do
    local u, v = i % 128, i // 128
    pixels[i + 1] = string.char(u * 255 // 127, v * 255 // 127, (u + v) % TILE * 255 // TILE, 255)
  end
  local texture = ghost.assets.new_texture { width = 128, height = 128,
    pixels = table.concat(pixels) }
  ghost.render.set_filter(texture, "nearest")
  return texture
end

local function init()
  map = ghost.assets.new_map { width = SIDE, height = SIDE, tile_width = TILE, tileset = tileset() }
  for i = 0, SIDE * SIDE - 1 do
    ghost.assets.set_tile(map, 1, i % SIDE, i // SIDE, math.floor(bench.random() * 64) + 1)
  end
end

local function update()
  x, y = (x + 4) % ((SIDE - COLUMNS) * TILE), (y + 2) % ((SIDE - ROWS) * TILE)
end

local function draw() ghost.render.map(map, -x, -y) end

return bench.run { name = "tilemap", n = SIDE, frames = 240, init = init, update = update,
  draw = draw }
