-- The title: the main menu, over an island that is new each time.
local art = require "view.art"
local board = require "view.board"
local cities = require "rules.cities"
local data = require "rules.data"
local lens = require "view.lens"
local menus = require "view.menus"
local play = require "scenes.play"
local profile = require "profile"
local turns = require "rules.turns"
local render, ui = ghost.render, ghost.ui
local T = ghost.locale.text

local title = {}
local MENU = { y = 290, width = 340, frame = "plain", fixed = true, focus = true }
local island ---@type dynasty.Realm
local saved ---@type dynasty.Realm?
local submenu ---@type (fun(): boolean)?

local function drift() return 592 + math.sin(ghost.app.time / 9) * 60 end

function title.enter()
  saved, submenu = profile.saved_game(), nil
  island = turns.new_realm(math.random(1 << 30), 1)
  for _, tile in ipairs(island.tiles) do
    local house = island.houses[tile.x < 9 and 1 or 2]
    if tile.y > 1 and not cities.site_problem(island, house, tile) then
      cities.found(island, house, tile)
    end
  end
  for _, tile in ipairs(island.tiles) do tile.seen[1], tile.watched[1] = true, true end
  lens.jump(drift(), 280, 1)
end

local function start(realm)
  ghost.scene.push(play, { data = realm, transition = "fade", color = art.INK })
end

local function start_new() start(turns.new_realm(math.random(1 << 30), profile.options.level)) end

---@return boolean open
local function ask_to_replace()
  local choice = menus.replace(assert(saved))
  if choice == "replace" then start_new() end
  return not choice
end

title.resume = title.enter

function title.update()
  ghost.camera.move_to(drift(), 280)
  if submenu then
    if not submenu() then submenu = nil end
    return
  end
  local options = profile.options
  ui.window("menu", MENU)
  if saved and ui.button(T("Continue from turn {turn}", { turn = saved.turn })) then
    start(saved)
  end
  if ui.button(T "New game") then
    if saved then submenu = ask_to_replace else start_new() end
  end
  ui.row(0, 0, 0)
  for level, rival in ipairs(data.levels) do
    if ui.tab(T(rival.name), options.level == level) then
      options.level = level
      profile.store()
    end
  end
  local record = options.records[options.level]
  ui.label(record and T("Best score: {score}", { score = record }) or T "This rival is unbeaten",
    "center", art.FAINT)
  if ui.button(T "How to play") then submenu = menus.help end
  if ui.button(T "Settings") then submenu = menus.options end
  if ui.button(T "Quit") then ghost.app.quit() end
  ui.end_window()
end

function title.draw()
  render.push()
  render.camera()
  board.draw_land(island.tiles, 1)
  render.pop()
  art.color(art.INK, 0.3)
  render.rect(0, 0, ghost.window.width, ghost.window.height)
  if submenu then return end
  art.color(art.INK, 0.8)
  render.rect(0, 66, ghost.window.width, 196)
  render.color(1, 1, 1)
  render.sprite(art.logo, 512, 78, 0, 0.58, 0.58, art.logo.width / 2, 0)
  art.color(art.PAPER)
  render.text(T "One island. Six reigns. Room for one crown.", 512, 228, art.body, nil, "center")
end

return title
