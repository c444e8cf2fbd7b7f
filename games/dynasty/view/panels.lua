-- The windows beside the map: the selected unit, a city's shop, and the end of the turn.
local art = require "view.art"
local cities = require "rules.cities"
local data = require "rules.data"
local orders = require "orders"
local words = require "view.words"
local input, ui = ghost.input, ghost.ui
local T = ghost.locale.text

local panels = {}
local UNIT = { x = 12, y = 502, width = 266, height = 126, frame = "plain", fixed = true }
local TURN = { x = 812, y = 546, width = 200, height = 82, frame = "plain", fixed = true }
local CITY = { x = 12, y = 58, width = orders.CITY_WINDOW, fixed = true, closable = true,
  focus = true }
local shelf = data.UNITS

---A button that names the key, or the pad's button, that does the same.
---@param lit? boolean It is what the player should do next.
local function button(text, action, lit)
  local key = input.device() == "touch" and "" or (" (%s)"):format(input.label(action))
  local label = ("%s%s##%s"):format(text, key, action)
  if lit then return ui.tab(label, true) end
  return ui.button(label)
end

---@param unit dynasty.Unit
local function unit_panel(unit)
  local good = data.goods[unit.kind]
  local settler = unit.kind == "settler"
  local problem = settler
    and words.problem(cities.site_problem(orders.realm, unit.house, unit.tile))
  ui.window("unit", UNIT)
  ui.row(0, 90)
  local name = T(good.name)
  ui.label(unit.victories >= data.VETERAN and T("Veteran {unit}", { unit = name }) or name, "left",
    art.GOLD)
  ui.label(T("{count} move", { count = unit.moves }), "right")
  ui.label(problem or T(good.about), "start", problem and art.BAD or art.FAINT)
  ui.label(T("Attack {attack}   Defence {defence}   ♥ {health}",
    { attack = good.attack or 0, defence = good.defence, health = unit.health }))
  ui.row(0, 88)
  ui.set_enabled(not problem)
  if button(settler and T "Found city" or T "Guard", "secondary", unit.tile == orders.site) then
    orders.act()
  end
  ui.set_enabled(true)
  if button(T "Next", "next_unit") then orders.next_unit() end
  ui.end_window()
end

local function offer(city, kind)
  local good, problem, details = data.goods[kind], cities.buy_problem(orders.realm, city, kind)
  local lasting = problem and problem ~= "Not enough gold" and problem ~= "One purchase a turn"
  ui.row(132, 0)
  ui.set_enabled(not problem)
  if ui.button(("%s  %d##%s"):format(T(good.name), cities.price(city.house, kind), kind)) then
    cities.buy(orders.realm, city, kind)
    orders.select(orders.unit)
  end
  ui.set_enabled(true)
  ui.label(lasting and words.problem(problem, details) or T(good.about), "start",
    problem and art.FAINT or art.PAPER)
end

---@param city dynasty.City
local function city_panel(city)
  local food, gold, glory = cities.yield(orders.realm, city)
  local needed, visitor, garrison = cities.food_to_grow(city), orders.unit, city.tile.unit
  local title = T("{city}, size {size}", { city = words.city(city.name), size = city.size })
  if not ui.window(title .. "##city", CITY) then orders.city = nil end
  ui.label(T("Each turn: {gold} gold, {glory} glory, {food} food",
    { gold = gold, glory = glory, food = food }))
  local wait = math.max(1, math.ceil((needed - city.food) / food))
  local grown = city.size == data.LARGEST_CITY
  ui.progress(grown and 1 or math.min(1, city.food / needed), grown and T "Fully grown"
    or T("Grows next turn", { count = wait }))
  ui.row(132, 132, 0)
  if ui.tab(T "Units", shelf == data.UNITS) then shelf = data.UNITS end
  if ui.tab(T "Works", shelf == data.WORKS) then shelf = data.WORKS end
  ui.label(T("{gold} gold", { gold = city.house.gold }), "right", art.GOLD)
  for _, kind in ipairs(shelf) do offer(city, kind) end
  ui.label(city.bought and T "This city has made its purchase for the turn."
    or T "Soldiers cost 1 gold a turn; riders and catapults, 2.", "start", art.FAINT)
  ui.row(0, 0)
  if garrison then
    local name = T(data.goods[garrison.kind].name)
    if ui.button(T("Select {unit}", { unit = name })) then orders.select(garrison) end
  elseif visitor and visitor.moves > 0 then
    local name = T(data.goods[visitor.kind].name)
    if ui.button(T("Send in {unit}", { unit = name })) then orders.send(city.tile) end
  else
    ui.space()
  end
  if button(T "Next city", "next_city") and orders.city then orders.next_city() end
  ui.end_window()
end

---@param may_order boolean
function panels.update(may_order)
  if may_order and orders.city then
    city_panel(orders.city)
  elseif may_order and orders.unit then
    unit_panel(orders.unit)
  end
  local ours = orders.realm.active == orders.house
  ui.window("turn", TURN)
  ui.set_enabled(may_order and ours and not orders.charge and not orders.realm.winner)
  if button(T "Cities", "next_city") then orders.next_city() end
  if not ours then
    ui.button(T "Vask is moving…")
  elseif button(T "End turn", "end_turn", not (orders.unit or orders.city)) then
    orders.end_turn()
  end
  ui.end_window()
end

return panels
