-- Runs one scene of scenes/, which returns what common/bench.lua calls a bench.Scene, and prints a
-- line of CPU times. With $BENCH_SHOT set, the last frame goes to that file in the save folder.
local bench = require "bench"

local name = assert(bench.args[1], "name a scene")
local scene, shot = require("scenes." .. name), os.getenv("BENCH_SHOT")

local function frame(is_last)
  local graphics = love.graphics
  if graphics then love.event.pump() end
  if scene.update then scene.update(bench.DT) end
  if not graphics then return end
  graphics.origin()
  graphics.clear(0, 0, 0)
  if scene.draw then scene.draw() end
  if is_last and shot then graphics.captureScreenshot(shot) end
  graphics.present()
end

function love.run()
  local frames = scene.frames or 120
  for _ = 1, scene.warm_up or 20 do frame(false) end
  local times, total, wall_start = {}, 0, love.timer.getTime()
  for i = 1, frames do
    local started = os.clock()
    frame(i == frames)
    times[i] = (os.clock() - started) * 1000
    total = total + times[i]
  end
  local wall = (love.timer.getTime() - wall_start) * 1000
  table.sort(times)
  print(("%s n=%d ms_per_frame=%.4f mean_ms=%.4f worst_ms=%.4f wall_ms=%.4f %s"):format(name,
    scene.n, times[math.floor(frames / 2) + 1], total / frames, times[frames], wall / frames,
    scene.extra and scene.extra() or ""))
  io.stdout:flush()
  return function() return 0 end
end
