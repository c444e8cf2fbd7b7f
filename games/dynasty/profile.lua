-- What lasts between runs: the options, the records, and the game in progress.
local save = ghost.save

local profile = {}
local VERSION = 1 -- Of a saved game. Raise it when a realm's fields change.

---@class dynasty.Options
profile.options = { level = 1, music = 0.6, sound = 1, records = {} }

---A full disk should cost the player a save, not the game.
local function write(slot, contents)
  local ok, problem = pcall(save.write, slot, contents)
  if not ok then ghost.log.warn(problem) end
  return ok
end

function profile.load()
  for key, value in pairs(save.read("options") or {}) do profile.options[key] = value end
  -- Ghost puts the player's settings over these.
  ghost.audio.set_bus_volume("music", profile.options.music)
  ghost.audio.set_bus_volume("sound", profile.options.sound)
end

function profile.store() write("options", profile.options) end

---@param realm dynasty.Realm
---@return boolean saved
function profile.save_game(realm) return write("game", { version = VERSION, realm = realm }) end

---@return dynasty.Realm?
function profile.saved_game()
  local saved = save.read("game")
  return saved and saved.version == VERSION and saved.realm or nil
end

---A conquest is worth 40 glory for each turn that it saves.
---@param realm dynasty.Realm One that has a winner.
---@return integer? score, boolean? record Nothing if the player lost.
function profile.end_game(realm, turns_left)
  pcall(save.delete, "game")
  if realm.winner ~= realm.houses[1] then return end
  local score, records = realm.winner.glory + 40 * turns_left, profile.options.records
  local record = score > (records[realm.level] or 0)
  if record then records[realm.level] = score end
  profile.store()
  return score, record
end

return profile
