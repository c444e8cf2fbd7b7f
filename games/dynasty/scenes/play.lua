-- A game in play: whose turn it is, which window is up, and the order in which all is drawn.
local board = require "view.board"
local controls = require "controls"
local data = require "rules.data"
local effects = require "view.effects"
local hud = require "view.hud"
local lens = require "view.lens"
local menus = require "view.menus"
local orders = require "orders"
local panels = require "view.panels"
local pieces = require "view.pieces"
local profile = require "profile"
local rival = require "rules.rival"
local story = require "view.story"
local input, render, ui = ghost.input, ghost.render, ghost.ui

local play = {}
local MENU_BUTTON = { x = 934, y = 8, width = 80, frame = "none", fixed = true }
local menu ---@type string? The name of the one in `menus` that is open.
local ending ---@type table?

---@param realm dynasty.Realm
function play.enter(_, realm)
  menu, ending = nil, nil
  orders.begin(realm)
  local x, y = lens.centre(orders.cursor)
  lens.jump(x, y, 1.25)
  story.hush()
  story.say_once(realm, "turn_" .. realm.turn)
  if realm.active == orders.house then orders.next_unit() end
  hud.refresh()
end

---Saves a game that is not over.
function play.save()
  if not orders.realm.winner then profile.save_game(orders.realm) end
end

local function leave() ghost.scene.pop { transition = "fade" } end

local function read_news(realm)
  local all = realm.news
  realm.news = {}
  for _, news in ipairs(all) do
    effects.show(news)
    story.hear(realm, news)
    if news.kind == "turn" and news.house == orders.house then
      orders.next_unit()
      play.save()
    end
  end
  hud.refresh()
end

local function update_menu()
  if menu ~= "pause" then
    if not menus[menu]() then menu = "pause" end
    return
  end
  local choice = menus.pause(orders.house)
  if choice == "leave" then
    play.save()
    leave()
  elseif choice == "resume" then
    menu = nil
  elseif choice then
    menu = choice
  end
end

local function update_ending(realm)
  if not ending then
    local score, record = profile.end_game(realm, data.LAST_TURN - realm.turn)
    ending = { score = score, record = record,
      speech = story.line((score and "won_" or "lost_") .. realm.won_by) }
    for _, tile in ipairs(realm.tiles) do tile.seen[1], tile.watched[1] = true, true end
    orders.select(nil)
    story.hush()
    effects.sound(score and "victory" or "defeat")
  end
  if not menus.ending(realm, ending) then leave() end
end

local function update_turn(realm)
  local ours = realm.active == orders.house
  if input.pressed("back") and not ui.has_keyboard then menu = "pause" end
  ui.window("bar", MENU_BUTTON)
  if ui.button(ghost.locale.text "Menu") then menu = "pause" end
  ui.end_window()
  controls.update(ours and not orders.charge)
  panels.update(realm.active == orders.house and not orders.charge and not realm.winner)
  if effects.busy() or realm.news[1] then return end
  if orders.charge then orders.strike() end
  if not ours then rival.step(realm) end
end

function play.update(_, dt)
  local realm = orders.realm
  if menu then
    update_menu()
  elseif realm.winner then
    if not effects.busy() then update_ending(realm) end
  elseif orders.house.heirs then
    menus.succession(realm, orders.house)
    if not orders.house.heirs then orders.select(orders.unit) end
  else
    update_turn(realm)
    story.update(dt)
  end
  if realm.news[1] then read_news(realm) end
  ghost.debug.watch(realm.turn, orders.house.gold, #orders.house.units)
end

function play.draw()
  local tiles, id = orders.realm.tiles, orders.house.id
  render.push()
  render.camera()
  board.draw_land(tiles, id, pieces.draw_reach)
  board.draw_fog(tiles, id)
  pieces.draw_cursor()
  pieces.draw_units()
  pieces.draw_banners()
  pieces.draw_plans()
  effects.draw()
  render.pop()
  hud.draw()
  if not menu and not orders.house.heirs then story.draw() end
end

return play
