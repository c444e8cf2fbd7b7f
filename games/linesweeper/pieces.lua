-- The shapes, and the order in which they come.
local random, vec2 = ghost.random, ghost.vec2

local pieces = {}

local PEARL_EVERY = 4 -- Pieces.

---@class Shape
---@field size integer The side of the square that it turns in.
---@field color number[]
---@field turns ghost.Vec2[][] Its cells in that square, for each quarter turn clockwise.

---@class Piece
---@field shape Shape
---@field pearl? integer Which of its cells holds a pearl.

---@param color number[]
---@param ... string Rows, as wide as the square.
---@return Shape
local function shape(color, ...)
  local size, cells = #(...), {}
  for y, row in ipairs { ... } do
    for x in row:gmatch("()#") do cells[#cells + 1] = vec2(x - 1, y - 1) end
  end
  local turns = { cells }
  for turn = 2, 4 do
    turns[turn] = {}
    for i, cell in ipairs(turns[turn - 1]) do turns[turn][i] = vec2(size - 1 - cell.y, cell.x) end
  end
  return { size = size, color = color, turns = turns }
end

---@type table<string, Shape>
pieces.shapes = {
  eel = shape({ 1, 0.48, 0.45 }, "....", "####"),
  clam = shape({ 0.72, 0.62, 1 }, "##", "##"),
  ray = shape({ 0.4, 1, 0.78 }, ".#.", "###"),
  hook = shape({ 1, 0.84, 0.5 }, "#..", "###"),
  claw = shape({ 0.42, 0.72, 1 }, "..#", "###"),
  wave = shape({ 1, 0.56, 0.82 }, ".##", "##."),
  wake = shape({ 0.78, 0.95, 0.42 }, "##.", ".##"),
  shrimp = shape({ 0.75, 0.93, 0.98 }, "#.", "##"),
}

---Deals every shape once, in a random order, before any comes again.
---@class Dealer
---@overload fun(): Dealer
local Dealer = ghost.class("Dealer")
pieces.Dealer = Dealer

function Dealer:init()
  self.stream, self.dealt = random.stream(), 0
  self.deck = {} ---@type Shape[]
end

---@return Piece
function Dealer:deal()
  if #self.deck == 0 then
    for _, each in pairs(pieces.shapes) do table.insert(self.deck, each) end
    random.shuffle(self.stream, self.deck)
  end
  local piece = { shape = table.remove(self.deck) }
  self.dealt = self.dealt + 1
  if self.dealt % PEARL_EVERY == 0 then
    piece.pearl = random.integer(self.stream, #piece.shape.turns[1])
  end
  return piece
end

return pieces
