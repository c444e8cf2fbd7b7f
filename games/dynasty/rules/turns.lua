-- A whole game, from its first turn to its last.
local cities = require "rules.cities"
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"
local units = require "rules.units"

local turns = {}

---All the state of a game. It is plain tables, so `ghost.save` stores it as it is, cycles and all.
---@class dynasty.Realm
---@field level integer
---@field turn integer
---@field stream ghost.RandomStream
---@field tiles dynasty.Tile[]
---@field houses dynasty.House[]
---@field active dynasty.House Whose turn it is.
---@field news dynasty.News[]
---@field told table<string, boolean> What has been said already, and is said only once.
---@field wonder? boolean It has been built.
---@field winner? dynasty.House
---@field won_by? "conquest"|"glory"

---@param seed integer
---@param level integer A place in `data.levels`.
---@return dynasty.Realm
function turns.new_realm(seed, level)
  local stream = ghost.random.stream(seed)
  local tiles, homes = map.generate(stream)
  local both = { houses.new(houses.PLAYER), houses.new(houses.RIVAL) }
  local realm = { level = level, turn = 1, stream = stream, tiles = tiles, houses = both,
    active = both[1], news = {}, told = {} }
  for id, house in ipairs(both) do
    local near = map.around(tiles, homes[id], 1)
    units.begin_turn(units.add(house, "scout", near[id == 1 and 2 or 5]))
    units.begin_turn(units.add(house, "settler", near[id == 1 and 3 or 4]))
    units.begin_turn(units.add(house, "spearman", near[id == 1 and 7 or 6]))
    cities.found(realm, house, homes[id])
  end
  realm.news = {}
  return realm
end

---@param realm dynasty.Realm
---@param house dynasty.House
---@return integer gold, integer glory What the next turn will bring.
function turns.income(realm, house)
  local gold, glory = 0, 0
  for _, city in ipairs(house.cities) do
    local _, city_gold, city_glory = cities.yield(realm, city)
    gold, glory = gold + city_gold, glory + city_glory
  end
  if house.id == houses.RIVAL then gold = math.floor(gold * data.levels[realm.level].income) end
  for _, unit in ipairs(house.legacy.beloved and {} or house.units) do
    gold = gold - (data.goods[unit.kind].upkeep or 0)
  end
  return math.max(gold, 1), glory
end

local function begin_turn(realm, house)
  local gold, glory = turns.income(realm, house)
  house.gold, house.glory = house.gold + gold, house.glory + glory
  for _, city in ipairs(house.cities) do cities.begin_turn(realm, city) end
  houses.look(realm, house)
  for _, unit in ipairs(house.units) do
    units.begin_turn(unit)
    if units.threatened(realm, house, unit.tile, 3) then unit.guarding, unit.goal = nil, nil end
  end
  for _, unit in ipairs(house.units) do
    if unit.goal and not units.march(realm, unit, unit.goal) then unit.goal = nil end
  end
  if realm.turn % data.REIGN == 1 then houses.offer_heirs(realm, house) end
  houses.report(realm, "turn", house)
end

---Ends the active house's turn, and begins the other's.
---@param realm dynasty.Realm
function turns.finish(realm)
  if realm.winner then return end
  local player, rival = realm.houses[houses.PLAYER], realm.houses[houses.RIVAL]
  if realm.active == rival and realm.turn >= data.LAST_TURN then
    realm.winner, realm.won_by = player.glory >= rival.glory and player or rival, "glory"
    return
  end
  if realm.active == rival then realm.turn = realm.turn + 1 end
  realm.active = houses.foe(realm, realm.active)
  if realm.turn > 1 then begin_turn(realm, realm.active) end
end

return turns
