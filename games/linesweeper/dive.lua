-- The rules of one game. It tells the rest of the game what happens through events:
-- moved, turned, held, landed(piece, rows_dropped), sweeping(rows, words, points), pearls(is_full),
-- pinged, deeper(level) and sunk.
local Well = require "well"
local pieces = require "pieces"

local emit, timer, vec2 = ghost.events.emit, ghost.timer, ghost.vec2

local FIRST_SPEED, SPEED_UP = 1.2, 1.24 -- Rows a second at level 1, and the factor a level.
local SINK_SPEED = 24 -- Rows a second while the player holds down.
local REST_SECONDS = 0.5 -- A piece can still be moved for this long after it touches down,
local MOST_NUDGES = 12 -- and this many moves start that time again.
local SWEEP_SECONDS = 0.3
local SONAR_ROWS = 3
local PREVIEWS = 3

-- Each is multiplied by the level.
local ROW_POINTS = { 100, 300, 600, 1000 }
local CHAIN_POINTS, PEARL_POINTS, EMPTY_POINTS = 50, 50, 2000
local ROW_WORDS = { "", "TWIN SWEEP", "TRIPLE SWEEP", "TIDAL WAVE" }

-- Where a piece that cannot turn in place tries next. `x` is toward the turn.
local SHOVES = {
  vec2(0, 0), vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(1, 1), vec2(-1, 1), vec2(0, -1),
  vec2(1, -1), vec2(-1, -1), vec2(2, 0), vec2(-2, 0), vec2(0, -2),
}

---@class Falling: Piece
---@field cells ghost.Vec2[]
---@field turn integer
---@field x number The column and row of its square's top left.
---@field y number
---@field lowest number The lowest `y` that it has had.
---@field fallen number The part of a row that it has yet to move.
---@field rested number Seconds.
---@field nudges integer

---@class Dive
---@field piece? Falling Nil while rows are swept, and at the end.
---@field held? Piece
---@field beam? { rows: integer[], progress: number } The rows being swept.
---@field task? ghost.Timer
---@overload fun(level: integer): Dive
local Dive = ghost.class("Dive")

Dive.ROWS_A_LEVEL, Dive.PEARLS_A_PING = 8, 5

---@param level integer
function Dive:init(level)
  self.well, self.dealer = Well(), pieces.Dealer()
  self.level, self.score, self.rows, self.chain, self.pearls = level, 0, 0, 0, 0
  self.over, self.may_hold = false, true
  self.coming = {} ---@type Piece[]
  for i = 1, PREVIEWS do self.coming[i] = self.dealer:deal() end
  self:spawn()
end

---Drops whatever is still under way.
function Dive:stop()
  if self.task then timer.cancel(self.task) end
  self.piece = nil
end

function Dive:sink()
  self.piece, self.over = nil, true
  emit("sunk")
end

---@param piece? Piece By default, the next.
function Dive:spawn(piece)
  if not piece then
    piece = table.remove(self.coming, 1)
    table.insert(self.coming, self.dealer:deal())
  end
  local cells = piece.shape.turns[1]
  local x, y = (Well.WIDTH - piece.shape.size) // 2 + 1, 1 - cells[1].y
  if not self.well:fits(cells, x, y) then y = y - 1 end
  if not self.well:fits(cells, x, y) then return self:sink() end
  self.piece = { shape = piece.shape, pearl = piece.pearl, cells = cells, turn = 1, x = x, y = y,
    lowest = y, fallen = 0, rested = 0, nudges = 0 }
end

---Moves the piece, if it fits there.
---@param dx number
---@param dy number
---@param turn? integer
function Dive:try(dx, dy, turn)
  local piece = self.piece
  if not piece then return false end
  turn = turn or piece.turn
  local cells = piece.shape.turns[turn]
  if not self.well:fits(cells, piece.x + dx, piece.y + dy) then return false end
  piece.cells, piece.turn, piece.x, piece.y = cells, turn, piece.x + dx, piece.y + dy
  if piece.y > piece.lowest then
    piece.lowest, piece.rested, piece.nudges = piece.y, 0, 0
  elseif dy <= 0 and piece.rested > 0 and piece.nudges < MOST_NUDGES then
    piece.rested, piece.nudges = 0, piece.nudges + 1
  end
  return true
end

---@param direction integer -1 is left, 1 is right.
function Dive:move(direction)
  if self:try(direction, 0) then emit("moved") end
end

---@param direction integer 1 is clockwise, -1 is back.
function Dive:turn(direction)
  if not self.piece then return end
  local turn = (self.piece.turn - 1 + direction) % 4 + 1
  for _, shove in ipairs(SHOVES) do
    if self:try(shove.x * direction, shove.y, turn) then return emit("turned") end
  end
end

---Sets the piece aside, and takes the one that was there. Once for each piece.
function Dive:hold()
  if not (self.piece and self.may_hold) then return end
  local former = self.held
  self.held, self.may_hold = self.piece, false
  emit("held")
  self:spawn(former)
end

---How many rows the piece can fall.
function Dive:room_below()
  local piece, rows = self.piece, 0
  while piece and self.well:fits(piece.cells, piece.x, piece.y + rows + 1) do rows = rows + 1 end
  return rows
end

function Dive:drop()
  local rows = self:room_below()
  if not self:try(0, rows) then return end
  self.score = self.score + 2 * rows
  self:land(rows)
end

---Runs the beam along some rows and removes them.
---@param rows integer[]
---@param after function
function Dive:sweep(rows, after)
  self.piece, self.beam = nil, { rows = rows, progress = 0 }
  self.task = timer.run(function()
    timer.wait(ghost.tween.to(self.beam, SWEEP_SECONDS, { progress = 1 }, { ease = "sine_in" }))
    self.well:remove(rows)
    self.beam = nil
    after()
  end)
end

---@param full integer[]
function Dive:reward(full)
  local pearls = 0
  for _, y in ipairs(full) do pearls = pearls + select(2, self.well:count(y)) end
  local points = ROW_POINTS[#full] + self.chain * CHAIN_POINTS + pearls * PEARL_POINTS
  local words = ROW_WORDS[#full]
  self.chain = self.chain + 1
  if #full == 1 and self.chain > 1 then words = "CHAIN OF " .. self.chain end
  if self.well:pile_height() == #full then points, words = points + EMPTY_POINTS, "CLEAR WATER" end
  self.score = self.score + points * self.level
  emit("sweeping", full, words, points * self.level)

  self.pearls = math.min(self.pearls + pearls, Dive.PEARLS_A_PING)
  if pearls > 0 then emit("pearls", self:can_ping()) end
  if self.rows % Dive.ROWS_A_LEVEL + #full >= Dive.ROWS_A_LEVEL then
    self.level = self.level + 1
    emit("deeper", self.level)
  end
  self.rows = self.rows + #full
end

---@param rows_dropped number
function Dive:land(rows_dropped)
  local piece, sticks_out = assert(self.piece), false
  for i, cell in ipairs(piece.cells) do
    local row = self.well.rows[piece.y + cell.y]
    if row then row[piece.x + cell.x] = { color = piece.shape.color, pearl = i == piece.pearl } end
    sticks_out = sticks_out or not row
  end
  emit("landed", piece, rows_dropped)
  self.may_hold = true
  local full = self.well:full_rows()
  if #full > 0 then
    self:reward(full)
    self:sweep(full, function() self:spawn() end)
  elseif sticks_out then
    self:sink()
  else
    self.chain = 0
    self:spawn()
  end
end

function Dive:can_ping() return self.pearls == Dive.PEARLS_A_PING end

---Spends the pearls to sweep the lowest rows, full or not. The piece starts again from the top.
function Dive:ping()
  local piece = self.piece
  if not (piece and self:can_ping()) then return end
  local rows = {}
  for i = 1, SONAR_ROWS do rows[i] = Well.HEIGHT - SONAR_ROWS + i end
  self.pearls = 0
  emit("pinged")
  emit("sweeping", rows, "SONAR", 0)
  self:sweep(rows, function() self:spawn(piece) end)
end

---@param dt number
---@param hurried boolean Whether the player is pulling the piece down.
function Dive:update(dt, hurried)
  local piece = self.piece
  if not piece then return end
  local speed = math.max(FIRST_SPEED * SPEED_UP ^ (self.level - 1), hurried and SINK_SPEED or 0)
  piece.fallen = piece.fallen + speed * dt
  while piece.fallen >= 1 and self:try(0, 1) do
    piece.fallen = piece.fallen - 1
    if hurried then self.score = self.score + 1 end
  end
  if self:room_below() > 0 then return end
  piece.fallen, piece.rested = 0, piece.rested + dt
  if piece.rested >= REST_SECONDS then self:land(0) end
end

return Dive
