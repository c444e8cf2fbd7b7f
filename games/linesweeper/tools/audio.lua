-- Writes the sounds and the music with Sinball's synthesiser. Run from the game's folder:
-- lua5.4 tools/audio.lua
package.path = "../sinball/?.lua"
local synth = require "tools.synth"
local add, hertz, sine, noise = synth.add, synth.hertz, synth.sine, synth.noise

---A soft, glassy tone.
local function glass(phase) return sine(phase + 0.12 * sine(2 * phase)) end

---Notes that rise or fall one after another.
local function run(gap, length, ...)
  local tones = {}
  for i, note in ipairs { ... } do
    tones[i] = { wave = glass, at = (i - 1) * gap, length = length, from = hertz(note) }
  end
  return tones
end

local function thud(length, from) return { wave = sine, length = length, from = from, to = 50 } end

---@type table<string, [number, table[]]> The loudness and tones of each.
local SOUNDS = {
  tick = { 0.12, { { wave = sine, length = 0.04, from = 700, to = 900 } } },
  turn = { 0.2, { { wave = sine, length = 0.08, from = 380, to = 1000 } } },
  land = { 0.35, { thud(0.12, 190) } },
  slam = { 0.6, { thud(0.22, 240), { wave = noise, length = 0.16, cutoff = 900 } } },
  swap = { 0.25, run(0.05, 0.1, 76, 69) },
  sweep = { 0.5, { { wave = noise, length = 0.4, cutoff = 2600, attack = 0.15, volume = 1.5 },
    table.unpack(run(0.055, 0.45, 69, 72, 76, 81)) } },
  chime = { 0.3, run(0.07, 0.5, 93, 100) },
  ping = { 0.6, { thud(0.7, 130), { wave = sine, length = 1.4, from = hertz(88), decay = 5 },
    { wave = sine, at = 0.45, length = 1, from = hertz(88), volume = 0.25 } } },
  deeper = { 0.45, run(0.1, 0.7, 57, 64, 69, 71, 76, 81) },
  sunk = { 0.55, { thud(1.6, 160), table.unpack(run(0.22, 0.9, 69, 64, 60, 59, 52, 45)) } },
}

for name, sound in pairs(SOUNDS) do
  local peak, tones = sound[1], sound[2]
  math.randomseed(1)
  local seconds = 0
  for _, tone in ipairs(tones) do seconds = math.max(seconds, (tone.at or 0) + tone.length) end
  local samples = synth.track(seconds)
  for _, tone in ipairs(tones) do add(samples, tone) end
  synth.save("sounds/" .. name .. ".ogg", peak, samples)
end

local CHORDS = {
  { 45, 60, 64, 71 }, { 41, 60, 64, 69 }, { 48, 59, 64, 67 }, { 43, 59, 62, 69 },
  { 45, 60, 64, 67 }, { 38, 60, 65, 69 }, { 41, 57, 64, 67 }, { 40, 59, 62, 67 },
}
-- A bar a line, in quavers. 0 is a rest.
local TUNE = {
  { 76, 0, 0, 79, 0, 0, 83, 0 }, { 81, 0, 0, 0, 0, 79, 76, 0 },
  { 79, 0, 0, 76, 0, 0, 74, 76 }, { 74, 0, 0, 0, 71, 0, 0, 0 },
  { 72, 0, 76, 0, 81, 0, 84, 83 }, { 81, 0, 0, 77, 0, 0, 76, 0 },
  { 72, 0, 0, 76, 0, 79, 0, 76 }, { 74, 0, 0, 71, 0, 0, 0, 0 },
}
local RIPPLE = { 2, 3, 4, 3, 2, 4, 3, 4 }

local function beat(track, at, quaver, step, root)
  if step == 1 or step == 4 or step == 7 then
    add(track, { wave = glass, at = at, length = quaver * 2, from = hertz(root), volume = 0.5 })
  end
  if step % 4 == 1 then
    add(track, { wave = sine, at = at, length = 0.16, from = 130, to = 45, volume = 0.6 })
  end
  local accent = step % 4 == 3
  add(track, { wave = noise, at = at, length = accent and 0.12 or 0.03, cutoff = 6000,
    volume = accent and 0.16 or 0.06 })
end

---@param verses { tune: integer?, beat: boolean? }[] `tune` is semitones to move it by.
local function song(name, quaver, verses)
  math.randomseed(1)
  local bar, bars = quaver * 8, #verses * #CHORDS
  local dry, wet = synth.track(bar * bars), synth.track(bar * bars)
  for index = 0, bars - 1 do
    local verse, place = verses[index // #CHORDS + 1], index % #CHORDS + 1
    local chord = CHORDS[place]
    for _, note in ipairs(chord) do
      add(wet, { wave = synth.saw, at = index * bar, length = bar * 1.15, from = hertz(note),
        cutoff = 520, attack = bar / 3, decay = 0.4, volume = 0.09 })
    end
    for step, note in ipairs(TUNE[place]) do
      local at = index * bar + (step - 1) * quaver
      add(wet, { wave = sine, at = at, length = quaver, from = hertz(chord[RIPPLE[step]] + 12),
        volume = 0.09 })
      if verse.beat then beat(dry, at, quaver, step, chord[1]) end
      if verse.tune and note > 0 then
        add(wet, { wave = glass, at = at, length = quaver * 4, from = hertz(note + verse.tune),
          volume = 0.26 })
      end
    end
  end
  local left, right = synth.echo(wet, quaver * 1.5, 0.35), synth.echo(wet, quaver * 2, 0.35)
  for i, sample in ipairs(dry) do left[i], right[i] = left[i] + sample, right[i] + sample end
  synth.save("music/" .. name .. ".ogg", 0.5, left, right)
end

song("shallows", 0.4, { { tune = -12 } })
song("undertow", 0.26, {
  { beat = true }, { beat = true, tune = 0 }, { tune = -12 }, { beat = true, tune = 0 },
})
