-- Fighting. There are no dice: what `forecast` says is what happens.
local cities = require "rules.cities"
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"
local units = require "rules.units"

local combat = {}
local FLANKING = 0.15 -- For each other friend next to the target.

local function range_of(unit) return data.goods[unit.kind].range or 1 end

---What holds in attack and defence alike: wounds, experience, and the kind of foe.
local function form(unit, foe)
  local against = data.goods[unit.kind].against
  local veteran = unit.victories >= data.VETERAN and 1.25 or 1
  return (0.5 + 0.5 * unit.health / data.HEALTH) * veteran * (against and against[foe.kind] or 1)
end

local function attack_strength(realm, unit, target)
  local legacy, bonus = unit.house.legacy, 1
  for _, tile in ipairs(map.around(realm.tiles, target.tile, 1)) do
    local friend = tile.unit and tile.unit ~= unit and tile.unit.house == unit.house
    if friend then bonus = bonus + FLANKING end
  end
  if legacy.bold then bonus = bonus + 0.2 end
  if legacy.hunter and range_of(unit) > 1 then bonus = bonus + 0.35 end
  return data.goods[unit.kind].attack * form(unit, target) * bonus
end

local function defence_strength(target, attacker)
  local bonus = target.house.legacy.steadfast and 1.25 or 1
  if target.kind == "city" then
    local garrison = target.tile.unit and data.goods[target.tile.unit.kind].defence / 3 or 0
    return (3.5 + target.size / 4 + garrison + (target.has.walls and 3 or 0)) * bonus
  end
  bonus = bonus + (data.terrain[target.tile.terrain].cover or 0)
  return data.goods[target.kind].defence * form(target, attacker) * bonus
end

---@param unit dynasty.Unit
---@param target dynasty.Unit|dynasty.City
---@return integer dealt, integer taken
function combat.forecast(realm, unit, target)
  local odds = attack_strength(realm, unit, target) / defence_strength(target, unit)
  local ranged = range_of(unit) > 1
  local spared = ranged and target.kind == "city" and 1 or 0 -- Only a charge takes a city.
  local dealt = math.min(math.max(1, math.floor(4 * odds + 0.5)), target.health - spared)
  if ranged or dealt == target.health then return dealt, 0 end
  return dealt, math.min(math.floor(2.4 / odds + 0.5), unit.health)
end

---@param unit dynasty.Unit
---@param reach dynasty.Tile[] From `units.reach`.
---@param tile dynasty.Tile
---@return dynasty.Tile? from The best place from which it can attack the tile in this turn.
function combat.approach(unit, reach, tile)
  local armed = unit.ready and data.goods[unit.kind].attack
  if not (armed and units.foe_on(unit.house, tile)) then return nil end
  return (map.best(reach, function(from)
    local distance = map.distance(from, tile)
    local cover = from.city and 0.8 or data.terrain[from.terrain].cover or 0
    return distance <= range_of(unit) and (from == unit.tile and 2 or distance + cover)
  end))
end

local function reward(house, glory)
  house.glory = house.glory + glory * (house.legacy.conqueror and 2 or 1)
  if house.legacy.conqueror then house.gold = house.gold + 8 end
end

local function slay(realm, unit, victor)
  units.remove(unit)
  reward(victor.house, data.GLORY.kill)
  if victor.victories then victor.victories = victor.victories + 1 end
  houses.report(realm, "fell", unit.house, unit.tile, unit)
end

local function capture(realm, city, unit)
  if city.tile.unit then slay(realm, city.tile.unit, unit) end
  houses.remove(city.house.cities, city)
  table.insert(unit.house.cities, city)
  city.house, city.size, city.food = unit.house, math.max(1, city.size - 1), 0
  city.health, city.bought, city.has.walls = cities.full_health(city) // 2, true, nil
  reward(unit.house, data.GLORY.capture)
  units.place(realm, unit, { unit.tile, city.tile })
  houses.report(realm, "captured", unit.house, city.tile)
  if city.capital then realm.winner, realm.won_by = unit.house, "conquest" end
end

---@param realm dynasty.Realm
---@param unit dynasty.Unit
---@param tile dynasty.Tile
---@return boolean attacked False if there is nothing in range there.
function combat.attack(realm, unit, tile)
  local target = units.foe_on(unit.house, tile)
  if not (target and combat.approach(unit, { unit.tile }, tile)) then return false end
  local dealt, taken = combat.forecast(realm, unit, target)
  target.health, unit.health = target.health - dealt, unit.health - taken
  unit.moves, unit.ready, unit.rested, unit.goal, unit.guarding = 0, false, false, nil, nil
  houses.report(realm, "attacked", unit.house, tile,
    { unit = unit, from = unit.tile, dealt = dealt, taken = taken, ranged = range_of(unit) > 1 })
  if tile.city then tile.city.besieged = true end
  if unit.health == 0 then slay(realm, unit, target) end
  if target.health == 0 then (tile.city and capture or slay)(realm, target, unit) end
  houses.look(realm, unit.house) -- The other house sees what it saw until its own turn.
  return true
end

return combat
