-- One piece of music in four stems, which come and go with the place and the danger.
local assets, audio = ghost.assets, ghost.audio

local music = {}
local STEMS = { "bells", "drums", "lead" }
local UNDER_WATER = { lowpass = 450 }
local playing = {} ---@type table<string, ghost.Voice?>

function music.start()
  audio.play_music(assets.music "pad", { bpm = 100, fade = 1 })
  audio.set_bus_duck("music", { by = audio.add_bus("speech", "sound"), volume = 0.6 })
end

---@param wanted table<string, boolean>
function music.set_stems(wanted)
  for _, name in ipairs(STEMS) do
    if wanted[name] and not playing[name] then
      playing[name] = audio.play_stem(assets.music(name) --[[@as ghost.Music]], { on = "bar" })
    elseif playing[name] and not wanted[name] then
      audio.stop(playing[name], 2)
      playing[name] = nil
    end
  end
end

---@param zone ember.Zone
function music.enter(zone)
  music.set_stems(zone.stems)
  audio.set_bus_reverb("sound", { mix = zone.echo, seconds = 2.5 }, 1)
end

function music.set_muffled(muffled)
  audio.set_bus_filter("master", muffled and UNDER_WATER or nil, 0.25)
end

return music
