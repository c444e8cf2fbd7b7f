-- OpenAL mixes on a thread of its own, by the clock, so each frame waits out its sixtieth of a second.
local bench = require "bench"

local count, sources = bench.size(64), {}
local samples = love.sound.newSoundData(44100, 44100, 16, 1)
for i = 1, 44100 do samples:setSample(i - 1, 0.1 * math.sin(i * 0.1)) end
local sound = love.audio.newSource(samples)
for i = 1, count do
  sources[i] = sound:clone()
  sources[i]:setLooping(true)
  sources[i]:setPitch(0.5 * 4 ^ (i / count))
  sources[i]:play()
end

return {
  n = count,
  update = function() love.timer.sleep(0.016) end,
  extra = function() return "voices=" .. love.audio.getActiveSourceCount() end,
}
