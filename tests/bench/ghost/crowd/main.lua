-- A crowd chases a player and keeps apart, under a hail of bullets, one for every ten of them.
-- Whoever is hit starts again at the edge, and the bullet is fired again from the player.
local bench = require "bench"
local world = ghost.world

local count = bench.size(5000)
local scale = math.sqrt(count / 5000) -- The field grows with the crowd.
local WIDTH, HEIGHT = bench.WIDTH * scale, bench.HEIGHT * scale

local player ---@type ghost.Entity
local time, hits = 0, 0

---@param bullet ghost.Entity
local function fire(bullet)
  local angle = bench.random() * 2 * math.pi
  world.set_position(bullet, player.x, player.y)
  world.set_velocity(bullet, math.cos(angle) * 300, math.sin(angle) * 300)
end

local function init()
  local image = bench.disc()
  world.set_bounds(0, 0, WIDTH, HEIGHT)
  player = world.spawn { x = WIDTH / 2, y = HEIGHT / 2 }
  for _ = 1, count do
    world.spawn {
      x = bench.random() * WIDTH, y = bench.random() * HEIGHT, image = image, tags = "enemy",
      radius = 4, keep_apart = true, seek = player, speed = 40,
    }
  end
  for _ = 1, count // 10 do
    fire(world.spawn { image = image, scale = 0.5, tags = "bullet", radius = 2, edge = "wrap" })
  end
  world.on_overlap("bullet", "enemy", function(bullet, enemy)
    hits = hits + 1
    world.set_position(enemy, bench.random() * WIDTH, hits % 2 * HEIGHT)
    fire(bullet)
  end, "stay")
end

---@param dt number
local function update(dt)
  time = time + dt
  local x, y = 0.5 + math.sin(time) / 4, 0.5 + math.sin(2 * time) / 6
  world.set_position(player, x * WIDTH, y * HEIGHT)
end

local function draw()
  ghost.render.scale(1 / scale)
  ghost.render.world()
end

local function extra()
  local total = 0
  for enemy in world.each("enemy") do
    total = total + math.sqrt((enemy.x - player.x) ^ 2 + (enemy.y - player.y) ^ 2)
  end
  return ("hits=%d mean_distance=%.0f"):format(hits, total / count)
end

return bench.run {
  name = "crowd", n = count, frames = 240, init = init, update = update, draw = draw, extra = extra,
}
