-- What the player has selected, and the orders that can be given. The mouse, the keys and the
-- buttons all end up here.
local cities = require "rules.cities"
local combat = require "rules.combat"
local effects = require "view.effects"
local houses = require "rules.houses"
local lens = require "view.lens"
local map = require "rules.map"
local rival = require "rules.rival"
local turns = require "rules.turns"
local units = require "rules.units"

---@class dynasty.Orders
---@field realm dynasty.Realm
---@field house dynasty.House The player's.
---@field cursor dynasty.Tile
---@field unit? dynasty.Unit The one that is selected.
---@field city? dynasty.City The one whose window is open.
---@field reach dynasty.Tile[] Where the unit can go,
---@field targets table<dynasty.Tile, dynasty.Tile> what it can attack and from where,
---@field route dynasty.Tile[] its way to the cursor,
---@field site? dynasty.Tile and where it might found a city.
---@field charge? dynasty.Tile What it attacks when it has closed in.
local orders = { CITY_WINDOW = 410 } -- Its width.

local function targets_of(unit, reach)
  local found = {}
  for _, tile in ipairs(map.around(orders.realm.tiles, unit.tile, unit.moves + 2)) do
    found[tile] = combat.approach(unit, reach, tile)
  end
  return found
end

---@param tile dynasty.Tile
function orders.point(tile)
  local unit, goal = orders.unit, orders.targets[tile] or tile
  orders.cursor = tile
  orders.route = unit and unit.moves > 0 and units.route(orders.realm, unit, goal) or {}
end

---@param unit? dynasty.Unit
function orders.select(unit)
  local realm = orders.realm
  orders.unit, orders.city, orders.charge = unit, nil, nil
  orders.reach = unit and units.reach(realm, unit) or {}
  orders.targets = unit and targets_of(unit, orders.reach) or {}
  orders.site = unit and unit.kind == "settler" and rival.city_site(realm, unit.house, unit.tile)
    or nil
  orders.point(orders.cursor)
end

---@param realm dynasty.Realm
function orders.begin(realm)
  orders.realm, orders.house = realm, realm.houses[houses.PLAYER]
  orders.cursor = orders.house.cities[1].tile
  orders.select(nil)
end

---@param unit dynasty.Unit
---@return boolean waiting It has something left to do in this turn.
function orders.awaits(unit)
  if not unit.ready or unit.done or unit.guarding or unit.goal then return false end
  if unit.moves > 0 and #units.reach(orders.realm, unit) > 1 then return true end
  if unit.kind == "settler" then
    return not cities.site_problem(orders.realm, unit.house, unit.tile)
  end
  return next(targets_of(unit, { unit.tile })) ~= nil
end

---@return any? item The first that suits, going round the list from after `current`.
local function following(list, current, suits)
  local start = 0
  for i, item in ipairs(list) do start = item == current and i or start end
  for step = 0, #list - 1 do
    local item = list[(start + step) % #list + 1]
    if suits(item) then return item end
  end
end

local function open_city(city)
  orders.city = city
  orders.point(city.tile)
  lens.reveal(city.tile, orders.CITY_WINDOW)
end

function orders.next_unit()
  orders.select(following(orders.house.units, orders.unit, orders.awaits))
  if not orders.unit then return end
  orders.point(orders.unit.tile)
  lens.reveal(orders.unit.tile)
end

function orders.next_city()
  open_city(following(orders.house.cities, orders.city, function() return true end))
end

---Stays with the unit for as long as it has something to do.
local function carry_on(unit)
  if unit.tile.unit == unit and orders.awaits(unit) then return orders.select(unit) end
  orders.select(nil)
  effects.afterwards(function()
    local idle = not (orders.unit or orders.city or orders.realm.winner)
    if idle and orders.realm.active == orders.house then orders.next_unit() end
  end)
end

---@param tile dynasty.Tile
function orders.send(tile)
  local unit, from = assert(orders.unit), orders.targets[tile]
  if from and from ~= unit.tile then
    units.march(orders.realm, unit, from)
    orders.select(unit)
    orders.charge = tile
    return
  end
  if from then
    combat.attack(orders.realm, unit, tile)
  elseif not units.march(orders.realm, unit, tile) and not unit.goal then
    return orders.select(nil)
  end
  carry_on(unit)
end

---Finishes an attack that began with a walk.
function orders.strike()
  local unit = assert(orders.unit)
  combat.attack(orders.realm, unit, orders.charge)
  carry_on(unit)
end

---Does what a click on a tile means.
---@param tile dynasty.Tile
function orders.choose(tile)
  local own = tile.city or tile.unit
  if own and own.house == orders.house then
    effects.sound("select")
    if tile.city then
      open_city(tile.city)
    else
      orders.select(tile.unit ~= orders.unit and tile.unit or nil)
    end
  elseif orders.city then
    orders.city = nil
  elseif orders.unit then
    orders.send(tile)
  end
end

---A settler founds its city. Any other unit stands guard until a foe comes near.
function orders.act()
  local unit = orders.unit
  if not unit then return end
  if unit.kind ~= "settler" then
    unit.guarding, unit.goal = true, nil
  elseif not cities.settle(orders.realm, unit) then
    return
  end
  carry_on(unit)
end

function orders.end_turn()
  orders.select(nil)
  turns.finish(orders.realm)
end

return orders
