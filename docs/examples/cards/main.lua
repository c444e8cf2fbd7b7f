-- Three Hills: drag cards onto hills, and have more power than the rival on two of them.
local board = require "board"
local look = require "look"
local menus = require "menus"

local ui, T = ghost.ui, ghost.locale.text

local game = {} ---@type ghost.Game
local deck = {} ---@type cards.Card[]
local record = { wins = 0, games = 0 }
local menu ---@type string? The open one's name.

local STATUS = { anchor = "top_left", x = 30, y = 22, width = 500, frame = "none" }
local CORNER = { anchor = "top_right", x = 30, y = 16, width = 130, frame = "none" }
local AGAIN = { anchor = "bottom", y = 56, width = 220, frame = "none", focus = true }

---@param card cards.Card From a mod or a file, so it may be anything.
local function add_card(card)
  assert(type(card.name) == "string", "a card needs a name")
  assert(math.type(card.power) == "integer", "a card needs a power")
  deck[#deck + 1] = { name = card.name:sub(1, 12), power = card.power }
end

---@param file string
local function add_cards(file)
  for _, card in ipairs(ghost.assets.json(file)) do add_card(card) end
end

function game.init()
  ghost.window.set_min_size(480, 360)
  look.start()
  for power, name in ipairs { "Goose", "Page", "Scout", "Archer", "Knight", "Witch", "Queen" } do
    add_card { name = name, power = power }
  end
  for _, file in ipairs(ghost.pak.files("cards")) do -- The game's own, and those of DLC and mods.
    local ok, problem = ghost.app.protect(add_cards, nil, file)
    if not ok then ghost.log.warn(file .. ": " .. problem) end
  end
  ghost.mods.load_all { add_card = add_card }
  record = ghost.save.read("record") or record
  board.deal(deck)
end

---@param result string?
local function finish(result)
  if not result then return end
  record.games, record.wins = record.games + 1, record.wins + (result == "won" and 1 or 0)
  ghost.save.write("record", record)
  if result == "won" and ghost.plugin.available then ghost.plugin.call("achievement", "win") end
end

function game.update()
  ghost.mods.call("update")
  local name = ghost.settings.get("name", "")
  ui.window("status", STATUS)
  ui.label((name == "" and T "you" or name) .. ": " .. T("record", record))
  ui.end_window()
  local was_over, wants_menu = board.result(), ghost.input.pressed("menu") and not ui.dragged
  board.update()
  if was_over then
    ui.window("again", AGAIN)
    if ui.button(T "new_game" .. "##again") then board.deal(deck) end
    ui.end_window()
  else
    finish(board.result())
  end
  ui.window("corner", CORNER)
  wants_menu = ui.button(T "menu" .. "##open") or wants_menu
  ui.end_window()

  if menu then menu = menus[menu]() elseif wants_menu then menu = "main" end
  if menu == "deal" then
    menu = nil
    board.deal(deck)
  end
end

function game.draw()
  look.draw_felt()
  ui.draw() -- Here, so that the banner lies above the widgets and the vignette covers them.
  if board.result() and not menu then look.banner(T("result." .. board.result())) end
  ghost.render.effects { vignette = 0.3 }
end

-- A full disk, or a fault in the game itself, need not end the player's evening.
function game.error() return true end

return game
