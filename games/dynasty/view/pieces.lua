-- Draws the units, the cities' banners, and the marks that show what a unit can do.
local art = require "view.art"
local cities = require "rules.cities"
local combat = require "rules.combat"
local data = require "rules.data"
local effects = require "view.effects"
local lens = require "view.lens"
local orders = require "orders"
local words = require "view.words"
local render = ghost.render
local T = ghost.locale.text

local pieces = {}
local WHITE, RED = { 1, 1, 1 }, { 1, 0.2, 0.15 }
local HEX = { table.unpack(lens.CORNERS, 1, 12) }

local function mark(tile, color, fill, line)
  render.push()
  render.translate(lens.centre(tile))
  render.scale(0.9)
  art.color(color, fill)
  render.polygon(HEX)
  art.color(color, line)
  render.polygon_outline(HEX, 2.5)
  render.pop()
end

function pieces.draw_reach()
  if orders.city then return mark(orders.city.tile, art.GOLD, 0.3, 1) end
  for i, tile in ipairs(orders.reach) do
    mark(tile, i == 1 and art.GOLD or WHITE, 0.3, i == 1 and 1 or 0.55)
  end
  for tile in pairs(orders.targets) do mark(tile, RED, 0.45, 1) end
end

local function health_color(share)
  return share > 0.65 and art.GOOD or share > 0.35 and art.GOLD or art.BAD
end

---@param unit dynasty.Unit
local function draw_unit(unit)
  local x, y = effects.position(unit)
  local scale = unit.tile.city and 0.7 or 1
  if unit.tile.city then x, y = x - 19, y + 2 end
  art.color(art.INK, 0.3)
  render.ellipse(x, y + 13 * scale, 15 * scale, 5 * scale)
  local spent = unit.house == orders.house and orders.realm.active == unit.house
    and (unit.moves == 0 or unit.guarding or unit.done) and unit ~= orders.unit
  local shade, hop = spent and 0.68 or 1, unit == orders.unit and math.sin(ghost.app.time * 5) or 0
  render.color(shade, shade, shade)
  render.sprite(art.frames[unit.kind .. unit.house.id], x, y - math.abs(hop) * 3, 0,
    (unit.house == orders.house and 0.5 or -0.5) * scale, 0.5 * scale)
  if unit.victories >= data.VETERAN then art.draw("crown", x - 16 * scale, y - 20 * scale, 0.55) end
  local share = unit.health / data.HEALTH
  local bar_y = unit.tile.city and y - 24 or y + 18 -- Clear of a city's banner.
  if share < 1 then art.bar(x - 13, bar_y, 26, 3, share, health_color(share)) end
end

function pieces.draw_units()
  for _, tile in ipairs(orders.realm.tiles) do
    if tile.unit and tile.watched[orders.house.id] then draw_unit(tile.unit) end
  end
end

---@param city dynasty.City
local function draw_banner(city)
  local x, y = lens.centre(city.tile)
  local name = words.city(city.name)
  local width = render.measure_text(name, art.small) + 28
  local left, top = x - width / 2, y + 16
  art.color(art.INK)
  render.rect(left - 1, top - 1, width + 2, 17, 8)
  art.color(art.HOUSES[city.house.id])
  render.rect(left + 15, top, width - 15, 15, 7)
  art.color(WHITE)
  render.text(city.size, left + 8, top, art.small, nil, "center")
  render.text(name, left + 21, top, art.small)
  local share = city.health / cities.full_health(city)
  if share < 1 then art.bar(x - 22, top - 6, 44, 4, share, health_color(share)) end
  if city.house == orders.house and not city.bought and city.house.gold >= 14 then
    art.color(WHITE)
    art.draw("coin", x + 22, y - 22 + math.sin(ghost.app.time * 4) * 2, 0.8)
  end
end

function pieces.draw_banners()
  for _, house in ipairs(orders.realm.houses) do
    for _, city in ipairs(house.cities) do
      if city.tile.seen[orders.house.id] then draw_banner(city) end
    end
  end
end

local function draw_forecast(unit, tile)
  local target = tile.city or tile.unit
  local dealt, taken = combat.forecast(orders.realm, unit, target)
  local x, y = lens.centre(tile)
  local deed = dealt < target.health and T("Deal {damage}", { damage = dealt })
    or tile.city and T "Capture" or T "Defeat"
  local cost = taken == unit.health and "  " .. T "Die"
    or taken > 0 and "  " .. T("Take {damage}", { damage = taken }) or ""
  local width = render.measure_text(deed .. cost, art.small) + 14
  art.color(art.INK, 0.92)
  render.rect(x - width / 2, y - 52, width, 19, 6)
  art.color(WHITE)
  render.text({ art.GOOD, deed, art.BAD, cost }, x, y - 50, art.small, nil, "center")
end

function pieces.draw_cursor()
  if not orders.city then mark(orders.cursor, WHITE, 0, 1) end
end

---The way to the cursor, and what would come of going there.
function pieces.draw_plans()
  if not orders.city then
    for _, tile in ipairs(orders.route) do
      local x, y = lens.centre(tile)
      art.color(art.INK, 0.7)
      render.circle(x, y, 4.5)
      art.color(WHITE)
      render.circle(x, y, 3)
    end
  end
  if orders.site then
    local x, y = lens.centre(orders.site)
    art.color(WHITE)
    art.draw("crown", x, y - (orders.site.unit and 36 or 8) + math.sin(ghost.app.time * 3) * 3, 1.1)
  end
  if orders.targets[orders.cursor] then draw_forecast(orders.unit, orders.cursor) end
end

return pieces
