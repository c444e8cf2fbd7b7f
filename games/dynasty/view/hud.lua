-- The bar along the top, and the words about the hex under the cursor.
local art = require "view.art"
local cities = require "rules.cities"
local data = require "rules.data"
local houses = require "rules.houses"
local orders = require "orders"
local turns = require "rules.turns"
local words = require "view.words"
local render, window = ghost.render, ghost.window
local T = ghost.locale.text

local hud = {}

local function figure(icon, x, amount, gain)
  render.color(1, 1, 1)
  art.draw(icon, x, 23)
  art.color(art.PAPER)
  render.text(amount, x + 16, 11, art.large)
  art.color(art.GOOD)
  render.text("+" .. gain, x + 21 + render.measure_text(amount, art.large), 15, art.body)
end

local function draw_race(ours, theirs)
  local share = (ours.glory + 1) / (ours.glory + theirs.glory + 2)
  art.color(art.HOUSES[theirs.id])
  render.rect(520, 18, 200, 10, 5)
  art.color(art.HOUSES[ours.id])
  render.rect(520, 18, 200 * share, 10, 5)
  art.color(art.PAPER)
  render.rect(619, 14, 2, 18)
  render.text(theirs.glory, 770, 11, art.large)
  render.color(1, 1, 1)
  render.sprite(art.faces.rival, 730, 7, 0, 1 / 3)
end

---@param tile dynasty.Tile
local function describe(tile)
  local realm, id = orders.realm, orders.house.id
  if not tile.seen[id] then return T "Unexplored" end
  local terrain, resource = data.terrain[tile.terrain], data.resources[tile.resource]
  local parts = { T(terrain.name) }
  local function add(key, arguments) parts[#parts + 1] = T(key, arguments) end
  if tile.city then
    parts = { words.city(tile.city.name) }
    add("health {health}/{full}",
      { health = tile.city.health, full = cities.full_health(tile.city) })
  else
    local food = (terrain.food or 0) + (resource and resource.food or 0)
    local gold = (terrain.gold or 0) + (resource and resource.gold or 0)
    if resource or tile.ruins then add(resource and resource.name or "Ruins to search") end
    if food > 0 then add("{food} food", { food = food }) end
    if gold > 0 then add("{gold} gold", { gold = gold }) end
    if terrain.cover then
      add("+{percent}% defence", { percent = ("%.0f"):format(terrain.cover * 100) })
    end
  end
  local unit = tile.watched[id] and tile.unit
  if unit then
    local name = T(data.goods[unit.kind].name)
    parts[#parts + 1] = ("%s %d/%d"):format(name, unit.health, data.HEALTH)
  end
  if orders.site and not cities.site_problem(realm, orders.house, tile) then
    local food, gold = cities.harvest(realm, tile)
    add("a city here: {food} food, {gold} gold", { food = food, gold = gold })
  end
  return table.concat(parts, "  ·  ")
end

local function draw_caption(caption)
  local width = render.measure_text(caption, art.small) + 24
  art.color(art.INK, 0.8)
  render.rect((window.width - width) / 2, 52, width, 22, 11)
  art.color(art.PAPER)
  render.text(caption, window.width / 2, 56, art.small, nil, "center")
end

local gold, glory = 0, 0 -- The next turn's.

function hud.refresh() gold, glory = turns.income(orders.realm, orders.house) end

function hud.draw()
  local realm, house = orders.realm, orders.house
  local heir = house.rulers[#house.rulers]
  if not orders.city then draw_caption(describe(orders.cursor)) end
  art.color(art.INK, 0.96)
  render.rect(0, 0, window.width, 46)
  render.color(1, 1, 1)
  render.sprite(art.faces[heir or "founder"], 6, 4, 0, 38 / 96)
  art.color(art.PAPER)
  render.text(T(heir and data.heirs[heir].name or "Alda the Founder"), 52, 6, art.body)
  art.color(art.FAINT)
  local date = { reign = houses.reign(realm), turn = realm.turn, last = data.LAST_TURN }
  render.text(T("Reign {reign}  ·  Turn {turn} of {last}", date), 52, 25, art.small)
  figure("coin", 260, house.gold, gold)
  figure("crown", 395, house.glory, glory)
  draw_race(house, houses.foe(realm, house))
end

return hud
