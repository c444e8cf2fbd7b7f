-- Shows the rules' news: walks, blows, sparks, rising numbers and sounds. By then the rules have
-- finished, so nothing here can change how a game goes.
local art = require "view.art"
local data = require "rules.data"
local houses = require "rules.houses"
local lens = require "view.lens"
local words = require "view.words"
local particles, render, timer, tween = ghost.particles, ghost.render, ghost.timer, ghost.tween
local T = ghost.locale.text

local effects = {}
local STEP, BLOW = 0.08, 0.18 -- Seconds for a hex, and until a blow lands.
local walks = {} ---@type table<dynasty.Unit, { points: number[], along: number }>
local floating = {} ---@type table<table, boolean> Numbers, shots and the fallen.
local busy_until = 0

local function hold(seconds) busy_until = math.max(busy_until, ghost.app.time + seconds) end

function effects.busy() return ghost.app.time < busy_until end

---Calls back once this tick's news has been shown.
function effects.afterwards(callback)
  timer.after(0.05, function() timer.after(math.max(0, busy_until - ghost.app.time), callback) end)
end

function effects.sound(name) ghost.audio.play(ghost.assets.sound(name)) end

---@return number x, number y Where a unit is drawn.
function effects.position(unit)
  local walk = walks[unit]
  if not walk then return lens.centre(unit.tile) end
  local leg = math.min(math.floor(walk.along), #walk.points // 2 - 2)
  local x1, y1, x2, y2 = table.unpack(walk.points, leg * 2 + 1, leg * 2 + 4)
  local part = walk.along - leg
  return x1 + (x2 - x1) * part, y1 + (y2 - y1) * part - math.sin(part * math.pi) * 5
end

local function walk(unit, points, pace)
  local legs, new = #points // 2 - 1, { points = points, along = 0 }
  walks[unit] = new
  tween.to(new, legs * pace, { along = legs }, { ease = "linear", on_done = function()
    if walks[unit] == new then walks[unit] = nil end
  end })
  hold(legs * pace)
end

local function float(thing, seconds, goals, ease, delay)
  floating[thing] = true
  tween.to(thing, seconds, goals,
    { ease = ease, delay = delay, on_done = function() floating[thing] = nil end })
end

local function announce(tile, text, color)
  local x, y = lens.centre(tile)
  float({ text = text, color = color, x = x, y = y - 34, alpha = 4 }, 1.2,
    { y = y - 62, alpha = 0 })
end

local function sparks(tile, color, count)
  local x, y = lens.centre(tile)
  particles.emitter { x = x, y = y - 6, burst = count, once = true, duration = 0.1,
    speed = { 40, 150 }, lifetime = { 0.3, 0.7 }, gravity = { 0, 220 }, drag = 2, spin = { -9, 9 },
    sizes = { 1.2, 0.2 }, colors = { { 1, 1, 1 }, color, color } }
end

local function celebrate(news, sound, text)
  effects.sound(sound)
  sparks(news.tile, art.GOLD, 30)
  announce(news.tile, text, art.GOLD)
end

---@type table<string, fun(news: dynasty.News)>
local show = {}

function show.moved(news)
  local points = {}
  for i, tile in ipairs(news.detail.walk) do
    points[i * 2 - 1], points[i * 2] = lens.centre(tile)
  end
  walk(news.detail.unit, points, STEP)
  effects.sound("move")
end

function show.attacked(news)
  local blow = news.detail
  local x1, y1 = lens.centre(blow.from)
  local x2, y2 = lens.centre(news.tile)
  lens.reveal(news.tile)
  if blow.ranged then
    effects.sound("shoot")
    float({ x = x1, y = y1 - 10, alpha = 1 }, BLOW, { x = x2, y = y2 - 6 }, "linear")
  else
    walk(blow.unit, { x1, y1, (x1 + x2) / 2, (y1 + y2) / 2, x1, y1 }, BLOW)
  end
  timer.after(BLOW, function()
    if not blow.ranged then effects.sound("clash") end
    ghost.camera.shake(3, 0.2)
    sparks(news.tile, art.BAD, 16)
    announce(news.tile, "-" .. blow.dealt, art.BAD)
    if blow.taken > 0 then announce(blow.from, "-" .. blow.taken, art.BAD) end
  end)
  hold(BLOW + 0.2)
end

function show.fell(news)
  local x, y = lens.centre(news.tile)
  local body = { frame = news.detail.kind .. news.house.id, x = x, y = y, alpha = 1, angle = 0,
    facing = news.house.id == houses.PLAYER and 1 or -1 }
  float(body, 0.5, { alpha = 0, angle = -1.5 * body.facing, y = y + 8 }, "quad_in", BLOW)
  timer.after(BLOW, function() effects.sound("fall") end)
end

function show.captured(news)
  celebrate(news, news.house.id == houses.PLAYER and "crown" or "defeat", T "Captured!")
  ghost.camera.shake(8, 0.5)
  hold(1.2)
end

function show.founded(news) celebrate(news, "found", words.city(news.tile.city.name)) end

function show.ruins(news)
  local texts = { gold = T "+15 gold", glory = T("+{glory} glory", { glory = data.GLORY.ruins }),
    map = T "A map" }
  if news.house.id == houses.PLAYER then celebrate(news, "treasure", texts[news.detail]) end
end

function show.bought(news)
  if news.house.id == houses.PLAYER then
    celebrate(news, "build", T(data.goods[news.detail].name))
  end
end

function show.grew(news)
  if news.house.id == houses.PLAYER then
    announce(news.tile, T("Size {size}", { size = news.tile.city.size }), art.GOOD)
  end
end

function show.crowned() effects.sound("crown") end
function show.turn() effects.sound("turn") end

---Shows news, unless it happened out of the player's sight.
---@param news dynasty.News
function effects.show(news)
  local tile, id = news.tile, houses.PLAYER
  local witnessed = news.house.id == id or news.kind == "attacked" or news.kind == "captured"
    or tile and tile.watched[id]
  if witnessed and show[news.kind] then show[news.kind](news) end
end

function effects.draw()
  for thing in pairs(floating) do
    art.color(thing.color or art.PAPER, math.min(thing.alpha, 1))
    if thing.text then
      render.text(thing.text, thing.x, thing.y, art.loud, nil, "center")
    elseif thing.frame then
      render.sprite(art.frames[thing.frame], thing.x, thing.y, thing.angle, thing.facing / 2, 0.5)
    else
      render.circle(thing.x, thing.y, 4)
    end
  end
  render.color(1, 1, 1)
  render.particles()
end

return effects
