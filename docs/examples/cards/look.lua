-- The skin, and the widgets that the game draws itself.
local rules = require "rules"

local assets, render = ghost.assets, ghost.render

local look = { CARD_WIDTH = 88, CARD_HEIGHT = 116, GOLD = { 1, 0.8, 0.35 } }

local GOLD, INK, PAPER = look.GOLD, { 0.16, 0.11, 0.08 }, { 0.97, 0.93, 0.83 }
local HOUSES = { { 0.2, 0.4, 0.7 }, { 0.7, 0.22, 0.18 } }
local small, body, large = assets.font("sans", 14), assets.font("sans", 17), assets.font("sans", 36)

-- One nine-slice serves every part, tinted. It is drawn at the window's resolution, to stay sharp.
local plate = render.canvas { width = 32, height = 32, sharp = true }

---@param color number[]
---@param alpha? number
local function use(color, alpha) render.color(color[1], color[2], color[3], alpha) end

local function paint_plate()
  render.target(plate)
  render.clear(0, 0, 0, 0)
  render.color(1, 1, 1)
  render.rect(0, 0, 32, 32, 9)
  render.color(0.62, 0.62, 0.62)
  render.rect(2, 2, 28, 28, 7)
  render.target()
end

---@param color number[]
---@return ghost.UiPart
local function part(color)
  return { image = plate, borders = 10, color = color, padding = 16,
    hover = { color = { 0.85, 0.62, 0.36 } }, focus = { color = { 1, 0.72, 0.28 } } }
end

function look.start()
  paint_plate()
  ghost.events.on("canvas_lost", paint_plate)
  local wood, hollow = part { 0.62, 0.42, 0.26 }, part { 0.24, 0.17, 0.12 }
  ghost.ui.set_theme { font = body, text = PAPER, faint = PAPER, accent = GOLD, skin = {
    window = { image = plate, borders = 10, color = { 0.36, 0.25, 0.17 }, padding = 18 },
    title = { text = GOLD, padding = 18 },
    tooltip = { image = plate, borders = 10, color = INK, font = small },
    checkbox = { color = INK },
    button = wood, chooser = wood, field = hollow, slider = hollow,
  } }
end

function look.draw_felt()
  if plate.pixel_scale ~= ghost.window.pixel_scale then paint_plate() end
  render.clear(0.11, 0.33, 0.24)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param state string
---@param card cards.Card
---@param side? integer
function look.card(x, y, width, height, state, card, side)
  use(state == "vacated" and INK or PAPER, state == "vacated" and 0.25 or 1)
  render.rect(x, y, width, height, 8)
  if state == "hover" or state == "focus" then
    use(GOLD)
    render.rect_outline(x + 2, y + 2, width - 4, height - 4, 4, 7)
  end
  if state == "vacated" then return end
  use(HOUSES[side or 1])
  render.circle(x + width / 2, y + height * 0.4, 27)
  render.text(card.name, x + width / 2, y + height * 0.88 - 12, small, nil, "center")
  use(PAPER)
  render.text(card.power, x + width / 2, y + height * 0.4 - 21, large, nil, "center")
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param state string
---@param sides cards.Sides
function look.hill(x, y, width, height, state, sides)
  local lit = state == "focus" or (state == "hover" and ghost.ui.dragged)
  use(lit and GOLD or INK, 0.3)
  render.rect(x, y, width, height, 14)
  for side, cards in ipairs(sides) do
    for place, card in ipairs(cards) do
      local top = side == 1 and y + height - 110 or y + 10
      look.card(x + width / 2 + (place - 2) * 92 + 4, top, 84, 100, "normal", card, side)
    end
  end
  local ours, theirs = rules.power(sides[1]), rules.power(sides[2])
  use(ours > theirs and GOLD or PAPER, ours < theirs and 0.5 or 1)
  render.text(ours .. " : " .. theirs, x + width / 2, y + height / 2 - 21, large, nil, "center")
end

---@param text string
function look.banner(text)
  local width, top = ghost.window.width, ghost.window.height - 172
  use(INK, 0.92)
  render.rect(0, top, width, 62)
  use(GOLD)
  render.text(text, width / 2, top + 10, large, nil, "center")
end

return look
