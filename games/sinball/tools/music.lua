-- Writes the two pieces of music, both in D minor with a flattened second.
-- Run from the game's folder: lua5.4 tools/music.lua
local synth = require "tools.synth"
local add, hertz = synth.add, synth.hertz

local CHORDS = {
  { 50, 53, 57 }, { 50, 53, 57 }, { 46, 50, 53 }, { 45, 49, 52 },
  { 50, 53, 57 }, { 51, 55, 58 }, { 43, 46, 50 }, { 45, 49, 52 },
}
-- Eight quavers to a bar: a MIDI note, or "-" to hold the one before.
local TUNE = [[
  74 - - 69 74 76 77 -   76 74 69 - - - 65 69   70 - - 74 77 - 74 70   73 - 69 - 76 - - -
  74 - - 69 74 77 81 -   79 - 75 - 82 - 79 75   74 - 70 - 79 77 75 74   73 - 76 - 69 - - -]]
local ANSWER = [[
  81 - 77 74 81 - 82 81   77 - 74 - 69 - - -   82 - 77 74 82 - 84 82   81 - 76 - 73 - - -
  86 - 81 77 86 - 84 81   82 - 79 75 79 - 82 -   79 - 74 70 74 75 77 79   81 - - - 73 - 76 -]]

---@param play fun(at: number, length: number, note: integer)
local function melody(text, start, quaver, play)
  local words = {}
  for word in text:gmatch("%S+") do words[#words + 1] = word end
  for i, word in ipairs(words) do
    local length = 1
    while words[i + length] == "-" do length = length + 1 end
    if word ~= "-" then play(start + (i - 1) * quaver, length * quaver, tonumber(word) or 0) end
  end
end

local function organ(samples, at, length, chord, volume)
  for _, note in ipairs(chord) do
    add(samples, { wave = synth.organ, at = at, length = length * 1.1, from = hertz(note + 12),
      attack = length * 0.15, decay = 0.4, volume = volume })
  end
end

---Saves a dry track in the middle, and a wet one with a different echo on each side.
local function save(path, dry, wet, quaver)
  local left, right = synth.echo(wet, quaver * 1.5, 0.35), synth.echo(wet, quaver * 2, 0.35)
  for i, sample in ipairs(dry) do left[i], right[i] = left[i] + sample, right[i] + sample end
  synth.save(path, 0.7, left, right)
end

local function vespers()
  local quaver = 0.42
  local bar = quaver * 8
  local dry, wet = synth.track(bar * 8), synth.track(bar * 8)
  for i, chord in ipairs(CHORDS) do
    organ(wet, (i - 1) * bar, bar, chord, 0.1)
    add(dry, { wave = synth.organ, at = (i - 1) * bar, length = bar, from = hertz(chord[1] - 12),
      attack = 0.1, decay = 1, volume = 0.3 })
  end
  melody(TUNE, 0, quaver, function(at, _, note)
    add(wet, { wave = synth.bell, at = at, length = 1.6, from = hertz(note), volume = 0.2,
      cutoff = 3000 })
  end)
  save("data/global/music/vespers.ogg", dry, wet, quaver)
end

local function drums(samples, at, step)
  if step % 4 == 0 or step == 7 then
    add(samples, { wave = synth.sine, at = at, length = 0.16, from = 130, to = 40, volume = 0.7 })
  elseif step % 4 == 2 then
    add(samples, { wave = synth.noise, at = at, length = 0.16, cutoff = 4500, volume = 0.45 })
    add(samples, { wave = synth.sine, at = at, length = 0.08, from = 220, to = 150, volume = 0.3 })
  end
  add(samples, { wave = synth.noise, at = at, length = 0.035, volume = step % 2 * 0.05 + 0.05 })
end

local function descent()
  local quaver = 0.22
  local bar = quaver * 8
  local dry, wet = synth.track(bar * 32), synth.track(bar * 32)
  for i = 0, 31 do
    local chord, verse = CHORDS[i % 8 + 1], i // 8
    organ(wet, i * bar, bar, chord, verse == 2 and 0.08 or 0.05)
    for step = 0, 7 do
      local at = i * bar + step * quaver
      local note = chord[1] - (step % 3 == 2 and 0 or 12)
      add(dry, { wave = synth.saw, at = at, length = quaver, from = hertz(note), cutoff = 650,
        decay = 1.5, volume = 0.45 })
      if verse ~= 2 or i % 8 >= 4 then drums(dry, at, step) end
      for half = 0, verse % 2 == 0 and 1 or -1 do
        add(wet, { wave = synth.square, at = at + half * quaver / 2, length = quaver / 2,
          from = hertz(chord[(step * 2 + half) % 3 + 1] + 24), cutoff = 1800, volume = 0.08 })
      end
    end
  end
  local function lead(at, length, note)
    for _, detune in ipairs { -0.07, 0.07 } do
      add(wet, { wave = synth.saw, at = at, length = length, from = hertz(note + detune),
        cutoff = 2200, attack = 0.01, decay = 0.8, volume = 0.13 })
    end
  end
  melody(TUNE, bar * 8, quaver, lead)
  melody(ANSWER, bar * 24, quaver, lead)
  save("data/common/music/descent.ogg", dry, wet, quaver)
end

math.randomseed(666)
vespers()
descent()
