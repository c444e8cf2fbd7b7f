-- Looks at each tile of a square map, and the one above, to count the tops of walls.
local bench = require "bench"

local count = bench.size(128)
local assets, walls = ghost.assets, 0
local map = assets.new_map { width = count, height = count, tile_width = 8, tileset = bench.disc() }
for i = 0, count * count - 1 do assets.set_tile(map, 1, i % count, i // count, math.floor(bench.random() * 2)) end

local function update()
  walls = 0
  for y = 1, count - 2 do
    for x = 1, count - 2 do
      if assets.tile(map, 1, x, y) > assets.tile(map, 1, x, y - 1) then walls = walls + 1 end
    end
  end
end

local function extra() return "walls=" .. walls end

return bench.run { name = "ledges", n = count, update = update, extra = extra }
