-- Loops of one sound at pitches from 0.5 to 2. A frame is a sixtieth of a second of the mix.
local bench = require "bench"

local count = bench.size(64)

local function init()
  local samples = {}
  for i = 1, 44100 do samples[i] = 0.1 * math.sin(i * 0.1) end
  local sound = ghost.assets.new_sound { samples = samples, rate = 44100 }
  ghost.audio.set_limits(sound, { polyphony = math.min(count, 64) })
  for i = 1, count do ghost.audio.play(sound, { loop = true, pitch = 0.5 * 4 ^ (i / count) }) end
end

return bench.run {
  name = "voices", n = count, init = init,
  extra = function() return "voices=" .. ghost.audio.voices end,
}
