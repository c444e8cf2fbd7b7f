-- A square of three octaves of noise in each frame. The size is its side.
local bench = require "bench"

local count = bench.size(96)
local function update()
  ghost.noise.grid { width = count, height = count, scale = 20, octaves = 3, x = ghost.app.tick }
end

return bench.run { name = "clouds", n = count, update = update }
