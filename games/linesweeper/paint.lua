-- The colours, places and small drawings that the screens share.
local Well = require "well"
local content = require "content"
local records = require "records"
local sea = require "sea"

local render, fonts, images = ghost.render, content.fonts, content.images

local paint = {
  CELL = 30, -- Pixels.
  WHITE = { 0.93, 1, 1 },
  DIM = { 0.52, 0.72, 0.78 },
  MINT = { 0.4, 1, 0.82 },
  GOLD = { 1, 0.86, 0.5 },
  ALARM = { 1, 0.4, 0.4 },
  INK = { 0.01, 0.035, 0.075 },
}
paint.LEFT = (800 - Well.WIDTH * paint.CELL) / 2
paint.TOP = (600 - Well.HEIGHT * paint.CELL) / 2

---The pixel at the centre of a cell of the well.
---@param column number
---@param row number
function paint.center(column, row)
  return paint.LEFT + (column - 0.5) * paint.CELL, paint.TOP + (row - 0.5) * paint.CELL
end

---@param color number[]
---@param alpha? number
function paint.color(color, alpha) render.color(color[1], color[2], color[3], alpha) end

---@param text string|number
---@param x number
---@param y number
---@param font ghost.Font
---@param color number[]
---@param align? "left"|"center"|"right" Centred by default.
function paint.text(text, x, y, font, color, align)
  paint.color(color)
  render.text(text, x, y, font, nil, align or "center")
end

---Draws an image about its centre, `size` pixels wide.
---@param image ghost.Texture
---@param x number
---@param y number
---@param size number
function paint.spot(image, x, y, size)
  local scale = size / image.width
  render.sprite(image, x, y, 0, scale, scale, image.width / 2, image.height / 2)
end

---@param color number[]
---@param alpha number
---@param x number
---@param y number
---@param size number
function paint.glow(color, alpha, x, y, size)
  render.blend("add")
  paint.color(color, alpha)
  paint.spot(images.glow, x, y, size)
  render.blend()
end

---@param color number[]
---@param has_pearl boolean
---@param x number Of its centre.
---@param y number
---@param size number
function paint.block(color, has_pearl, x, y, size)
  paint.color(color)
  paint.spot(images.cell, x, y, size)
  if not has_pearl then return end
  render.color(1, 1, 1)
  paint.spot(images.pearl, x, y, size * 0.8)
  paint.glow(paint.WHITE, 0.4 + 0.2 * math.sin(ghost.app.time * 4), x, y, size * 1.7)
end

---Draws a piece as it first appears, centred on a point.
---@param piece Piece
---@param x number
---@param y number
---@param size number Of a cell.
---@param color? number[] In place of its own.
function paint.piece(piece, x, y, size, color)
  local cells = piece.shape.turns[1]
  local middle_x, middle_y = (piece.shape.size - 1) / 2, (cells[1].y + cells[#cells].y) / 2
  for i, cell in ipairs(cells) do
    paint.block(color or piece.shape.color, i == piece.pearl, x + (cell.x - middle_x) * size,
      y + (cell.y - middle_y) * size, size)
  end
end

---@param heading string
---@param x number
---@param y number
---@param width number
---@param height number
---@param alpha? number
function paint.panel(heading, x, y, width, height, alpha)
  paint.color(paint.INK, alpha or 0.62)
  render.rect(x, y, width, height, 14)
  paint.color(paint.MINT, 0.22)
  render.rect_outline(x, y, width, height, 1.5, 14)
  paint.text(heading, x + width / 2, y + 11, fonts.caption, paint.DIM)
end

---Darkens all that has been drawn, for a screen that lies over another.
---@param amount number
function paint.dim(amount)
  paint.color(paint.INK, 0.6 * amount)
  render.rect(0, 0, 800, 600)
end

---The table of best dives, 250 pixels wide.
---@param x number
---@param y number
---@param marked? integer A place to pick out.
function paint.best(x, y, marked)
  for place = 1, records.PLACES do
    local record, top = records.kept.best[place], y + (place - 1) * 27
    local color = place == marked and paint.GOLD or paint.WHITE
    paint.text(place, x, top, fonts.small, paint.DIM, "left")
    paint.text(record and record.name or "· · ·", x + 26, top, fonts.small,
      record and color or paint.DIM, "left")
    if record then
      paint.text(sea.depth(record.level), x + 150, top, fonts.small, paint.DIM, "right")
      paint.text(record.score, x + 250, top, fonts.small, color, "right")
    end
  end
end

local CONTROLS = {
  { "Move", "left", "right" }, { "Turn", "turn", "turn_back" }, { "Sink, drop", "down", "drop" },
  { "Hold", "hold" }, { "Sonar", "sonar" }, { "Pause", "pause" },
}

---The controls, as named on the device last used, 250 pixels wide.
---@param x number
---@param y number
function paint.controls(x, y)
  for i, control in ipairs(CONTROLS) do
    local keys, top = ghost.input.label(control[2]), y + (i - 1) * 22
    local lacks = control[3] == "turn_back" and ghost.input.device() == "touch"
    if control[3] and not lacks then keys = keys .. ", " .. ghost.input.label(control[3]) end
    paint.text(control[1], x, top, fonts.small, paint.DIM, "left")
    paint.text(keys, x + 250, top, fonts.small, paint.WHITE, "right")
  end
end

return paint
