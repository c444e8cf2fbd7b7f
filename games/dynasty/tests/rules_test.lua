local cities = require "rules.cities"
local combat = require "rules.combat"
local data = require "rules.data"
local houses = require "rules.houses"
local map = require "rules.map"
local rival = require "rules.rival"
local turns = require "rules.turns"
local units = require "rules.units"
local test = ghost.test

local realm, ours, theirs

local function at(x, y) return assert(map.at(realm.tiles, x, y)) end

---An empty plain with no fog, and a capital of size 2 at each end of row 6.
local function field()
  realm = turns.new_realm(1, 2)
  for _, tile in ipairs(realm.tiles) do
    tile.terrain, tile.seen = "plain", { true, true }
    tile.resource, tile.ruins, tile.unit, tile.city, tile.owner = nil, nil, nil, nil, nil
  end
  ours, theirs = houses.new(1), houses.new(2)
  realm.houses, realm.active = { ours, theirs }, ours
  cities.found(realm, ours, at(2, 6))
  cities.found(realm, theirs, at(16, 6))
end

local function put(house, kind, x, y)
  local unit = units.add(house, kind, at(x, y))
  units.begin_turn(unit)
  houses.look(realm, ours)
  houses.look(realm, theirs)
  return unit
end

local function round()
  turns.finish(realm)
  turns.finish(realm)
end

test.case("a seed always gives the same island, with a way between two equal homes", function()
  test.equal(map.generate(ghost.random.stream(5)), (map.generate(ghost.random.stream(5))))
  for seed = 1, 60 do
    realm = turns.new_realm(seed, 2)
    local a, b = realm.houses[1].cities[1], realm.houses[2].cities[1]
    local grid = map.grid(realm.tiles, function(tile) return data.terrain[tile.terrain].cost end)
    assert(ghost.path.find(grid, a.tile.x, a.tile.y, b.tile.x, b.tile.y), seed)
    test.equal({ cities.yield(realm, a) }, { cities.yield(realm, b) })
    assert(a.tile.seen[1] and not b.tile.seen[1])
  end
end)

test.case("woods slow all but scouts, and a long march goes on next turn", function()
  field()
  at(8, 6).terrain, at(8, 2).terrain = "forest", "forest"
  local spearman, scout = put(ours, "spearman", 7, 6), put(ours, "scout", 7, 2)
  units.march(realm, spearman, at(8, 6))
  units.march(realm, scout, at(8, 2))
  test.equal({ spearman.moves, scout.moves }, { 0, 2 })
  units.march(realm, scout, at(13, 2))
  test.equal(scout.tile.x, 10)
  round()
  assert(scout.tile == at(13, 2) and not scout.goal)
end)

test.case("a foe in the fog does not change a route, but stops the march", function()
  field()
  local rider = put(ours, "rider", 6, 6)
  put(theirs, "spearman", 9, 6)
  assert(units.route(realm, rider, at(10, 6))[3] == at(9, 6))
  units.march(realm, rider, at(10, 6))
  assert(rider.tile == at(8, 6) and at(9, 6).watched[1])
end)

test.case("a city keeps its distance, earns, grows and buys once a turn", function()
  field()
  assert(not cities.settle(realm, put(ours, "settler", 5, 6)))
  local city = assert(cities.settle(realm, put(ours, "settler", 6, 6)))
  at(7, 6).terrain, at(7, 6).resource = "hills", "ore"
  test.equal({ cities.yield(realm, city) }, { 6, 4, 1 })
  ours.gold = 100
  test.equal(ghost.locale.text(cities.buy_problem(realm, city, "rider")), "From reign 2")
  assert(cities.buy(realm, city, "granary") and not cities.buy(realm, city, "scout"))
  round()
  round()
  test.equal({ city.size, city.food, ours.gold, ours.glory }, { 2, 5, 100 - 14 + 2 * 9, 4 })
end)

test.case("cover, friends and the kind of foe change a fight, as forecast", function()
  field()
  local spearman, foe = put(ours, "spearman", 8, 6), put(theirs, "spearman", 9, 6)
  test.equal({ combat.forecast(realm, spearman, foe) }, { 4, 3 })
  at(9, 6).terrain = "hills"
  test.equal({ combat.forecast(realm, spearman, foe) }, { 3, 4 })
  at(7, 6).terrain = "forest"
  test.equal({ combat.forecast(realm, spearman, put(theirs, "rider", 7, 6)) }, { 5, 2 })
  put(ours, "scout", 10, 6)
  test.equal({ combat.forecast(realm, spearman, foe) }, { 3, 3 })
  assert(combat.attack(realm, spearman, foe.tile) and not combat.attack(realm, spearman, foe.tile))
  test.equal({ foe.health, spearman.health }, { 7, 7 })
end)

test.case("shots go unanswered, but only a charge takes the capital", function()
  field()
  local capital, catapult = theirs.cities[1], put(ours, "catapult", 14, 6)
  capital.health = 5
  combat.attack(realm, catapult, capital.tile)
  test.equal({ capital.health, catapult.health }, { 1, 10 })
  put(theirs, "archer", 16, 6)
  combat.attack(realm, put(ours, "spearman", 15, 6), capital.tile)
  assert(capital.house == ours and realm.winner == ours and capital.tile.unit.house == ours)
  test.equal({ #theirs.units, ours.glory, realm.won_by }, { 0, 24, "conquest" })
end)

test.case("each reign offers three new heirs, and the last ends in a count of glory", function()
  field()
  while not realm.winner do
    if ours.heirs then
      test.equal({ realm.turn % data.REIGN, #ours.heirs }, { 1, 3 })
      for _, heir in ipairs(ours.heirs) do assert(not ours.legacy[heir]) end
      houses.crown(realm, ours, ours.heirs[1])
    end
    theirs.glory = ours.glory + 1
    round()
  end
  test.equal({ #ours.rulers, realm.turn, realm.won_by, realm.winner.id }, { 5, 42, "glory", 2 })
end)

test.case("the rival conquers a player who does nothing", function()
  realm = turns.new_realm(4, 2)
  while not realm.winner do
    if realm.active.id == houses.PLAYER then turns.finish(realm) else rival.step(realm) end
  end
  test.equal({ realm.winner.id, realm.won_by }, { houses.RIVAL, "conquest" })
end)
