-- Draws a dive: the well in the middle, and the instruments on either side.
local Dive = require "dive"
local Well = require "well"
local content = require "content"
local effects = require "effects"
local paint = require "paint"
local records = require "records"
local sea = require "sea"

local render, fonts, images = ghost.render, content.fonts, content.images

local board = {}

local CELL, LEFT, TOP = paint.CELL, paint.LEFT, paint.TOP
local WIDTH, HEIGHT = Well.WIDTH * CELL, Well.HEIGHT * CELL
local DANGER_HEIGHT = Well.HEIGHT - 4
local DEAD = { 0.3, 0.38, 0.45 }

---@param dive Dive
local function draw_frame(dive)
  paint.color(paint.INK, 0.8)
  render.rect(LEFT - 6, TOP - 6, WIDTH + 12, HEIGHT + 12, 14)
  if dive.well:pile_height() >= DANGER_HEIGHT then
    paint.color(paint.ALARM, 0.7 + 0.3 * math.sin(ghost.app.time * 7))
  else
    paint.color(paint.MINT, 0.55)
  end
  render.rect_outline(LEFT - 6, TOP - 6, WIDTH + 12, HEIGHT + 12, 2, 14)
  paint.color(paint.DIM, 0.25)
  for x = 1, Well.WIDTH - 1 do
    for y = 1, Well.HEIGHT - 1 do render.rect(LEFT + x * CELL - 1, TOP + y * CELL - 1, 2, 2) end
  end
end

---How many columns of a row the beam has taken.
---@param dive Dive
---@param row integer
local function swept(dive, row)
  if not dive.beam then return 0 end
  for _, each in ipairs(dive.beam.rows) do
    if each == row then return dive.beam.progress * Well.WIDTH end
  end
  return 0
end

---@param dive Dive
---@param drowned number How many rows have lost their light, from the top.
local function draw_pile(dive, drowned)
  for row, blocks in ipairs(dive.well.rows) do
    for column = math.floor(swept(dive, row) + 1.5), Well.WIDTH do
      local block = blocks[column]
      if block then
        local x, y = paint.center(column, row)
        local lit = row > drowned
        paint.block(lit and block.color or DEAD, lit and block.pearl, x, y, CELL)
      end
    end
  end
end

---@param beam { rows: integer[], progress: number }
local function draw_beam(beam)
  local length = beam.progress * WIDTH
  for _, row in ipairs(beam.rows) do
    local _, y = paint.center(1, row)
    paint.color(paint.MINT, 0.7)
    render.sprite(images.fade, LEFT + length, y - CELL / 2, math.pi / 2, CELL / images.fade.width,
      length / images.fade.height)
    paint.glow(paint.WHITE, 0.55, LEFT + length, y, 90)
  end
end

---Draws the piece, and its echo where it would land.
---@param piece Falling
---@param room integer Rows below it.
local function draw_falling(piece, room)
  local color = piece.shape.color
  for _, cell in ipairs(piece.cells) do
    local x, y = paint.center(piece.x + cell.x, piece.y + cell.y)
    paint.color(color, 0.6)
    render.circle_outline(x, y + room * CELL, CELL * 0.36, 2)
    render.circle(x, y + room * CELL, 2.5)
    paint.glow(color, 0.45 + piece.rested, x, y, CELL * 3)
  end
  for i, cell in ipairs(piece.cells) do
    local x, y = paint.center(piece.x + cell.x, piece.y + cell.y)
    paint.block(color, i == piece.pearl, x, y, CELL)
  end
end

---@param dive Dive
---@param x number
---@param y number
local function draw_sonar(dive, x, y)
  local RADIUS, TRAIL = 52, 14
  local ready = dive:can_ping()
  local color, angle = ready and paint.GOLD or paint.MINT, ghost.app.time * (ready and 6 or 1.6)
  paint.glow(color, ready and 0.6 or 0.15, x, y, RADIUS * 3)
  for i = 1, TRAIL do
    paint.color(color, 0.04)
    render.pie(x, y, RADIUS, angle - i * 0.09, angle)
  end
  paint.color(color, 0.4)
  for i = 1, 3 do render.circle_outline(x, y, RADIUS * i / 3, i == 3 and 2 or 1) end
  for i = 1, Dive.PEARLS_A_PING do
    local turn = 2 * math.pi * (i - 1) / Dive.PEARLS_A_PING
    render.color(1, 1, 1, i <= dive.pearls and 1 or 0.14)
    paint.spot(images.pearl, x + 35 * math.sin(turn), y - 35 * math.cos(turn), 19)
  end
  local hint = ready and "Press " .. ghost.input.label("sonar") or "Sweep up pearls"
  paint.text(hint, x, y + RADIUS + 12, fonts.small, ready and color or paint.DIM)
end

---@param dive Dive
---@param score number As far as the counter has rolled.
local function draw_instruments(dive, score)
  local left, right, width = 85, 565, 150
  paint.panel("HOLD", left, 24, width, 116)
  if dive.held then paint.piece(dive.held, left + 75, 92, 26, not dive.may_hold and DEAD or nil) end

  paint.panel("SONAR", left, 156, width, 186)
  draw_sonar(dive, left + 75, 246)

  paint.panel("DEPTH", left, 358, width, 124)
  paint.text(sea.depth(dive.level), left + 75, 388, fonts.large, paint.WHITE)
  paint.text(sea.zone(dive.level).name, left + 75, 428, fonts.caption, paint.MINT)
  local pitch = 120 / Dive.ROWS_A_LEVEL
  for i = 0, Dive.ROWS_A_LEVEL - 1 do
    paint.color(paint.MINT, i < dive.rows % Dive.ROWS_A_LEVEL and 1 or 0.18)
    render.rect(left + 17 + i * pitch, 457, pitch - 4, 7, 3)
  end

  paint.panel("NEXT", right, 24, width, 226)
  for i, piece in ipairs(dive.coming) do
    paint.piece(piece, right + 75, i == 1 and 92 or 54 + i * 53, i == 1 and 26 or 18)
  end

  local best = records.kept.best[1] and records.kept.best[1].score or 0
  paint.panel("SCORE", right, 266, width, 112)
  paint.text(math.floor(score), right + 75, 296, fonts.large, paint.WHITE)
  if best > 0 and dive.score >= best then
    paint.text("Your best yet", right + 75, 342, fonts.small, paint.GOLD)
  else
    local words = best > 0 and "Best " .. best or "First dive"
    paint.text(words, right + 75, 342, fonts.small, paint.DIM)
  end

  paint.panel("LINES", right, 394, width, 88)
  paint.text(dive.rows, right + 75, 426, fonts.large, paint.WHITE)
end

---@param dive Dive
---@param shown { score: number, drowned: number } Numbers that trail behind the rules.
function board.draw(dive, shown)
  draw_instruments(dive, shown.score)
  render.push()
  render.translate(0, effects.jolt.y)
  draw_frame(dive)
  draw_pile(dive, shown.drowned)
  if dive.beam then draw_beam(dive.beam) end
  if dive.piece then draw_falling(dive.piece, dive:room_below()) end
  render.pop()
  effects.draw()
end

return board
