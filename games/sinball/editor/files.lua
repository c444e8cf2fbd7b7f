-- The editor's numbered slots: level files in the save folder, which any text editor can change.
local level = require "level"

local files = { SLOTS = 9 }

---@param slot integer
function files.name(slot) return ("levels/level%d.txt"):format(slot) end

---@param slot integer
---@param grid sinball.Level
---@return string message
function files.save(slot, grid)
  local saved, problem = pcall(ghost.save.write_file, files.name(slot), level.format(grid))
  return saved and "Saved " .. files.name(slot) .. " in the save folder." or tostring(problem)
end

---@param slot integer
---@return sinball.Level? grid
---@return string message
function files.load(slot)
  local name = files.name(slot)
  local text = ghost.save.read_file(name)
  if not text then return nil, ("Slot %d is empty."):format(slot) end
  local parsed, result = pcall(level.parse, text, name)
  if not parsed then return nil, tostring(result) end
  return result, "Loaded " .. name .. "."
end

return files
