-- Audio through the executable: `--audio-out`, manifests, and machines with no sound card.
local e2e = require "e2e"

local RATE, TICK = 48000, 800

-- A mono WAV file that holds one level, in 16-bit steps.
local function wav(level, ticks)
  local data = ("<i2"):pack(level):rep(ticks * TICK)
  return ("<c4I4c8I4I2I2I4I4I2I2c4s4"):pack(
    "RIFF", 36 + #data, "WAVEfmt ", 16, 1, 1, RATE, RATE * 2, 2, 16, "data", data)
end

-- Runs a game. Returns the left and right samples late in each tick, and what the game printed.
local function listen(files, ticks)
  local path = e2e.path("out.wav")
  local out = e2e.ok { "run", e2e.folder(files), "--headless", "--ticks", ticks,
    "--audio-out", path }.out
  local file = e2e.read(path)
  local _, channels, rate, _, _, bits, _, size = ("<I2I2I4I4I2I2c4I4"):unpack(file, 21)
  e2e.equal(("%d %d %d %d"):format(channels, rate, bits, size), "2 48000 16 " .. ticks * TICK * 4)
  e2e.equal(#file, 44 + size)
  local left, right = {}, {}
  for tick = 1, ticks do
    left[tick], right[tick] = ("<i2i2"):unpack(file, 45 + (tick * TICK - 10) * 4)
  end
  return table.concat(left, " "), table.concat(right, " "), out
end

local function script(body)
  return "local assets, audio = ghost.assets, ghost.audio\n"
    .. "return { update = function() local tick = ghost.app.tick\n" .. body .. "\nend }"
end

e2e.case("the mix follows the ticks: onset, pan, mute and the end", function()
  local left, right = listen({
    ["a.wav"] = wav(1000, 4),
    ["main.lua"] = script [[
      if tick == 2 then audio.play(assets.sound "a.wav", { pan = -1 }) end
      audio.set_muted(tick == 3)]],
  }, 6)
  e2e.equal(left, "0 1000 0 1000 1000 0")
  e2e.equal(right, "0 0 0 0 0 0")
end)

e2e.case("music from init starts with the first sample and loops", function()
  local left = listen({
    ["a.WAV"] = wav(1000, 1),
    ["main.lua"] = [[return { init = function()
      ghost.audio.play_music(ghost.assets.music "a.WAV", { volume = 0.5 }) end }]],
  }, 3)
  e2e.equal(left, "500 500 500")
end)

e2e.case("a list manifest gives sounds, music, banks and soundtracks bare names", function()
  local left, _, out = listen({
    ["game.json"] = '{"manifest": "data/manifest.json"}',
    ["data/manifest.json"] = [[{"assets": [
      {"kind": "sound", "directory": "a", "names": ["one"]},
      {"kind": "music", "directory": "a", "names": ["two"]},
      {"kind": "sound_bank", "directory": "a", "names": ["fx"]},
      {"kind": "sound_bank", "directory": "a", "names": ["listed", "unknown"], "optional": true},
      {"kind": "soundtrack", "directory": "a", "names": ["album"]}]}]],
    ["data/a/one.wav"] = wav(1, 1),
    ["data/a/two.wav"] = wav(2, 1),
    ["data/a/fx/three.wav"] = wav(3, 1),
    ["data/a/fx/notes.txt"] = "Not a sound.",
    ["data/a/listed.json"] = '{"sounds": ["four"]}',
    ["data/a/album.json"] = '{"tracks": ["two.wav", "one.wav"]}',
    ["main.lua"] = script [[
      if tick == 1 then audio.play(assets.sound "one") end
      if tick == 2 then audio.play_music(assets.music "two", { loop = false }) end
      if tick == 3 then audio.play(assets.bank_sound(assets.sound_bank "fx", "three")) end
      if tick == 4 then audio.play(assets.sound "four") audio.play(assets.sound "anything") end
      if tick == 5 then audio.play_music(assets.soundtrack "album") end
      if tick == 6 then print(assets.sound("three").frames, audio.music.track) end]],
  }, 7)
  e2e.equal(left, "1 2 3 0 2 1 2")
  e2e.equal(out, "800\t2\n")
end)

e2e.case("a versioned manifest loads a soundtrack, which says when it moves on", function()
  local left, _, out = listen({
    ["game.json"] = '{"manifest": "manifest.json"}',
    ["manifest.json"] = '{"version": 1, "assets": ["music/theme"]}',
    ["music/theme/metadata.json"] = '{"type": "soundtrack", "tracks": ["b.wav", "a.wav"]}',
    ["music/theme/a.wav"] = wav(10, 1),
    ["music/theme/b.wav"] = wav(20, 60),
    ["main.lua"] = script [[
      if tick == 1 then
        ghost.events.on("track_started", function(track) print(ghost.app.tick, track) end)
        ghost.events.on("music_ended", function() print(ghost.app.tick, audio.music) end)
        assert(assets.music "theme" == assets.soundtrack "theme")
        audio.play_music(assets.soundtrack "theme", { loop = false })
      end
      if tick == 3 then audio.next_track() end]],
  }, 4)
  e2e.equal(left, "20 20 10 0")
  e2e.equal(out, "3\t2\n4\tnil\n")
end)

e2e.case("with no sound card the game goes on, quietly and alike", function()
  local game = e2e.folder {
    ["a.wav"] = wav(1000, 2),
    ["main.lua"] = script [[
      if tick == 1 then audio.play(assets.sound "a.wav") end
      print(audio.voices)]],
  }
  local env = { SDL_AUDIODRIVER = "absent" }
  local result = e2e.display():start { "run", game, "--ticks", 3, env = env }:wait()
  e2e.equal(result.status, 0)
  e2e.equal(result.out, "1\n1\n0\n")
  e2e.equal(result.err, "")
end)

e2e.case("ALSA's default is used though it is not listed, and its absence is quiet", function()
  local folder = e2e.folder { ["a.wav"] = wav(1000, 5), ["none.conf"] = "",
    ["plug-in.conf"] = "pcm.default { type null hint.show off }",
    ["main.lua"] = script "audio.play(assets.sound('a.wav'))" }
  local function log_with(config, level)
    local env = { SDL_VIDEODRIVER = "offscreen", SDL_AUDIODRIVER = "alsa",
      ALSA_CONFIG_PATH = folder .. "/" .. config }
    return e2e.ok { "run", folder, "--ticks", 3, "--log", level, env = env }.err
  end
  e2e.contains(log_with("plug-in.conf", "info"), "playing through alsa")
  e2e.contains(log_with("none.conf", "info"), "no sound for now")
  e2e.equal(log_with("none.conf", "warn"), "")
end)

e2e.case("a WAV file that cannot be written fails the run", function()
  local result = e2e.run { "run", e2e.folder { ["main.lua"] = "return {}" }, "--headless",
    "--ticks", 60, "--audio-out", "/dev/full" }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "/dev/full: No space left")
end)

e2e.finish()
