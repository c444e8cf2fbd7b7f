local data = require "rules.data"
local houses = require "rules.houses"
local lens = require "view.lens"
local map = require "rules.map"
local orders = require "orders"
local play = require "scenes.play"
local profile = require "profile"
local rival = require "rules.rival"
local story = require "view.story"
local turns = require "rules.turns"
local units = require "rules.units"
local scene, test = ghost.scene, ghost.test

local function tap(...)
  for _, name in ipairs { ... } do
    test.press(name)
    test.ticks(2)
    test.release(name)
    test.ticks(2)
  end
end

local function click(tile)
  local x, y = ghost.camera.to_screen(lens.centre(tile))
  test.press("mouse:x", x)
  test.press("mouse:y", y)
  tap("mouse:left")
end

local function settled(wanted)
  test.wait(function() return scene.current == wanted and not scene.changing end)
  test.ticks(2)
end

local function start(realm)
  test.ticks(1)
  scene.push(play, { data = realm })
  settled(play)
  return realm, realm.houses[1], realm.houses[2]
end

test.case("two fingers that part zoom in, and order nothing", function()
  start(turns.new_realm(1, 1))
  local zoom, unit = ghost.camera.zoom, orders.unit
  for name, value in pairs { ["touch:x"] = 500, ["touch:y"] = 300, ["touch2:x"] = 520,
    ["touch2:y"] = 300 } do test.press(name, value) end
  test.press("touch:down")
  test.press("touch2:down")
  test.ticks(2)
  test.press("touch2:x", 560)
  test.ticks(2)
  test.release("touch2:down")
  test.release("touch:down")
  test.ticks(2)
  test.near(ghost.camera.zoom, zoom + 0.15, 1e-4)
  test.equal(orders.unit, unit)
end)

test.case("the mouse selects a unit, closes in and attacks", function()
  local realm, ours, theirs = start(turns.new_realm(1, 1))
  local spearman = ours.units[3]
  local between = map.at(realm.tiles, spearman.tile.x + 1, spearman.tile.y)
  local beyond = map.at(realm.tiles, spearman.tile.x + 2, spearman.tile.y)
  between.terrain, beyond.terrain = "plain", "plain"
  local foe = units.add(theirs, "scout", beyond)
  houses.look(realm, ours)
  click(spearman.tile)
  assert(orders.unit == spearman)
  click(beyond)
  test.wait(function() return not spearman.ready end)
  test.equal({ map.distance(spearman.tile, beyond), foe.health, spearman.health }, { 1, 2, 9 })
end)

test.case("a pad moves a unit, buys another and ends the turn", function()
  local realm, ours = start(turns.new_realm(1, 1))
  local scout = assert(orders.unit)
  local east = map.at(realm.tiles, scout.tile.x + 1, scout.tile.y)
  east.terrain = "plain"
  tap("pad:dpright", "pad:a")
  assert(scout.tile == east)
  tap("pad:lefttrigger", "pad:dpdown", "pad:a")
  test.equal({ ours.units[4].kind, ours.gold }, { "scout", 8 })
  tap("pad:y")
  test.wait(function() return realm.turn == 2 end)
end)

test.case("a settler sent to the hinted site marches there, and founds a city", function()
  local realm, ours = start(turns.new_realm(1, 1))
  local settler = ours.units[2]
  click(settler.tile)
  local site = assert(orders.site)
  click(site)
  for turn = 2, 3 do
    tap("key:e")
    test.wait(function() return realm.turn == turn end)
  end
  test.ticks(60)
  click(site)
  tap("key:f")
  test.equal({ site.city.name, #ours.cities, #ours.units }, { "Lindow", 2, 2 })
end)

test.case("a saved game goes on exactly as the one that was left", function()
  local realm = turns.new_realm(2, 2)
  while realm.turn < 13 do rival.step(realm) end
  realm.news = {}
  start(realm)
  tap("back", "down", "down", "down", "enter") -- Save and leave.
  settled(require "scenes.title")
  tap("enter") -- Continue.
  settled(play)
  local function future(from)
    while from.turn < 18 do rival.step(from) end
    local facts = { from.houses[1].gold, from.houses[2].glory, from.houses[1].rulers }
    for i, tile in ipairs(from.tiles) do
      facts[i + 3] = { tile.seen, tile.unit and tile.unit.health, tile.city and tile.city.has }
    end
    return facts
  end
  assert(orders.realm ~= realm and orders.realm.turn == 13)
  test.equal(future(orders.realm), future(realm))
end)

test.case("a new game replaces a campaign only if the player agrees", function()
  local title, realm = require "scenes.title", turns.new_realm(2, 2)
  realm.turn = 13
  profile.save_game(realm)
  settled(title)
  tap("down", "enter", "enter") -- New game, and the answer that has the focus.
  test.ticks(60)
  assert(scene.current == title)
  tap("enter", "back") -- The focus is still on New game.
  test.ticks(60)
  assert(scene.current == title)
  test.equal(profile.saved_game().turn, 13)
  tap("enter", "down", "enter")
  settled(play)
  test.equal(orders.realm.turn, 1)
end)

test.case("a whole game is played to a win, which sets a record and ends the save", function()
  local realm, ours = start(turns.new_realm(1, 1))
  ghost.app.set_time_scale(100)
  while not realm.winner do
    if ours.heirs then tap("enter") end
    while realm.active == ours and not realm.winner do rival.step(realm) end
    orders.select(nil)
    test.wait(function() return realm.active == ours or realm.winner end)
    test.ticks(2)
    test.draw()
  end
  test.ticks(10)
  assert(realm.winner == ours and #ours.cities > 3 and #ours.rulers > 1)
  test.equal(ghost.save.read("options").records[1], ours.glory + 40 * (42 - realm.turn))
  test.equal(profile.saved_game(), nil)
  tap("enter")
  settled(require "scenes.title")
end)

test.case("every speaker and heir has a face, and every ending its words", function()
  local faces = ghost.assets.sheet("faces")
  for heir in pairs(data.heirs) do ghost.assets.frame(faces, heir) end
  for _, line in ipairs(ghost.assets.lines("dialogue")) do
    if not line:find("^#") then ghost.assets.frame(faces, line:match("^[%w_]+, (%a+): .")) end
  end
  for ending in ("won_conquest won_glory lost_conquest lost_glory"):gmatch("%S+") do
    assert(story.line(ending), ending)
  end
end)

test.case("every name and speech is in Arabic too, and a turn can be played in it", function()
  local locale, texts = ghost.locale, {}
  locale.set_language("ar")
  for _, group in ipairs { data.terrain, data.resources, data.goods, data.heirs, data.levels } do
    for _, item in pairs(group) do
      texts[#texts + 1] = item.name
      texts[#texts + 1] = item.about
    end
  end
  for _, names in ipairs(data.CITY_NAMES) do table.move(names, 1, #names, #texts + 1, texts) end
  for _, line in ipairs(ghost.assets.lines("dialogue")) do
    texts[#texts + 1] = line:match("^[%w_]+, %a+: (.*)")
  end
  for _, english in ipairs(texts) do
    local arabic = locale.text(english)
    assert(not arabic:find("%a") and ghost.render.can_render(arabic), english)
  end
  local realm = start(turns.new_realm(1, 1))
  local x, y = ghost.ui.find("أنهِ الدور (E)")
  test.press("mouse:x", x + 5)
  test.press("mouse:y", y + 5)
  tap("mouse:left")
  test.wait(function() return realm.turn == 2 end)
  test.draw()
end)

test.case("two thousand ticks of random keys and clicks break nothing", function()
  local realm = turns.new_realm(3, 2)
  while realm.turn < 14 do rival.step(realm) end
  realm.news = {}
  start(realm)
  ghost.app.set_time_scale(4)
  local keys = { "left", "right", "up", "down", "key:space", "key:space", "mouse:left",
    "mouse:left", "mouse:right", "key:f", "key:n", "key:c", "key:e", "key:escape", "key:tab" }
  for _ = 1, 2000 do
    local key = keys[math.random(#keys)]
    if math.random(3) == 1 then test.press(key) else test.release(key) end
    if math.random(8) == 1 then
      test.press("mouse:x", math.random(1024))
      test.press("mouse:y", math.random(640))
    end
    if scene.current ~= play then -- Keeps off the title's Quit button.
      scene.push(play, { data = realm })
    end
    test.ticks(1)
  end
  assert(realm.turn > 15)
end)
