-- Writes the sounds and the music's stems with Sinball's synthesiser.
package.path = "../sinball/?.lua"
local synth = require "tools.synth"
local add, hertz, sine, saw, noise = synth.add, synth.hertz, synth.sine, synth.saw, synth.noise

local function triangle(phase) return 4 * math.abs(phase % 1 - 0.5) - 1 end
local function chime(phase) return sine(phase) + 0.25 * sine(phase * 4) end
local function slide(wave, length, from, to)
  return { wave = wave, length = length, from = from, to = to }
end
local function hiss(length, cutoff, attack)
  return { wave = noise, length = length, cutoff = cutoff, attack = attack }
end

local function notes(gap, length, ...)
  local tones = {}
  for i, note in ipairs { ... } do
    tones[i] = { wave = chime, at = (i - 1) * gap, length = length, from = hertz(note),
      volume = 0.5 }
  end
  return table.unpack(tones)
end

-- The loudness of each, and its tones.
local SOUNDS = {
  jump = { 0.2, slide(triangle, 0.12, 260, 560) },
  land = { 0.2, slide(sine, 0.08, 130, 60), hiss(0.07, 900) },
  dash = { 0.35, hiss(0.26, 2400, 0.03), { wave = saw, length = 0.2, from = 300, to = 90,
    volume = 0.15 } },
  slash = { 0.3, hiss(0.15, 4200, 0.04) },
  hit = { 0.45, slide(synth.square, 0.09, 330, 110), hiss(0.1, 3500) },
  slain = { 0.5, slide(triangle, 0.25, 420, 60), hiss(0.3, 2200) },
  hurt = { 0.5, slide(saw, 0.3, 520, 110), hiss(0.2, 3000) },
  spark = { 0.22, notes(0.05, 0.3, 86, 93) },
  kindle = { 0.5, hiss(0.9, 900, 0.15), notes(0.09, 0.9, 62, 69, 74, 77) },
  gift = { 0.45, notes(0.1, 1, 62, 65, 69, 74, 76, 81) },
  splash = { 0.35, hiss(0.35, 2600, 0.02), { wave = sine, length = 0.15, from = 250, to = 700,
    volume = 0.3 } },
  spring = { 0.35, slide(triangle, 0.3, 130, 720) },
  spit = { 0.25, slide(sine, 0.12, 700, 180) },
  roar = { 0.45, slide(saw, 0.9, 620, 240), slide(saw, 0.9, 655, 228), hiss(0.9, 1800, 0.2) },
  slam = { 0.7, slide(sine, 0.6, 110, 32), hiss(0.6, 700) },
  voice = { 0.13, slide(triangle, 0.07, 230, 200) },
  tick = { 0.13, slide(triangle, 0.05, 880, 990) },
}

for name, sound in pairs(SOUNDS) do
  math.randomseed(1)
  local seconds = 0
  for i = 2, #sound do seconds = math.max(seconds, (sound[i].at or 0) + sound[i].length) end
  local samples = synth.track(seconds)
  for i = 2, #sound do add(samples, sound[i]) end
  synth.save("sounds/" .. name .. ".ogg", sound[1], samples)
end

-- Sixteen bars in D minor, at 100 beats a minute.
local QUAVER, BAR = 0.3, 2.4
local Dm, Bb, F, C = { 38, 57, 62, 65 }, { 34, 58, 62, 65 }, { 41, 57, 60, 65 }, { 36, 55, 60, 64 }
local Gm, A = { 43, 58, 62, 67 }, { 33, 57, 61, 64 }
local CHORDS = { Dm, Bb, F, C, Dm, Bb, Gm, A, Bb, C, F, Dm, Gm, Bb, A, A }
-- Eight quavers to a bar. 0 holds the note before.
local TUNE = {
  74, 0, 0, 76, 77, 0, 81, 0, 77, 0, 0, 0, 74, 0, 0, 0, 72, 0, 0, 74, 77, 0, 81, 0, 79, 0, 0, 0, 76,
    0, 72, 0,
  74, 0, 0, 76, 77, 0, 81, 0, 82, 0, 0, 81, 77, 0, 74, 0, 79, 0, 0, 77, 74, 0, 70, 0, 73, 0, 0, 0,
    69, 0, 0, 0,
  77, 0, 0, 79, 82, 0, 86, 0, 84, 0, 0, 0, 79, 0, 76, 0, 81, 0, 0, 79, 77, 0, 84, 0, 81, 0, 0, 0, 0,
    0, 74, 0,
  82, 0, 0, 81, 79, 0, 74, 0, 77, 0, 0, 76, 74, 0, 77, 0, 76, 0, 0, 0, 73, 0, 76, 0, 69, 0, 0, 0, 0,
    0, 0, 0,
}

---@param play function For each quaver: samples, time, step in the bar, chord, note and its length.
local function stem(name, peak, echo, play)
  math.randomseed(2)
  local samples = synth.track(#CHORDS * BAR)
  for i, note in ipairs(TUNE) do
    local held = 1
    while TUNE[i + held] == 0 do held = held + 1 end
    play(samples, (i - 1) * QUAVER, (i - 1) % 8 + 1, CHORDS[(i + 7) // 8], note, held * QUAVER)
  end
  synth.save("music/" .. name .. ".ogg", peak, synth.echo(samples, QUAVER * 1.5, echo))
end

stem("pad", 0.24, 0.4, function(samples, at, step, chord)
  for i = 1, step == 1 and 8 or 0 do
    add(samples, { wave = saw, at = at, length = BAR * 1.2,
      from = hertz(chord[(i + 1) // 2] + i % 2 * 0.1),
      cutoff = 480, attack = BAR / 3, decay = 0.4, volume = 0.1 })
  end
  add(samples, { wave = triangle, at = at, length = 0.6,
    from = hertz(chord[({ 2, 3, 4, 3, 2, 4, 3, 4 })[step]]),
    cutoff = 1400, volume = step % 3 == 1 and 0.3 or 0.15 })
end)

stem("bells", 0.2, 0.35, function(samples, at, _, _, note)
  if note > 0 then
    add(samples, { wave = chime, at = at, length = 1.5, from = hertz(note), decay = 5 })
  end
end)

stem("drums", 0.3, 0.08, function(samples, at, step, chord)
  add(samples, { wave = noise, at = at, length = 0.04, volume = step % 2 == 0 and 0.14 or 0.06 })
  add(samples, { wave = saw, at = at, length = 0.26,
    from = hertz(chord[1] + (step % 4 == 0 and 12 or 0)),
    cutoff = 420, decay = 1.5, volume = 0.6 })
  if step == 1 or step == 4 or step == 6 then
    add(samples, { wave = sine, at = at, length = 0.2, from = 150, to = 42 })
  end
  if step == 3 or step == 7 then
    add(samples, { wave = noise, at = at, length = 0.16, cutoff = 4000, volume = 0.9 })
  end
end)

stem("lead", 0.2, 0.25, function(samples, at, step, chord, note, held)
  for detune = 0, note > 0 and 1 or -1 do
    add(samples, { wave = saw, at = at, length = held, from = hertz(note - 12 + detune * 0.08),
      cutoff = 1700,
      attack = 0.03, decay = 0.6 })
  end
  for half = 0, 1 do
    add(samples, { wave = synth.square, at = at + half * QUAVER / 2, length = 0.12, cutoff = 2400,
      volume = 0.3,
      from = hertz(chord[(step * 2 + half) % 3 + 2] + 12) })
  end
end)
