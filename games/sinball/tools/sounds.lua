-- Writes the sound effects. Run from the game's folder: lua5.4 tools/sounds.lua
local synth = require "tools.synth"
local sine, saw, square, noise, bell = synth.sine, synth.saw, synth.square, synth.noise, synth.bell

---@param tones sinball.Tone[]
local function sound(pak, name, seconds, peak, tones)
  local samples = synth.track(seconds)
  for _, tone in ipairs(tones) do synth.add(samples, tone) end
  synth.save(("data/%s/sounds/%s.ogg"):format(pak, name), peak, samples)
end

local function chime(notes, gap, length)
  local tones = {}
  for i, note in ipairs(notes) do
    tones[i] = { wave = bell, at = (i - 1) * gap, length = length, from = synth.hertz(note) }
  end
  return tones
end

math.randomseed(666)
sound("global", "move", 0.07, 0.25, { { wave = square, length = 0.07, from = 587, cutoff = 2000 } })
sound("global", "choose", 0.3, 0.35, chime({ 74, 81 }, 0.06, 0.22))
sound("common", "knock", 0.12, 0.7, {
  { wave = sine, length = 0.12, from = 210, to = 80 },
  { wave = noise, length = 0.03, cutoff = 2200, volume = 0.9 },
})
sound("common", "bumper", 0.45, 0.6, {
  { wave = bell, length = 0.45, from = 880, decay = 5, volume = 0.6 },
  { wave = sine, length = 0.12, from = 320, to = 90 },
})
sound("common", "flipper", 0.22, 0.55, {
  { wave = square, length = 0.2, from = 160, to = 900, cutoff = 2400, decay = 3, volume = 0.5 },
  { wave = noise, length = 0.04, cutoff = 4000 },
  { wave = sine, length = 0.08, from = 170, to = 60 },
})
sound("common", "boost", 0.55, 0.7, {
  { wave = noise, length = 0.55, cutoff = 1600, attack = 0.02, volume = 2.2 },
  { wave = saw, length = 0.3, from = 90, to = 420, cutoff = 1200, volume = 0.6 },
  { wave = sine, length = 0.18, from = 140, to = 45 },
})
sound("common", "charged", 0.35, 0.22, chime({ 86, 93 }, 0.05, 0.28))
sound("common", "empty", 0.1, 0.25, { { wave = square, length = 0.1, from = 110, cutoff = 700 } })
sound("common", "hole", 0.6, 0.6, {
  { wave = saw, length = 0.6, from = 520, to = 45, cutoff = 1300, decay = 1.5 },
  { wave = saw, length = 0.6, from = 551, to = 41, cutoff = 1300, decay = 1.5 },
})
sound("common", "spawn", 0.3, 0.3, {
  { wave = sine, length = 0.3, from = 220, to = 880, attack = 0.08, decay = 2 },
})

local splash = chime({ 62, 69, 74, 78, 81, 86 }, 0.09, 0.9)
splash[#splash + 1] = { wave = noise, length = 0.8, cutoff = 3500, volume = 3, decay = 5 }
for _ = 1, 12 do
  local pitch = 400 + 700 * math.random()
  splash[#splash + 1] = { wave = sine, at = math.random() * 0.7, length = 0.07, from = pitch,
    to = pitch * 2, volume = 0.6 }
end
sound("common", "splash", 1.4, 0.7, splash)

-- Loops: overlapping swells of noise, which wrap round the end.
local roll, water = {}, {}
for i = 1, 16 do
  roll[i] = { wave = noise, at = i / 16, length = 0.25, cutoff = 320, attack = 0.05, decay = 0 }
end
for i = 1, 60 do
  local pitch = 500 + 900 * math.random()
  water[i] = { wave = sine, at = math.random() * 3, length = 0.06, from = pitch, to = pitch * 1.8,
    volume = math.random() ^ 2 }
end
sound("common", "roll", 1, 0.5, roll)
sound("common", "water", 3, 0.4, water)
