-- What is kept between runs: best times, and the defaults that the player's settings override.
local stages = require "stages"

local audio = ghost.audio

local profile = {
  options = { sound = 0.8, music = 0.6, muted = false, shake = true, fullscreen = false },
  best = {}, ---@type table<integer, number> Seconds, by stage number.
}

local VERSION = 1

---@param name "muted"|"shake"
---@return boolean on
function profile.option(name) return ghost.settings.get(name, profile.options[name]) end

function profile.load()
  local saved = ghost.save.read("profile")
  if saved and saved.version == VERSION then
    for name, value in pairs(saved.options) do profile.options[name] = value end
    profile.best = saved.best
  end
  audio.set_bus_volume("sound", profile.options.sound)
  audio.set_bus_volume("music", profile.options.music)
  audio.set_muted(profile.option("muted"))
  if ghost.settings.get("fullscreen", profile.options.fullscreen) then
    ghost.window.set_fullscreen(true)
  end
end

---A full disk is no reason to stop playing, so a failure is only logged.
local function save()
  local data = { version = VERSION, options = profile.options, best = profile.best }
  local saved, problem = pcall(ghost.save.write, "profile", data)
  if not saved then ghost.log.warn(problem) end
end

---@param number integer
---@param seconds number
---@return boolean is_best
function profile.record(number, seconds)
  if seconds >= (profile.best[number] or math.huge) then return false end
  profile.best[number] = seconds
  save()
  return true
end

---@return integer number The first stage that has not been finished, or else 1.
function profile.next_stage()
  for number = 1, #stages do
    if not profile.best[number] then return number end
  end
  return 1
end

---@param number integer
---@return string text The best time, with a star if it beats par.
function profile.describe(number)
  local best = profile.best[number]
  if not best then return "–" end
  return ("%s%.2f"):format(best <= stages[number].par and "★ " or "", best)
end

return profile
