-- Loads a 100 MB stage in the background behind a progress bar, and reports the main thread's
-- processor time in its worst frame. `prepare` builds the stage in the save folder.
local clock = ghost.debug.clock
local SIDE = ghost.app.args[1] or "1024" -- Of the largest textures: 1024 or 2048.
local WARM_UP = 30 -- Ticks, in which the GL driver compiles its shaders.

local game = {}
local loading, started, previous
local frames, worst, total, idle = 0, 0, 0, 0

local function report()
  assert(not loading.error, loading.error)
  print(("background_load side=%s assets=%d decoded_mb=%.0f seconds=%.2f frames=%d idle_ms=%.2f "
    .. "mean_ms=%.2f worst_ms=%.2f"):format(SIDE, loading.total, ghost.assets.memory().bytes / 1e6,
    clock("wall") - started, frames, idle * 1000, total / frames * 1000, worst * 1000))
  ghost.app.quit(0)
end

function game.update()
  if ghost.app.tick ~= WARM_UP then return end
  started = clock("wall")
  local stage = ghost.pak.mount(SIDE .. ".pak", { scope = "stage" })
  loading = ghost.assets.preload(stage, { background = true })
end

function game.draw()
  local now = clock("thread")
  local spent = now - (previous or now)
  previous = now
  if not loading then
    idle = spent
  else
    frames, worst, total = frames + 1, math.max(worst, spent), total + spent
  end
  ghost.render.rect(100, 280, 1 + 600 * (loading and loading.progress or 0), 40)
end

function game.init()
  ghost.events.on("assets_loaded", function() ghost.timer.after(0.05, report) end)
end

return game
