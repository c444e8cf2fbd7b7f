-- Bouncing 8 x 8 sprites in Lua tables, drawn with one call each.
local bench = require "bench"

local count = bench.size(20000)
local sprites = {}
local max_x, max_y = bench.WIDTH - 8.0, bench.HEIGHT - 8.0
local image ---@type ghost.Texture

local function init()
  image = bench.disc()
  for i = 1, count do
    local x, y = bench.random() * max_x, bench.random() * max_y
    local vx, vy = bench.random() * 200 - 100, bench.random() * 200 - 100
    sprites[i] = { x = x, y = y, vx = vx, vy = vy }
  end
end

---@param dt number
local function update(dt)
  for i = 1, count do
    local s = sprites[i]
    local x, y = s.x + s.vx * dt, s.y + s.vy * dt
    if x < 0 or x > max_x then s.vx = -s.vx end
    if y < 0 or y > max_y then s.vy = -s.vy end
    s.x, s.y = x, y
  end
end

local function draw()
  local sprite = ghost.render.sprite
  for i = 1, count do
    local s = sprites[i]
    sprite(image, s.x, s.y)
  end
end

return bench.run { name = "sprites", n = count, init = init, update = update, draw = draw }
