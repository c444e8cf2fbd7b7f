-- Entities of 8 x 8 pixels that bounce around the screen.
local bench = require "bench"
local world = ghost.world

local count = bench.size(100000)

local function init()
  local image = bench.disc()
  for _ = 1, count do
    local x, y = bench.random() * (bench.WIDTH - 8), bench.random() * (bench.HEIGHT - 8)
    local vx, vy = bench.random() * 200 - 100, bench.random() * 200 - 100
    world.spawn {
      x = x + 4, y = y + 4, vx = vx, vy = vy, image = image, radius = 4, edge = "bounce",
    }
  end
end

local function extra()
  local total = 0
  for entity in world.each() do total = total + entity.x - 4 end
  return ("mean_x=%.0f"):format(total / count)
end

return bench.run {
  name = "entities", n = count, init = init, draw = ghost.render.world, extra = extra,
}
