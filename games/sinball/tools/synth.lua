-- A very small synthesiser for the sound and music generators. It needs `oggenc`.
local synth = { RATE = 32000 }
local RATE, sin, TAU = synth.RATE, math.sin, 2 * math.pi

---@alias sinball.Wave fun(phase: number): number A phase counts whole cycles.
function synth.sine(phase) return sin(TAU * phase) end
function synth.saw(phase) return 2 * (phase % 1) - 1 end
function synth.square(phase) return phase % 1 < 0.5 and 1 or -1 end
function synth.noise() return 2 * math.random() - 1 end
function synth.bell(phase) return sin(TAU * phase + 1.1 * sin(TAU * phase * 3.5)) end
function synth.organ(phase)
  local x = TAU * phase
  return 0.6 * sin(x) + 0.35 * sin(2 * x) + 0.2 * sin(3 * x) + 0.15 * sin(4 * x)
end

---@param note number A MIDI note: 69 is the A at 440 Hz.
function synth.hertz(note) return 440 * 2 ^ ((note - 69) / 12) end

---@return number[] samples Silence.
function synth.track(seconds)
  local samples = {}
  for i = 1, math.floor(seconds * RATE + 0.5) do samples[i] = 0 end
  return samples
end

---@class sinball.Tone
---@field wave sinball.Wave
---@field length number Seconds.
---@field at? number Seconds into the track.
---@field from? number Hertz.
---@field to? number Hertz that it slides to.
---@field volume? number
---@field attack? number Seconds.
---@field decay? number How steeply it dies away; 0 holds.
---@field cutoff? number Hertz of a low-pass filter.

---Adds a tone. What runs past the end wraps round, so that a loop has no seam.
---@param samples number[]
---@param tone sinball.Tone
function synth.add(samples, tone)
  local count, start = math.floor(tone.length * RATE), math.floor((tone.at or 0) * RATE)
  local step, wave, size = (tone.from or 0) / RATE, tone.wave, #samples
  local slide = tone.to and (tone.to / tone.from) ^ (1 / count) or 1
  local level, fall = tone.volume or 1, math.exp(-(tone.decay or 4) / count)
  local attack, release = (tone.attack or 0.002) * RATE, count * 0.15
  local smooth = tone.cutoff and 1 - math.exp(-TAU * tone.cutoff / RATE) or 1
  local phase, first, second = 0, 0, 0
  for i = 0, count - 1 do
    phase, step, level = phase + step, step * slide, level * fall
    first = first + (wave(phase) - first) * smooth
    second = second + (first - second) * smooth
    local gain = i < attack and i / attack or count - i < release and (count - i) / release or 1
    local at = (start + i) % size + 1
    samples[at] = samples[at] + second * level * gain
  end
end

---@return number[] samples A copy with three echoes, which wrap round as tones do.
function synth.echo(samples, seconds, level)
  local out, delay, size = {}, math.floor(seconds * RATE), #samples
  for i = 0, size - 1 do
    local tail = samples[(i - 2 * delay) % size + 1] + level * samples[(i - 3 * delay) % size + 1]
    out[i + 1] = samples[i + 1] + level * (samples[(i - delay) % size + 1] + level * tail)
  end
  return out
end

---Writes one or two channels as Ogg Vorbis, scaled so that the loudest sample is `peak`.
---@param path string
---@param peak number
---@param ... number[]
function synth.save(path, peak, ...)
  local channels, loudest, bytes = { ... }, 0, {}
  for _, samples in ipairs(channels) do
    for _, sample in ipairs(samples) do loudest = math.max(loudest, math.abs(sample)) end
  end
  for i = 1, #channels[1] do
    for _, samples in ipairs(channels) do
      bytes[#bytes + 1] = string.pack("<i2", math.floor(samples[i] / loudest * peak * 32767))
    end
  end
  local command = ("oggenc -Q -r -C %d -R %d -q 2 -s 1 -o %s -"):format(#channels, RATE, path)
  local pipe = assert(io.popen(command, "w"))
  pipe:write(table.concat(bytes))
  assert(pipe:close())
end

return synth
