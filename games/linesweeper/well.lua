---@class Block
---@field color number[]
---@field pearl boolean

---The settled blocks. Columns count from 1 at the left, and rows from 1 at the top.
---@class Well
---@overload fun(): Well
local Well = ghost.class("Well")

Well.WIDTH, Well.HEIGHT = 9, 18

function Well:init()
  self.rows = {} ---@type table<integer, Block>[]
  for y = 1, Well.HEIGHT do self.rows[y] = {} end
end

---Whether cells, moved by `x` and `y`, touch nothing. The water above the well is free.
---@param cells ghost.Vec2[]
---@param x number
---@param y number
function Well:fits(cells, x, y)
  for _, cell in ipairs(cells) do
    local column, row = x + cell.x, y + cell.y
    if column < 1 or column > Well.WIDTH or row > Well.HEIGHT then return false end
    if row >= 1 and self.rows[row][column] then return false end
  end
  return true
end

---@param y integer
---@return integer blocks
---@return integer pearls
function Well:count(y)
  local blocks, pearls = 0, 0
  for x = 1, Well.WIDTH do
    local block = self.rows[y][x]
    if block then blocks = blocks + 1 end
    if block and block.pearl then pearls = pearls + 1 end
  end
  return blocks, pearls
end

---@return integer[] rows From the top down.
function Well:full_rows()
  local full = {}
  for y = 1, Well.HEIGHT do
    if self:count(y) == Well.WIDTH then full[#full + 1] = y end
  end
  return full
end

---How many rows the pile reaches up.
function Well:pile_height()
  for y, row in ipairs(self.rows) do
    if next(row) then return Well.HEIGHT + 1 - y end
  end
  return 0
end

---Takes rows out, and lets those above sink.
---@param rows integer[] From the top down.
function Well:remove(rows)
  for _, y in ipairs(rows) do
    table.remove(self.rows, y)
    table.insert(self.rows, 1, {})
  end
end

return Well
