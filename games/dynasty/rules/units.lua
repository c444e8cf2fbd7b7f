-- Units, and how they move. In a turn each may use its moves, and then attack once.
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"

local units = {}

---@class dynasty.Unit
---@field kind string
---@field house dynasty.House
---@field tile dynasty.Tile
---@field health integer
---@field moves integer Left in this turn.
---@field victories integer
---@field ready boolean It has not attacked in this turn.
---@field rested? boolean It has neither moved nor attacked.
---@field done? boolean It wants no more orders in this turn.
---@field guarding? boolean Nor in later ones, until a foe comes near.
---@field goal? dynasty.Tile Where it is marching to.

---@param house dynasty.House
---@param tile dynasty.Tile
---@return dynasty.Unit unit It can act from the next turn on.
function units.add(house, kind, tile)
  tile.unit = { kind = kind, house = house, tile = tile, health = data.HEALTH, moves = 0,
    victories = 0, ready = false }
  table.insert(house.units, tile.unit)
  return tile.unit
end

---@param unit dynasty.Unit
function units.remove(unit)
  unit.tile.unit = nil
  houses.remove(unit.house.units, unit)
end

---@param unit dynasty.Unit
function units.at_home(unit) return unit.tile.owner and unit.tile.owner.house == unit.house end

---@param unit dynasty.Unit
function units.begin_turn(unit)
  local legacy = unit.house.legacy
  if unit.rested or legacy.healer then
    unit.health = math.min(data.HEALTH, unit.health + (units.at_home(unit) and 4 or 2))
  end
  unit.moves = data.goods[unit.kind].moves + (legacy.swift and 1 or 0)
  unit.ready, unit.rested, unit.done = true, true, nil
end

---@return dynasty.Unit|dynasty.City|nil foe What the house can see to attack on a tile.
function units.foe_on(house, tile)
  local other = tile.seen[house.id] and tile.city or tile.watched[house.id] and tile.unit
  return other and other.house ~= house and other or nil
end

---@return integer? moves To enter a tile. There are roads within the house's own borders.
local function true_cost(unit, tile)
  local cost, other = data.terrain[tile.terrain].cost, tile.city or tile.unit
  if not cost or other and other.house ~= unit.house then return nil end
  return (unit.kind == "scout" or tile.owner and tile.owner.house == unit.house) and 1 or cost
end

---The map as the unit's house knows it, so that a route gives nothing away.
local function known_grid(realm, unit, goal)
  local id = unit.house.id
  return map.grid(realm.tiles, function(tile)
    if not tile.seen[id] then return 2 end
    local foe = units.foe_on(unit.house, tile)
    if foe and tile ~= goal then return nil end
    return true_cost(unit, tile) or data.terrain[tile.terrain].cost
  end)
end

---@param realm dynasty.Realm
---@param unit dynasty.Unit
---@return dynasty.Tile[] tiles Where it can stop in this turn: its own tile first.
function units.reach(realm, unit)
  local found = {}
  local cells = ghost.path.reach(known_grid(realm, unit), unit.tile.x, unit.tile.y, unit.moves)
  for _, tile in ipairs(map.tiles_of(realm.tiles, cells)) do
    local free = tile == unit.tile or not (tile.unit and tile.watched[unit.house.id])
    if free and tile.seen[unit.house.id] then found[#found + 1] = tile end
  end
  return found
end

---@param realm dynasty.Realm
---@param unit dynasty.Unit
---@return dynasty.Tile[] tiles Empty if no way is known.
function units.route(realm, unit, goal)
  local from = unit.tile
  local steps = ghost.path.find(known_grid(realm, unit, goal), from.x, from.y, goal.x, goal.y)
  return map.tiles_of(realm.tiles, steps or {})
end

local function search_ruins(realm, unit)
  local house, tile = unit.house, unit.tile
  local find = ghost.random.pick(realm.stream, { "gold", "gold", "glory", "map" })
  tile.ruins = nil
  if find == "gold" then
    house.gold = house.gold + 15
  elseif find == "glory" then
    house.glory = house.glory + data.GLORY.ruins
  else
    for _, near in ipairs(map.around(realm.tiles, tile, 6)) do near.seen[house.id] = true end
  end
  houses.report(realm, "ruins", house, tile, find)
end

---Puts a unit at the end of a walk.
---@param realm dynasty.Realm
---@param unit dynasty.Unit
---@param walk dynasty.Tile[] Starts with its own tile.
function units.place(realm, unit, walk)
  local to = walk[#walk]
  unit.tile.unit, to.unit = nil, unit
  unit.tile, unit.rested, unit.guarding = to, false, nil
  houses.report(realm, "moved", unit.house, to, { unit = unit, walk = walk })
  if to.ruins then search_ruins(realm, unit) end
  houses.look(realm, unit.house)
end

---Walks towards a tile for as far as the unit's moves last. It may pass friends, but not stop on
---one. What is left of the way is kept as its `goal`.
---@param realm dynasty.Realm
---@param unit dynasty.Unit
---@return boolean moved
function units.march(realm, unit, goal)
  local route = units.route(realm, unit, goal)
  local left, steps = unit.moves, 0
  for i, tile in ipairs(route) do
    left = left - (true_cost(unit, tile) or math.huge)
    if left < 0 then break end
    if not tile.unit then steps, unit.moves = i, left end
  end
  unit.goal = steps < #route and goal or nil
  if steps > 0 then units.place(realm, unit, { unit.tile, table.unpack(route, 1, steps) }) end
  return steps > 0
end

---@param realm dynasty.Realm
---@return boolean danger A foe's unit is in sight within `radius` of the tile.
function units.threatened(realm, house, tile, radius)
  for _, foe in ipairs(houses.foe(realm, house).units) do
    local near = foe.tile.watched[house.id] and map.distance(foe.tile, tile) <= radius
    if near and data.goods[foe.kind].upkeep then return true end
  end
  return false
end

return units
