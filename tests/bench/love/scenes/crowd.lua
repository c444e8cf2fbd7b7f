-- A crowd chases a player and keeps apart, under a hail of bullets, by the same rules as in Ghost.
-- Neighbours are found on a grid of linked lists, filled once a frame, which makes no garbage.
local bench = require "bench"
local floor, sqrt, min, max = math.floor, math.sqrt, math.min, math.max

local count = bench.size(5000)
local scale = sqrt(count / 5000)
local WIDTH, HEIGHT = bench.WIDTH * scale, bench.HEIGHT * scale
local RADIUS, SPEED, BULLET_RADIUS, STIFFNESS = 4, 40, 2, 45
local CELL = 2 * RADIUS
local COLUMNS, ROWS = floor(WIDTH / CELL) + 3, floor(HEIGHT / CELL) + 3 -- With an empty border.

local player = { x = WIDTH / 2, y = HEIGHT / 2 }
local enemies, bullets, first_in, next_of = {}, {}, {}, {}
local batch = love.graphics.newSpriteBatch(bench.disc(), count + floor(count / 10), "stream")
local time, hits = 0, 0

local function fire(bullet)
  local angle = bench.random() * 2 * math.pi
  bullet.x, bullet.y = player.x, player.y
  bullet.vx, bullet.vy = math.cos(angle) * 300, math.sin(angle) * 300
  return bullet
end

for i = 1, count do
  enemies[i] = { x = bench.random() * WIDTH, y = bench.random() * HEIGHT, step_x = 0, step_y = 0 }
end
for i = 1, count / 10 do bullets[i] = fire {} end

local function cell_of(thing)
  local column = min(max(floor(thing.x / CELL) + 1, 1), COLUMNS - 2)
  return min(max(floor(thing.y / CELL) + 1, 1), ROWS - 2) * COLUMNS + column + 1
end

local function chase(dt)
  for i = 1, COLUMNS * ROWS do first_in[i] = 0 end
  for i = 1, count do
    local enemy = enemies[i]
    local dx, dy = player.x - enemy.x, player.y - enemy.y
    local part = min(SPEED * dt / max(sqrt(dx * dx + dy * dy), 1e-6), 1)
    enemy.step_x, enemy.step_y = dx * part, dy * part
    enemy.x, enemy.y = enemy.x + enemy.step_x, enemy.y + enemy.step_y
    local cell = cell_of(enemy)
    next_of[i], first_in[cell] = first_in[cell], i
  end
end

-- Pushes an enemy clear of its neighbours, and takes back its step if they are in the way.
local function give_way(enemy, dt)
  local x, y, step_x, step_y = enemy.x, enemy.y, enemy.step_x, enemy.step_y
  local middle, push_x, push_y, ahead = cell_of(enemy), 0, 0, 0
  for row = middle - COLUMNS, middle + COLUMNS, COLUMNS do
    for cell = row - 1, row + 1 do
      local i = first_in[cell]
      while i ~= 0 do
        local other = enemies[i]
        local dx, dy = x - other.x, y - other.y
        local squared = dx * dx + dy * dy
        if squared < CELL * CELL and squared > 0 then
          local distance = sqrt(squared)
          local part = (CELL - distance) / 2 / distance
          push_x, push_y = push_x + dx * part, push_y + dy * part
          ahead = ahead + max(-2 * part * (dx * step_x + dy * step_y), 0)
        end
        i = next_of[i]
      end
    end
  end
  local part = min(STIFFNESS * dt, RADIUS / max(sqrt(push_x ^ 2 + push_y ^ 2), 1e-6))
  local blocked = min(ahead / (SPEED * dt) / (RADIUS / 4), 1)
  enemy.x, enemy.y = x + push_x * part - step_x * blocked, y + push_y * part - step_y * blocked
end

local struck = {}

-- Appends a bullet and an enemy for each hit, and returns the list's new length.
local function find_hits(bullet, length)
  local middle = cell_of(bullet)
  for row = middle - COLUMNS, middle + COLUMNS, COLUMNS do
    for cell = row - 1, row + 1 do
      local i = first_in[cell]
      while i ~= 0 do
        local enemy = enemies[i]
        if (enemy.x - bullet.x) ^ 2 + (enemy.y - bullet.y) ^ 2 < (RADIUS + BULLET_RADIUS) ^ 2 then
          struck[length + 1], struck[length + 2], length = bullet, enemy, length + 2
        end
        i = next_of[i]
      end
    end
  end
  return length
end

local function shoot(dt)
  local length = 0
  for _, bullet in ipairs(bullets) do
    bullet.x, bullet.y = (bullet.x + bullet.vx * dt) % WIDTH, (bullet.y + bullet.vy * dt) % HEIGHT
    length = find_hits(bullet, length)
  end
  for i = 1, length, 2 do
    hits = hits + 1
    struck[i + 1].x, struck[i + 1].y = bench.random() * WIDTH, hits % 2 * HEIGHT
    fire(struck[i])
  end
end

local function update(dt)
  time = time + dt
  player.x, player.y = WIDTH * (0.5 + math.sin(time) / 4), HEIGHT * (0.5 + math.sin(2 * time) / 6)
  chase(dt)
  for i = 1, count do give_way(enemies[i], dt) end
  shoot(dt)
end

local function draw()
  batch:clear()
  for _, enemy in ipairs(enemies) do batch:add(enemy.x - 4, enemy.y - 4) end
  for _, bullet in ipairs(bullets) do batch:add(bullet.x - 2, bullet.y - 2, 0, 0.5) end
  love.graphics.draw(batch, 0, 0, 0, 1 / scale)
end

local function extra()
  local total = 0
  for _, enemy in ipairs(enemies) do
    total = total + sqrt((enemy.x - player.x) ^ 2 + (enemy.y - player.y) ^ 2)
  end
  return ("hits=%d mean_distance=%.0f"):format(hits, total / count)
end

return { n = count, frames = 240, update = update, draw = draw, extra = extra }
