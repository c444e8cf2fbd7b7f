-- What each of the two ruling houses owns, sees and inherits.
local data = require "rules.data"
local map = require "rules.map"

local houses = { PLAYER = 1, RIVAL = 2 }

---@class dynasty.House
---@field id integer
---@field gold integer
---@field glory integer
---@field founded integer How many cities it has named.
---@field units dynasty.Unit[]
---@field cities dynasty.City[]
---@field rulers string[] Its heirs so far.
---@field legacy table<string, boolean> The same, as a set.
---@field heirs? string[] Those to choose from, while the throne is empty.
---@field met? boolean It has seen the other house.

---@return dynasty.House
function houses.new(id)
  return { id = id, gold = 16, glory = 0, founded = 0, units = {}, cities = {}, rulers = {},
    legacy = {} }
end

---@param realm dynasty.Realm
function houses.foe(realm, house) return realm.houses[3 - house.id] end

---@param realm dynasty.Realm
function houses.reign(realm) return (realm.turn - 1) // data.REIGN + 1 end

---@class dynasty.News
---@field kind string
---@field house dynasty.House
---@field tile? dynasty.Tile
---@field detail? any

---The rules draw nothing and play nothing. They only report, and the screen takes it from there.
---@param realm dynasty.Realm
function houses.report(realm, kind, house, tile, detail)
  table.insert(realm.news, { kind = kind, house = house, tile = tile, detail = detail })
end

function houses.remove(list, item)
  for i = #list, 1, -1 do
    if list[i] == item then table.remove(list, i) end
  end
end

---Lifts the fog around a house's units and cities, and lets it fall elsewhere.
---@param realm dynasty.Realm
---@param house dynasty.House
function houses.look(realm, house)
  local id = house.id
  local function watch(from, radius)
    for _, tile in ipairs(map.around(realm.tiles, from, radius)) do
      tile.seen[id], tile.watched[id] = true, true
      local other = tile.unit or tile.city
      if other and other.house ~= house and not house.met then
        house.met = true
        houses.report(realm, "met", house, tile)
      end
    end
  end
  for _, tile in ipairs(realm.tiles) do tile.watched[id] = false end
  for _, unit in ipairs(house.units) do watch(unit.tile, data.goods[unit.kind].sight or 2) end
  for _, city in ipairs(house.cities) do watch(city.tile, 3) end
end

---@param realm dynasty.Realm
---@param house dynasty.House
function houses.offer_heirs(realm, house)
  local left = {}
  for heir in pairs(data.heirs) do
    if not house.legacy[heir] then left[#left + 1] = heir end
  end
  house.heirs = { table.unpack(ghost.random.shuffle(realm.stream, left), 1, 3) }
end

---@param realm dynasty.Realm
---@param house dynasty.House
---@param heir string
function houses.crown(realm, house, heir)
  house.heirs, house.legacy[heir] = nil, true
  table.insert(house.rulers, heir)
  if heir == "navigator" then
    for _, tile in ipairs(realm.tiles) do tile.seen[house.id] = true end
  end
  houses.report(realm, "crowned", house, nil, heir)
end

return houses
