-- The first screen: the title, the controls and the main menu.
local diorama = require "diorama"
local menu = require "menu"
local options = require "options"
local profile = require "profile"
local scene = require "scene"
local stages = require "stages"
local ui = require "ui"

local splash = { leave = diorama.close, animate = diorama.update }

local CONTROLS = {
  { "ROLL", "{left} {right}" },
  { "FLOAT, DIVE", "{up} {down}" },
  { "BOOST", "{boost}" },
  { "RETRY", "{retry}" },
  { "PAUSE", "{pause}" },
}

local function open_stages()
  local items = {}
  for number, stage in ipairs(stages) do
    local open = number == 1 or profile.best[number - 1] or profile.best[number]
    items[number] = {
      label = stage.name,
      value = function() return open and profile.describe(number) or "locked" end,
      choose = open and function() scene.go("play", number) end or nil,
    }
  end
  items[#items + 1] = { label = "Back", choose = menu.close }
  menu.open { title = "BEST TIMES", items = items, selected = profile.next_stage() }
end

function splash.enter()
  local number = profile.next_stage()
  diorama.open("global/splash.txt", number, stages[1].palette)
  local function start() scene.go("play", number) end
  menu.open { top = 236, back = function() end, items = {
    { label = number == 1 and "Play" or "Continue", choose = start },
    { label = "Stages and times", choose = open_stages },
    { label = "Level editor", choose = function() scene.go("editor") end },
    { label = "Settings", choose = options.open },
    { label = "Quit", choose = function() ghost.app.quit() end },
  } }
end

function splash.update() end

function splash.draw()
  diorama.draw()
  local top = menu.current()
  if top and top.title then return end
  ui.title("SINBALL", 50 + 4 * math.sin(ui.clock() * 1.5), ui.logo)
  ui.text("Ten circles down, there is water.", ui.WIDTH / 2, 180, ui.body, ui.BONE, "center")
  ui.panel(268, 224, 264, 184, 0.9)
  ui.panel(20, 534, 760, 54)
  for i, control in ipairs(CONTROLS) do
    local x = i * 150 - 45
    ui.text(control[1], x, 542, ui.small, ui.GOLD, "center")
    ui.text(ui.keys(control[2]), x, 562, ui.small, ui.BONE, "center")
  end
end

return splash
