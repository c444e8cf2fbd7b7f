-- Turns the mouse, the keyboard and the pad into orders.
local lens = require "view.lens"
local map = require "rules.map"
local orders = require "orders"
local input, ui = ghost.input, ghost.ui

local controls = {}
local DRAG = 8 -- Pixels that the pointer moves before a click becomes a drag.
local PINCH = 40 -- Pixels that two fingers part for one step of zoom.
local last_x, last_y = 0, 0
local travel ---@type number? Pixels since a button went down on the map.
local touches = {} ---@type ghost.Touch[]
local spread ---@type number? Pixels between two fingers.

local function pinch()
  local _, count = input.touches(touches)
  local before = spread
  spread = nil
  if count < 2 then return end
  spread = math.sqrt((touches[1].x - touches[2].x) ^ 2 + (touches[1].y - touches[2].y) ^ 2)
  travel = nil -- The first finger no longer clicks or drags.
  if before then lens.zoom((spread - before) / PINCH) end
end

local function mouse(may_order)
  local dx, dy = input.mouse_x - last_x, input.mouse_y - last_y
  last_x, last_y = input.mouse_x, input.mouse_y
  if ui.has_mouse then return end
  local tile = map.at(orders.realm.tiles, lens.cell_at(last_x, last_y))
  if tile and tile ~= orders.cursor and (dx ~= 0 or dy ~= 0) then orders.point(tile) end

  if input.pressed("mouse:left") or input.pressed("mouse:right") then
    travel = 0
  elseif travel and (input.down("mouse:left") or input.down("mouse:right")) then
    travel = travel + math.abs(dx) + math.abs(dy)
    if travel > DRAG then lens.drag(dx, dy) end
  elseif travel then
    local clicked = travel <= DRAG and may_order
    if clicked and input.released("mouse:right") then orders.select(nil) end
    if clicked and input.released("mouse:left") and tile then orders.choose(tile) end
    travel = nil
  end
end

local function step(less, more)
  return (input.repeated(more) and 1 or 0) - (input.repeated(less) and 1 or 0)
end

local function cursor()
  local dx, dy = step("left", "right"), step("up", "down")
  local tile = map.at(orders.realm.tiles, orders.cursor.x + dx, orders.cursor.y + dy)
  if tile and tile ~= orders.cursor then
    orders.point(tile)
    lens.reveal(tile)
  end
end

---@param may_order boolean False while the player may only look round.
function controls.update(may_order)
  mouse(may_order)
  pinch()
  lens.zoom(step("zoom_out", "zoom_in"))
  if not ui.has_keyboard then cursor() end
  if not may_order or orders.charge or orders.realm.winner then return end
  if input.pressed("end_turn") then
    orders.end_turn()
  elseif input.pressed("next_unit") then
    orders.next_unit()
  elseif input.pressed("next_city") then
    orders.next_city()
  elseif input.pressed("secondary") and not orders.city then
    orders.act()
  elseif input.pressed("primary") and not ui.has_keyboard then
    orders.choose(orders.cursor)
  end
end

return controls
