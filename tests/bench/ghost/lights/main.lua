-- Moving lights with shadows, all in view, over a cave of 512 x 512 tiles. The size is their count.
local bench = require "bench"

local COUNT, SIDE, TILE = bench.size(100), 512, 16
local LEFT = SIDE * TILE // 2

local function init()
  local map = ghost.assets.new_map { width = SIDE, height = SIDE, tile_width = TILE,
    tileset = ghost.assets.new_texture { width = TILE, height = TILE } }
  for _ = 1, SIDE * SIDE // 32 do
    local x, y = math.floor(bench.random() * (SIDE - 3)), math.floor(bench.random() * (SIDE - 3))
    for i = 0, math.floor(bench.random() * 9) do ghost.assets.set_tile(map, 1, x + i % 3, y + i // 3, 1) end
  end
  ghost.physics.map_body(map, 1)
  ghost.world.set_bounds(LEFT, LEFT, bench.WIDTH, bench.HEIGHT)
  for _ = 1, COUNT do
    local holder = ghost.world.spawn { edge = "bounce", vx = bench.random() * 99, vy = bench.random() * 99,
      x = LEFT + bench.random() * bench.WIDTH, y = LEFT + bench.random() * bench.HEIGHT }
    ghost.lighting.light { entity = holder, radius = 150, shadows = true, intensity = 0.3 }
  end
end

local function draw()
  ghost.render.clear(1, 1, 1)
  ghost.render.translate(-LEFT, -LEFT)
  ghost.lighting.apply()
end

return bench.run { name = "lights", n = COUNT, init = init, draw = draw }
