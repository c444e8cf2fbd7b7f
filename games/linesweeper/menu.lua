local content = require "content"
local paint = require "paint"

local input, render = ghost.input, ghost.render

local PITCH = 36 -- Pixels from one item to the next.

---@class MenuItem
---@field label string|fun(): string
---@field choose? function Called on `enter`.
---@field adjust? fun(direction: integer) Called on `left` and `right`.

---A column of choices, for keys or a pad.
---@class Menu
---@overload fun(items: MenuItem[]): Menu
local Menu = ghost.class("Menu")

---1, -1 or 0, as one of two opposite actions is pressed or repeats. It clicks if so.
---@param back string
---@param forward string
function Menu.step(back, forward)
  local step = (input.repeated(forward) and 1 or 0) - (input.repeated(back) and 1 or 0)
  if step ~= 0 then ghost.audio.play(content.sounds.tick, { volume = 2 }) end
  return step
end

---@param items MenuItem[]
function Menu:init(items)
  self.items, self.place, self.marker = items, 1, 1
end

function Menu:update()
  local step = Menu.step("up", "down")
  if step ~= 0 then
    self.place = (self.place - 1 + step) % #self.items + 1
    ghost.tween.to(self, 0.15, { marker = self.place }, { unscaled = true })
  end
  local item = self.items[self.place]
  local change = item.adjust and Menu.step("left", "right") or 0
  if change ~= 0 then item.adjust(change) end
  if item.choose and input.pressed("enter") then
    ghost.audio.play(content.sounds.swap)
    item.choose()
  end
end

---@param y number
function Menu:draw(y)
  local top = y + (self.marker - 1) * PITCH - 5
  paint.color(paint.MINT, 0.16)
  render.rect(275, top, 250, 32, 16)
  paint.color(paint.MINT, 0.8)
  render.rect_outline(275, top, 250, 32, 1.5, 16)
  for i, item in ipairs(self.items) do
    local label = item.label
    if type(label) == "function" then label = label() end
    local color = i == self.place and paint.WHITE or paint.DIM
    paint.text(label, 400, y + (i - 1) * PITCH, content.fonts.body, color)
  end
end

return Menu
