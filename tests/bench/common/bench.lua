-- What the Ghost scenes share. The runner mounts this folder; by hand, pass
-- `--mount tests/bench/common`. A scene's first argument is its size.
local clock = ghost.debug.clock

local LINE = "%s n=%d ms_per_frame=%.4f mean_ms=%.4f worst_ms=%.4f wall_ms=%.4f garbage_bytes=%d %s"

local bench = { WIDTH = 800, HEIGHT = 600 }

---@param usual integer
---@return integer
function bench.size(usual)
  return math.tointeger(tonumber(ghost.app.args[1])) or usual
end

local state = 1

---Park and Miller's generator, which gives the same numbers in LuaJIT.
---@return number
function bench.random()
  state = state * 16807 % 0x7FFFFFFF
  return state / 0x7FFFFFFF
end

---Places in the window, each with a velocity and a shade from 0 to 1.
---@param count integer
---@return { x: number, y: number, vx: number, vy: number, shade: number }[]
function bench.scatter(count)
  local list = {}
  for i = 1, count do
    local one = { x = bench.random() * bench.WIDTH }
    one.y = bench.random() * bench.HEIGHT
    one.vx = bench.random() * 120 - 60
    one.vy = bench.random() * 120 - 60
    one.shade = bench.random()
    list[i] = one
  end
  return list
end

---A disc of 8 x 8 pixels.
---@return ghost.Texture
function bench.disc()
  local pixels = {}
  for i = 0, 63 do
    local x, y = i % 8, i // 8
    local alpha = (x - 3.5) ^ 2 + (y - 3.5) ^ 2 <= 16 and 255 or 0
    pixels[i + 1] = string.char(255, x * 255 // 7, y * 255 // 7, alpha)
  end
  local texture = ghost.assets.new_texture { width = 8, height = 8, pixels = table.concat(pixels) }
  ghost.render.set_filter(texture, "nearest")
  return texture
end

---@class bench.Scene
---@field name string
---@field n integer
---@field init? function
---@field update? fun(dt: number)
---@field draw? function
---@field extra? fun(): string More `key=value` pairs, which show what the scene did.
---@field frames? integer How many are timed: 120 by default.
---@field warm_up? integer How many come before those: 20 by default.

---Makes a game that times whole frames, from one `update` to the next, prints a line and quits.
---@param scene bench.Scene
---@return table game
function bench.run(scene)
  local frames, warm_up = scene.frames or 120, scene.warm_up or 20
  local times = {}
  for i = 1, frames do times[i] = 0.0 end
  local started, memory, garbage, wall_start = 0, 0, 0, 0

  local function report()
    local wall, total = clock("wall") - wall_start, 0
    for _, time in ipairs(times) do total = total + time end
    table.sort(times)
    print(LINE:format(scene.name, scene.n, times[frames // 2 + 1] * 1000, total / frames * 1000,
      times[frames] * 1000, wall / frames * 1000, garbage, scene.extra and scene.extra() or ""))
    ghost.app.quit(0)
  end

  local function update(dt)
    local now, frame = clock("cpu"), ghost.app.tick - warm_up - 1
    local bytes = collectgarbage("count") * 1024
    if frame == 0 then wall_start = clock("wall") end
    if frame > 0 then
      times[frame] = now - started
      garbage = garbage + math.max(bytes - memory, 0)
    end
    started, memory = now, bytes
    if frame == frames then return report() end
    if scene.update then scene.update(dt) end
  end

  return { init = scene.init, update = update, draw = scene.draw }
end

return bench
