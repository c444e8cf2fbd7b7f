-- love tests/bench/love <scene> [size] [folder of prepared files]
local WINDOWLESS = { physics_pile = true, physics_pyramid = true, zip_read = true, voices = true }

function love.conf(settings)
  local shown = not WINDOWLESS[arg[2]]
  settings.identity = "ghost-bench"
  settings.window.width, settings.window.height, settings.window.vsync = 800, 600, 0
  settings.modules.window, settings.modules.graphics = shown, shown
  local heard = arg[2] == "voices"
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = heard, heard, false
end

-- The usual error screen would wait for a key.
function love.errorhandler(problem)
  io.stderr:write(debug.traceback(tostring(problem)), "\n")
  os.exit(1)
end
