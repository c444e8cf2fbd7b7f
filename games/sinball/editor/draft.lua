-- A level that is being edited, with its history. It knows nothing of input or drawing.
local level = require "level"

local draft = { MIN_SIZE = 4 }

local UNDO_STEPS = 200

---@class sinball.Draft
---@field grid sinball.Level
---@field past sinball.Level[]
---@field future sinball.Level[]
---@field in_stroke boolean Whether further painting belongs to the latest undo step.

---A copy of a level at some size. New cells are empty.
---@param grid sinball.Level
---@param width integer
---@param height integer
---@return sinball.Level
local function copy(grid, width, height)
  local tiles = {}
  for row = 0, height - 1 do
    for column = 0, width - 1 do
      local inside = column < grid.width and row < grid.height
      tiles[#tiles + 1] = inside and level.tile(grid, column, row) or level.EMPTY
    end
  end
  return { width = width, height = height, tiles = tiles }
end

---@return sinball.Level grid An empty room with a spawn and a finish.
function draft.blank()
  local width, height, tiles = 20, 12, {}
  for i = 1, width * height do tiles[i] = i > width * (height - 1) and level.WALL or level.EMPTY end
  tiles[width * (height - 2) + 3], tiles[width * height - 2] = level.SPAWN, level.FINISH
  return { width = width, height = height, tiles = tiles }
end

---@return sinball.Draft
function draft.new() return { grid = draft.blank(), past = {}, future = {}, in_stroke = false } end

---Swaps in a copy of a level, as one step that can be undone.
---@param self sinball.Draft
---@param grid sinball.Level
---@param width? integer
---@param height? integer
function draft.replace(self, grid, width, height)
  table.insert(self.past, self.grid)
  if #self.past > UNDO_STEPS then table.remove(self.past, 1) end
  self.grid = copy(grid, width or grid.width, height or grid.height)
  self.future, self.in_stroke = {}, false
end

---Grows or shrinks the level at its right and bottom edges.
---@param self sinball.Draft
---@param columns integer
---@param rows integer
function draft.resize(self, columns, rows)
  local width, height = self.grid.width + columns, self.grid.height + rows
  local function allowed(size, change)
    return size <= level.MAX_SIZE and (size >= draft.MIN_SIZE or change >= 0)
  end
  if allowed(width, columns) and allowed(height, rows) then
    draft.replace(self, self.grid, width, height)
  end
end

---Sets a cell. All that is painted until `lift` is undone together. A spawn moves the old one.
---@param self sinball.Draft
---@param column integer
---@param row integer
---@param tile integer
---@return boolean changed
function draft.paint(self, column, row, tile)
  if level.tile(self.grid, column, row) == tile then return false end
  if not self.in_stroke then draft.replace(self, self.grid) end
  self.in_stroke = true
  local tiles = self.grid.tiles
  if tile == level.SPAWN then
    for i, other in ipairs(tiles) do
      if other == level.SPAWN then tiles[i] = level.EMPTY end
    end
  end
  tiles[row * self.grid.width + column + 1] = tile
  return true
end

---@param self sinball.Draft
function draft.lift(self) self.in_stroke = false end

---@param self sinball.Draft
---@param from sinball.Level[]
---@param to sinball.Level[]
local function travel(self, from, to)
  if #from == 0 then return end
  table.insert(to, self.grid)
  self.grid, self.in_stroke = table.remove(from), false
end

---@param self sinball.Draft
function draft.undo(self) travel(self, self.past, self.future) end

---@param self sinball.Draft
function draft.redo(self) travel(self, self.future, self.past) end

---@param self sinball.Draft
---@return string? problem Why it cannot be played or saved yet.
function draft.problem(self)
  if not level.find(self.grid, level.SPAWN) then return "The level needs a spawn." end
  if not level.find(self.grid, level.FINISH) then return "The level needs some water." end
end

return draft
