-- A square of three octaves of noise in each frame. The size is its side.
local bench = require "bench"

local count = bench.size(96)
local drift, noise = 0, love.math.noise

local function update()
  drift = drift + 1
  local cells = {}
  for i = 0, count * count - 1 do
    local x, y = (i % count + drift) / 20, math.floor(i / count) / 20
    cells[i + 1] = (noise(x, y) * 4 + noise(x * 2, y * 2) * 2 + noise(x * 4, y * 4)) / 7
  end
  return cells
end

return { n = count, update = update }
