-- Bouncing 8 x 8 sprites in Lua tables, drawn with one call each. The argument is how many.
local clock, render = ghost.debug.clock, ghost.render

local COUNT = math.tointeger(tonumber(ghost.app.args[1])) or 20000
local WARM_UP, FRAMES = 20, math.tointeger(tonumber(ghost.app.args[2])) or 120
local MAX_X, MAX_Y = 792, 592

local game = {}
local sprites, times = {}, {}
local image ---@type ghost.Texture

local seed = 1
---@return number
local function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

---@return ghost.Texture
local function disc()
  local pixels = {}
  for y = 0, 7 do
    for x = 0, 7 do
      local inside = (x - 3.5) ^ 2 + (y - 3.5) ^ 2 <= 16
      pixels[#pixels + 1] = string.char(255, x * 255 // 7, y * 255 // 7, inside and 255 or 0)
    end
  end
  return ghost.assets.new_texture { width = 8, height = 8, pixels = table.concat(pixels) }
end

function game.init()
  image = disc()
  render.set_filter(image, "nearest")
  for i = 1, COUNT do
    local x, y = random() * MAX_X, random() * MAX_Y
    local vx, vy = random() * 200 - 100, random() * 200 - 100
    sprites[i] = { x = x, y = y, vx = vx, vy = vy }
  end
  for i = 1, FRAMES do times[i] = 0.0 end
end

local started, memory = 0, 0

local function measure()
  local now, frame = clock("cpu"), ghost.app.tick - WARM_UP - 1
  if frame == 0 then memory = collectgarbage("count") end
  if frame > 0 then times[frame] = now - started end
  started = now
  if frame < FRAMES then return end
  local garbage = (collectgarbage("count") - memory) * 1024
  table.sort(times)
  print(("sprites n=%d ms_per_frame=%.4f garbage_bytes=%d draw_calls=%d"):format(
    COUNT, times[FRAMES // 2 + 1] * 1000, garbage, (ghost.debug.render_stats())))
  ghost.app.quit(0)
end

---@param dt number
function game.update(dt)
  measure()
  local max_x, max_y = MAX_X, MAX_Y
  for i = 1, COUNT do
    local s = sprites[i]
    local x, y = s.x + s.vx * dt, s.y + s.vy * dt
    if x < 0 or x > max_x then s.vx = -s.vx end
    if y < 0 or y > max_y then s.vy = -s.vy end
    s.x, s.y = x, y
  end
end

function game.draw()
  local sprite = render.sprite
  for i = 1, COUNT do
    local s = sprites[i]
    sprite(image, s.x, s.y)
  end
end

return game
