-- Looks at each tile of a square map, and the one above, to count the tops of walls.
local bench = require "bench"

local count = bench.size(128)
local cells, walls = {}, 0
for i = 1, count * count do cells[i] = math.floor(bench.random() * 2) end

local function update()
  walls = 0
  for y = 1, count - 2 do
    for x = 1, count - 2 do
      if cells[y * count + x + 1] > cells[(y - 1) * count + x + 1] then walls = walls + 1 end
    end
  end
end

local function extra() return "walls=" .. walls end

return { n = count, update = update, extra = extra }
