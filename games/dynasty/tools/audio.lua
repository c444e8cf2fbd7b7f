-- Writes the sounds and the soundtrack, with Sinball's synthesiser. It needs `oggenc`.
-- From the game's folder: lua5.4 tools/audio.lua
local synth = dofile("../sinball/tools/synth.lua")
local add, hertz, sine, noise = synth.add, synth.hertz, synth.sine, synth.noise

local function flute(phase) return sine(phase) + 0.18 * sine(2 * phase) + 0.07 * sine(3 * phase) end

-- Instruments add one note to a track. A plucked string's overtones die first.
local function harp(track, at, note, volume)
  for overtone = 1, 4 do
    add(track, { wave = sine, at = at, length = 1.5 / overtone, from = hertz(note) * overtone,
      decay = 5, volume = volume / overtone ^ 1.3 })
  end
end

local function horn(track, at, note, volume, length)
  add(track, { wave = synth.saw, at = at, length = length or 0.3, from = hertz(note), cutoff = 1100,
    attack = 0.03, decay = 1, volume = volume })
end

local function pipe(track, at, note, volume, length)
  add(track, { wave = flute, at = at, length = length, from = hertz(note), attack = 0.06,
    decay = 0.9, volume = volume })
end

local function drum(track, at, volume)
  add(track, { wave = sine, at = at, length = 0.35, from = 115, to = 52, volume = volume })
  add(track, { wave = noise, at = at, length = 0.07, cutoff = 900, volume = volume })
end

local function sound(name, seconds, peak, play)
  local track = synth.track(seconds)
  play(track)
  synth.save(("assets/sounds/bank/%s.ogg"):format(name), peak, track)
end

local function phrase(name, peak, instrument, gap, notes)
  sound(name, #notes * gap + 1.5, peak, function(track)
    for i, note in ipairs(notes) do
      instrument(track, (i - 1) * gap, note, 1, i == #notes and 1 or gap)
    end
  end)
end

local function effect(name, seconds, peak, tones)
  sound(name, seconds, peak, function(track)
    for _, tone in ipairs(tones) do add(track, tone) end
  end)
end

math.randomseed(1)
effect("select", 0.08, 0.25, { { wave = sine, length = 0.08, from = 880, to = 700, decay = 6 } })
effect("move", 0.2, 0.25, {
  { wave = noise, length = 0.07, cutoff = 700 },
  { wave = noise, at = 0.11, length = 0.07, cutoff = 550 },
})
effect("clash", 0.4, 0.6, {
  { wave = synth.bell, length = 0.4, from = 1480, decay = 7, volume = 0.4 },
  { wave = synth.bell, length = 0.3, from = 2110, decay = 7, volume = 0.3 },
  { wave = noise, length = 0.09, cutoff = 5000 },
  { wave = sine, length = 0.14, from = 180, to = 70 },
})
effect("shoot", 0.35, 0.5, {
  { wave = noise, length = 0.22, cutoff = 3500, attack = 0.1, decay = 1, volume = 0.5 },
  { wave = sine, at = 0.22, length = 0.12, from = 240, to = 80 },
})
sound("fall", 0.6, 0.6, function(track) drum(track, 0, 0.7) drum(track, 0.18, 1) end)
phrase("build", 0.4, harp, 0.06, { 69, 74 })
phrase("turn", 0.25, harp, 0.12, { 62, 69 })
phrase("treasure", 0.4, harp, 0.06, { 74, 79, 81, 86, 91 })
phrase("found", 0.45, harp, 0.11, { 50, 57, 62, 66, 69, 74 })
phrase("crown", 0.45, horn, 0.16, { 57, 57, 62, 69 })
phrase("victory", 0.55, horn, 0.2, { 62, 66, 69, 74, 69, 74, 78, 81 })
phrase("defeat", 0.5, horn, 0.42, { 57, 55, 53, 52, 50 })

-- A tune has eight quavers to a bar: a MIDI note, or "-" to hold the one before.
local function melody(text, play)
  local words = {}
  for word in text:gmatch("%S+") do words[#words + 1] = word end
  for i, word in ipairs(words) do
    local length = 1
    while words[i + length] == "-" do length = length + 1 end
    if word ~= "-" then play(i - 1, length, tonumber(word)) end
  end
end

---Four bars of chords, then the tune on the harp, then again on `lead`.
local function piece(name, quaver, roots, tune, lead, beats)
  local bar = quaver * 8
  local track = synth.track(bar * 20 + 4)
  for i = 0, 19 do
    local root = roots[(i + 4) % 8 + 1]
    add(track, { wave = synth.organ, at = i * bar, length = bar * 1.1, from = hertz(root - 12),
      attack = bar / 5, decay = 0.6, cutoff = 500, volume = 0.13 })
    for step, interval in ipairs { 0, 7, 12, 14, 19, 14, 12, 7 } do
      local at = i * bar + (step - 1) * quaver
      harp(track, at, root + interval, step == 1 and 0.2 or 0.1)
      if i >= 4 and beats:sub(step, step) == "x" then drum(track, at, step == 1 and 0.4 or 0.2) end
    end
  end
  melody(tune, function(step, length, note)
    harp(track, bar * 4 + step * quaver, note, 0.3)
    lead(track, bar * 12 + step * quaver, note, 0.24, length * quaver)
  end)
  harp(track, bar * 20, roots[1], 0.25)
  harp(track, bar * 20 + quaver / 2, roots[1] + 12, 0.2)
  synth.save(("assets/music/%s.ogg"):format(name), 0.6, synth.echo(track, quaver * 1.5, 0.25))
end

piece("dawn", 0.36, { 50, 47, 43, 45, 50, 47, 45, 50 }, [[
  74 - 76 78 81 - 78 -   78 - 76 74 71 - - -   74 - 71 74 76 - 78 -   76 - - - 69 - 71 -
  74 - 78 81 83 - 81 -   86 - 83 81 78 - - -   81 - 78 76 71 - 76 -   74 - - - - - - -]],
  pipe, "........")
piece("rivers", 0.31, { 52, 48, 55, 50, 52, 48, 50, 52 }, [[
  71 - 76 - 79 - 76 74   76 - - - 67 - 69 -   71 - 74 - 79 - 81 79   74 - - - - - 76 79
  83 - 81 79 81 - 79 76   79 - 76 74 76 - - -   74 - 71 69 71 - 74 -   76 - - - - - - -]],
  pipe, "x.....x.")
piece("banners", 0.26, { 45, 45, 48, 43, 45, 41, 43, 45 }, [[
  57 - - 57 64 - 62 60   62 - 64 - 57 - - -   60 - - 60 67 - 64 62   62 - - - 55 - - -
  57 - 64 - 69 - - 67   69 - 72 - 69 67 64 -   67 - 64 62 60 - 62 -   57 - - - - - - -]],
  horn, "x..xx.x.")
