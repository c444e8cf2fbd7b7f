-- What a save slot holds.

---@class ember.Progress
---@field room string Where the last brazier is.
---@field x number
---@field y number
---@field hearts integer
---@field sparks integer
---@field seconds number
---@field has table<string, boolean> Gifts by name, and what has been taken, lit, heard or seen.

local progress = { SLOTS = 3 }
local slot = 1

---@return ember.Progress
local function fresh()
  return { room = "glade.tmx", x = 72, y = 167, hearts = 4, sparks = 0, seconds = 0,
    has = {} }
end

progress.now = fresh()

---@return ember.Progress?
function progress.peek(number) return (ghost.save.read(number)) end

function progress.open(number)
  slot, progress.now = number, progress.peek(number) or fresh()
end

---A full disk must not end the game.
---@return boolean saved
function progress.save()
  local saved, problem = pcall(ghost.save.write, slot, progress.now)
  if not saved then ghost.log.warn(problem) end
  return saved
end

function progress.clock(seconds) return ("%d:%02d"):format(seconds // 60, seconds // 1 % 60) end

return progress
