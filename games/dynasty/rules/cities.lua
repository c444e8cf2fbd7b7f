-- Cities: founding, harvest, growth, and what they buy.
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"
local units = require "rules.units"

local cities = {}
local WIDE_BORDERS = 4 -- The size at which a city claims a second ring of hexes.

---@class dynasty.City
---@field kind "city"
---@field name string
---@field house dynasty.House
---@field tile dynasty.Tile
---@field size integer
---@field food integer Stored towards the next size.
---@field health integer
---@field has table<string, boolean> Its buildings.
---@field capital boolean
---@field bought? boolean In this turn.
---@field besieged? boolean It was attacked since its last turn.

---@param city dynasty.City
function cities.full_health(city) return (city.capital and 22 or 10) + city.size * 2 end

---@param city dynasty.City
function cities.food_to_grow(city) return 6 + city.size * 7 end

local function claim(realm, city)
  for _, tile in ipairs(map.around(realm.tiles, city.tile, city.size >= WIDE_BORDERS and 2 or 1)) do
    if not tile.owner or map.distance(tile, city.tile) <= 1 then tile.owner = city end
  end
end

---@param realm dynasty.Realm
---@param tile dynasty.Tile
---@return string? reason Why the house cannot found a city there.
---@return table? details For the names in braces.
function cities.site_problem(realm, house, tile)
  if not data.terrain[tile.terrain].cost then return "Nobody can live here" end
  if tile.owner and tile.owner.house ~= house then return "This is your rival's land" end
  for _, other in ipairs(realm.houses) do
    for _, city in ipairs(other.cities) do
      if map.distance(city.tile, tile) < data.CITY_GAP then
        return "Too close to {city}", { city = city.name }
      end
    end
  end
end

---@param realm dynasty.Realm
---@param house dynasty.House
---@param tile dynasty.Tile
---@return dynasty.City
function cities.found(realm, house, tile)
  local names, count = data.CITY_NAMES[house.id], house.founded
  local city = { kind = "city", name = ("New "):rep(count // #names) .. names[count % #names + 1],
    house = house, tile = tile, size = count == 0 and 2 or 1, food = 0, health = 0, has = {},
    capital = count == 0 }
  city.health = cities.full_health(city)
  house.founded, tile.city, tile.ruins = count + 1, city, nil
  table.insert(house.cities, city)
  claim(realm, city)
  houses.look(realm, house)
  houses.report(realm, "founded", house, tile)
  return city
end

---Turns a settler into a city, if it stands where one may be.
---@param unit dynasty.Unit
---@return dynasty.City?
function cities.settle(realm, unit)
  if unit.kind ~= "settler" or cities.site_problem(realm, unit.house, unit.tile) then return end
  units.remove(unit)
  return cities.found(realm, unit.house, unit.tile)
end

---What the land gives a city on a tile: all of the first ring, and its resources beyond that.
---@param realm dynasty.Realm
---@return integer food, integer gold, boolean port
function cities.harvest(realm, centre)
  local food, gold, port = 1, 0, false
  for i, tile in ipairs(map.around(realm.tiles, centre, 2)) do
    local near = map.distance(tile, centre) <= 1
    local terrain, resource = data.terrain[tile.terrain], data.resources[tile.resource]
    if near and i > 1 then
      food, gold = food + (terrain.food or 0), gold + (terrain.gold or 0)
      port = port or tile.terrain == "sea"
    end
    if resource and (near or centre.city and tile.owner == centre.city) then
      food, gold = food + resource.food, gold + resource.gold
    end
  end
  return food, gold, port
end

---@param city dynasty.City
---@return integer food, integer gold, integer glory A turn.
function cities.yield(realm, city)
  local food, gold, port = cities.harvest(realm, city.tile)
  local has, legacy, glory = city.has, city.house.legacy, 1
  food = food + (has.granary and 3 or 0) + (legacy.gentle and 4 or 0)
  gold = gold + (city.size + 1) // 2 + (city.capital and 4 or 0) + (has.market and 3 or 0)
  gold = gold + (legacy.rich and 2 or 0) + (legacy.navigator and port and 2 or 0)
  if has.temple then glory = glory + data.goods.temple.glory + (legacy.pious and 1 or 0) end
  if has.wonder then glory = glory + data.goods.wonder.glory end
  return food, gold, glory + city.size // WIDE_BORDERS
end

---@param city dynasty.City
function cities.begin_turn(realm, city)
  city.food = city.food + cities.yield(realm, city)
  if city.food >= cities.food_to_grow(city) and city.size < data.LARGEST_CITY then
    city.food, city.size = city.food - cities.food_to_grow(city), city.size + 1
    city.health = city.health + 2
    claim(realm, city)
    houses.report(realm, "grew", city.house, city.tile)
  end
  if not city.besieged then city.health = math.min(cities.full_health(city), city.health + 3) end
  city.bought, city.besieged = nil, nil
end

---@param house dynasty.House
---@return integer gold Each settler costs more than the last.
function cities.price(house, kind)
  local good = data.goods[kind]
  if kind == "settler" then
    local count = house.founded
    for _, unit in ipairs(house.units) do count = count + (unit.kind == kind and 1 or 0) end
    return good.price + 8 * count
  end
  return not good.moves and house.legacy.builder and good.price * 2 // 3 or good.price
end

local function free_tile(realm, city)
  return (map.best(map.around(realm.tiles, city.tile, 1), function(tile)
    return data.terrain[tile.terrain].cost and not tile.unit and 1
  end))
end

---@param realm dynasty.Realm
---@param city dynasty.City
---@return string? reason Why the city cannot buy that now.
---@return table? details For the names in braces.
function cities.buy_problem(realm, city, kind)
  local good = data.goods[kind]
  if city.has[kind] then return "Built" end
  if kind == "wonder" and realm.wonder then return "Built elsewhere" end
  if (good.reign or 1) > houses.reign(realm) then
    return "From reign {reign}", { reign = good.reign }
  end
  if city.bought then return "One purchase a turn" end
  if city.house.gold < cities.price(city.house, kind) then return "Not enough gold" end
  if good.moves and not free_tile(realm, city) then return "No room" end
end

---@param realm dynasty.Realm
---@param city dynasty.City
---@return boolean bought
function cities.buy(realm, city, kind)
  if cities.buy_problem(realm, city, kind) then return false end
  city.house.gold, city.bought = city.house.gold - cities.price(city.house, kind), true
  if data.goods[kind].moves then
    units.add(city.house, kind, free_tile(realm, city))
  elseif kind == "festival" then
    city.house.glory = city.house.glory + data.GLORY.festival
  else
    city.has[kind] = true
  end
  realm.wonder = realm.wonder or kind == "wonder"
  houses.report(realm, "bought", city.house, city.tile, kind)
  return true
end

return cities
