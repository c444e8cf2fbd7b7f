-- A stack of menus for keys, pad and mouse. The top one takes the input and is drawn.
local ui = require "ui"

local input, render = ghost.input, ghost.render

local menu = {}

local ROW = 32 -- Pixels.
local OPEN_SECONDS = 0.2

---@class sinball.MenuItem
---@field label string
---@field value? fun(): string Shown on the right.
---@field choose? fun()
---@field adjust? fun(step: integer) For left, -1, and right, 1.

---@class sinball.Menu
---@field items sinball.MenuItem[]
---@field title? string Without one it has no panel.
---@field note? string
---@field top? number Of the first item. By default the menu is centred.
---@field back? fun() By default, going back closes it.
---@field widgets? fun(): boolean Makes a `ghost.ui` window in its place, until it gives false.
---@field selected? integer
---@field marker? number The highlight, which slides to `selected`.
---@field age? number

local stack = {} ---@type sinball.Menu[]
local mouse_x, mouse_y = 0.0, 0.0

---@return sinball.Menu?
function menu.current() return stack[#stack] end

---@param new sinball.Menu
function menu.open(new)
  new.selected = new.selected or 1
  new.marker, new.age = new.selected, 0
  stack[#stack + 1] = new
end

function menu.close() stack[#stack] = nil end

function menu.close_all()
  while #stack > 0 do menu.close() end
end

---@param self sinball.Menu
---@return number left, number top, number width The place of the items.
local function layout(self)
  local width = self.title and 380 or 240
  local top = self.top or (ui.HEIGHT - #self.items * ROW) / 2 + (self.note and 46 or 28)
  return (ui.WIDTH - width) / 2, top, width
end

---@param self sinball.Menu
---@return integer? index
local function under_mouse(self)
  local left, top, width = layout(self)
  local index = math.floor((input.mouse_y - top) / ROW) + 1
  if self.items[index] and input.mouse_x > left and input.mouse_x < left + width then
    return index
  end
end

---@param less string
---@param more string
---@return integer step -1, 0 or 1, repeating while an action is held.
function menu.step(less, more)
  return (input.repeated(more) and 1 or 0) - (input.repeated(less) and 1 or 0)
end

---@param self sinball.Menu
local function move_selection(self)
  local index = (self.selected - 1 + menu.step("menu_up", "menu_down")) % #self.items + 1
  if input.mouse_x ~= mouse_x or input.mouse_y ~= mouse_y or input.pressed("mouse:left") then
    index = self.age > OPEN_SECONDS and under_mouse(self) or index
  end
  mouse_x, mouse_y = input.mouse_x, input.mouse_y
  if index ~= self.selected then ui.sound("move") end
  self.selected = index
end

---@param dt number
function menu.update(dt)
  local self = stack[#stack]
  if self.widgets then
    if not self.widgets() then menu.close() end
    return
  end
  self.age = self.age + dt
  self.marker = self.marker + (self.selected - self.marker) * math.min(1, 24 * dt)
  if math.abs(self.selected - self.marker) < 0.01 then self.marker = self.selected end
  move_selection(self)

  local item, step = self.items[self.selected], menu.step("menu_left", "menu_right")
  local clicked = input.pressed("mouse:left") and under_mouse(self) == self.selected
  if clicked and not item.choose then
    local left, _, width = layout(self)
    step = input.mouse_x < left + width - 76 and -1 or 1
  end
  if item.choose and (clicked or input.pressed("enter")) then
    ui.sound("choose")
    item.choose()
  elseif item.adjust and step ~= 0 then
    item.adjust(step)
    ui.sound("move")
  elseif input.pressed("back") then
    (self.back or menu.close)()
  end
end

function menu.draw()
  local self = stack[#stack]
  if not self or self.widgets then return end
  local left, top, width = layout(self)
  local shown = ui.ease(self.age / OPEN_SECONDS)
  top = top + 16 * (1 - shown)
  if self.title then
    local head = self.note and 112 or 84
    ui.shade(0.45)
    ui.panel(left - 24, top - head, width + 48, #self.items * ROW + head + 20)
    ui.title(self.title, top - head + 18, ui.heading)
    if self.note then ui.text(self.note, ui.WIDTH / 2, top - 40, ui.body, ui.WATER, "center") end
  end

  ui.color(ui.BLOOD, 0.85 + 0.15 * math.sin(ui.clock() * 5))
  render.rect(left, top + (self.marker - 1) * ROW, width, ROW, 8)
  local has_values = false
  for _, item in ipairs(self.items) do has_values = has_values or item.value ~= nil end
  for i, item in ipairs(self.items) do
    local y, color = top + (i - 1) * ROW, i == self.selected and ui.BONE or ui.ASH
    if has_values then
      ui.text(item.label, left + 16, y + 4, ui.bold, color)
      local value = item.value and item.value() or ""
      ui.text(value, left + width - 16, y + 5, ui.body, ui.GOLD, "right")
    else
      ui.text(item.label, ui.WIDTH / 2, y + 4, ui.bold, color, "center")
    end
  end
end

return menu
