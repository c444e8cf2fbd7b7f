-- The computer player. It plays by the same rules and under the same fog as a person, and can play
-- either house. Each choice scores the options and takes the best.
local cities = require "rules.cities"
local combat = require "rules.combat"
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"
local turns = require "rules.turns"
local units = require "rules.units"

local rival = {}
local best, distance = map.best, map.distance
local HOST = 5 -- Soldiers that it gathers before it marches.

local function count(house, wanted)
  local total = 0
  for _, unit in ipairs(house.units) do
    if unit.kind == wanted or not wanted and data.goods[unit.kind].upkeep then total = total + 1 end
  end
  return total
end

---The best explored place for a city, without too long a walk. The player is shown it as a hint.
---@param realm dynasty.Realm
---@return dynasty.Tile?
function rival.city_site(realm, house, from)
  local grid = map.grid(realm.tiles, function(tile)
    return tile.seen[house.id] and data.terrain[tile.terrain].cost
  end)
  local cell = best(ghost.path.reach(grid, from.x, from.y, 14), function(step)
    local tile = assert(map.at(realm.tiles, step.x, step.y))
    if cities.site_problem(realm, house, tile) then return false end
    local food, gold = cities.harvest(realm, tile)
    return food + gold * 1.4 - step.cost * 0.8
  end)
  return cell and map.at(realm.tiles, cell.x, cell.y)
end

local function settle(realm, unit)
  local site = rival.city_site(realm, unit.house, unit.tile)
  if site then units.march(realm, unit, site) end
  if unit.tile == site then cities.settle(realm, unit) end
end

local function explore(realm, unit)
  local id = unit.house.id
  local grid = map.grid(realm.tiles, function(tile)
    return not tile.seen[id] or data.terrain[tile.terrain].cost and not tile.unit and not tile.city
  end)
  local cell = best(ghost.path.reach(grid, unit.tile.x, unit.tile.y), function(step)
    local tile = assert(map.at(realm.tiles, step.x, step.y))
    if tile.seen[id] then return tile.ruins and 5 - step.cost end
    return -step.cost - math.abs(step.y - map.HEIGHT // 2) / 3
  end)
  if cell then units.march(realm, unit, map.at(realm.tiles, cell.x, cell.y)) end
end

---@return dynasty.Tile? target, dynasty.Tile? from
local function best_attack(realm, unit)
  local reach = units.reach(realm, unit)
  local tile, score = best(map.around(realm.tiles, unit.tile, unit.moves + 2), function(tile)
    local foe = combat.approach(unit, reach, tile) and units.foe_on(unit.house, tile)
    if not foe then return false end
    local dealt, taken = combat.forecast(realm, unit, foe)
    if taken == unit.health or dealt == 0 then return false end
    if dealt == foe.health then return tile.city and 100 or 10 + dealt end
    if tile.city and not rival.at_war(realm, unit.house) then return false end
    return dealt - taken * (tile.city and 0.6 or 0.9)
  end)
  if tile and score > 0 then return tile, combat.approach(unit, reach, tile) end
end

---@return boolean ready The time has come, and the house has the soldiers.
function rival.at_war(realm, house)
  return realm.turn >= data.levels[realm.level].war and count(house) >= HOST
end

local function nearest(list, from, suits)
  local city = best(list, function(city) return suits(city) and -distance(city.tile, from) end)
  return city and city.tile
end

local function campaign(realm, unit)
  local house = unit.house
  local target = nearest(houses.foe(realm, house).cities, house.cities[1].tile, function(city)
    return city.tile.seen[house.id]
  end)
  local alarm = nearest(house.cities, unit.tile, function(city)
    return distance(city.tile, unit.tile) <= 7 and units.threatened(realm, house, city.tile, 3)
  end)
  if unit.health <= 4 then
    if units.at_home(unit) or not units.threatened(realm, house, unit.tile, 3) then return end
    return units.march(realm, unit, nearest(house.cities, unit.tile, function() return true end))
  end
  if not (alarm or target) then return explore(realm, unit) end
  local front = target and nearest(house.cities, target, function() return true end)
  local goal = alarm or rival.at_war(realm, house) and target or front
  local keep_off = goal == target and data.goods[unit.kind].range or 0
  if distance(unit.tile, goal) > keep_off then units.march(realm, unit, goal) end
end

---An attack takes two calls, one to close in and one to strike, so that each can be watched.
local function command(realm, unit)
  local target, from = best_attack(realm, unit)
  if target and from ~= unit.tile and units.march(realm, unit, from) then
    unit.moves = 0
    return
  end
  if target then
    combat.attack(realm, unit, target)
  elseif unit.kind == "settler" then
    settle(realm, unit)
  else
    (unit.kind == "scout" and explore or campaign)(realm, unit)
  end
  unit.done, unit.goal = true, nil
end

---How much the house wants each good in a city.
local function wishes(realm, city)
  local house, left = city.house, data.LAST_TURN - realm.turn
  local danger = units.threatened(realm, house, city.tile, 3)
  local army = math.min(2 + realm.turn // 4 + house.gold // 60, 12) - count(house)
  local urge = danger and army > -3 and 9 or army > 0 and 3 + army or -9
  local room = left > 12 and count(house, "settler") == 0 and not danger
    and rival.city_site(realm, house, city.tile)
  return {
    settler = room and 10 - #house.cities,
    spearman = urge - count(house, "spearman") * 0.5,
    archer = urge - count(house, "archer") * 0.6,
    rider = urge - count(house, "rider") * 0.6,
    catapult = not danger and urge + 0.5 - count(house, "catapult"),
    granary = left > 20 and 3,
    market = left > 10 and 5,
    walls = danger and 8 or city.capital and 2,
    temple = left < 20 and 6 or 4,
    wonder = left > 5 and not danger and house.gold > 80 and 7,
    festival = left < 5 and 7 or house.gold > 150 and 1,
  }
end

---Buys what it wants most, or saves up for it.
local function shop(realm, house)
  local options = {}
  for _, city in ipairs(house.cities) do
    for kind, wish in pairs(city.bought and {} or wishes(realm, city)) do
      local problem = cities.buy_problem(realm, city, kind)
      if wish and wish > 0 and (not problem or problem == "Not enough gold") then
        table.insert(options, { city = city, kind = kind, wish = wish })
      end
    end
  end
  local choice = best(options, function(option) return option.wish end)
  return choice and cities.buy(realm, choice.city, choice.kind)
end

---Does one thing for the active house. The last is to end its turn.
---@param realm dynasty.Realm
function rival.step(realm)
  local house = realm.active
  if house.heirs then return houses.crown(realm, house, house.heirs[1]) end
  local unit = best(house.units, function(unit) -- Those that shoot go first.
    return unit.ready and not unit.done and (data.goods[unit.kind].range or 1)
  end)
  if unit then return command(realm, unit) end
  if not shop(realm, house) then turns.finish(realm) end
end

return rival
