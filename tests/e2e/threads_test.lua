-- Keeps every thread busy at once: loader, audio, log, watcher and physics. In a build with
-- ThreadSanitizer, a data race fails it.
local e2e = require "e2e"

local MAIN = [[
local assets, physics = ghost.assets, ghost.physics
local game = {}
local rounds, edited, pak = 0, false, nil

function game.init()
  physics.set_threads(2)
  physics.set_gravity(0, 900)
  physics.body { type = "static", x = 400, y = 580, box = { 800, 40 } }
  for i = 0, 299 do physics.body { x = 100 + i % 30 * 20, y = 550 - i // 30 * 20, circle = 10 } end
end

function game.update()
  ghost.log.info("tick " .. ghost.app.tick)
  if ghost.app.tick % 6 ~= 1 then return end
  if pak then ghost.pak.unmount(pak) end
  pak = ghost.pak.mount("data.pak", { scope = "data" })
  assets.load_manifest("assets.json", { background = true })
  ghost.audio.play_music(assets.music("theme.ogg"), { fade = 0.05 })
  ghost.audio.play(assets.sound("theme.ogg"))
  rounds = rounds + 1
  if rounds == 2 then print("playing") end
  if edited and rounds > 10 then ghost.app.quit() end
end

function game.reloaded() edited = true end

return game
]]

e2e.case("the threads work side by side", function()
  local game = e2e.folder { ["main.lua"] = MAIN }
  e2e.ok { "pak", "create", game .. "/data.pak", "docs/examples" }
  local log = e2e.path("log.txt")
  local process = e2e.start { "run", game, "--log", "info", "--log-file", log,
    env = { SDL_VIDEODRIVER = "offscreen", LP_NUM_THREADS = 0, LP_NO_RAST = 1 } }
  process:expect("playing")
  e2e.write(game .. "/main.lua", "local _ = 1 " .. MAIN)
  e2e.equal(process:wait().status, 0)
  e2e.contains(e2e.read(log), "tick 61")
end)

e2e.finish()
