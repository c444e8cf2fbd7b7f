-- The skin of the widgets, and the settings menu.
local content, effects = require "content", require "effects"
local settings, ui = ghost.settings, ghost.ui

local menus = {}
local GOLD, PALE, CLEAR = { 1, 0.82, 0.34 }, { 0.93, 0.86, 0.82 }, { 0, 0, 0, 0 }
local WELL = { color = { 0.22, 0.17, 0.33 }, focus = { color = { 0.4, 0.2, 0.33 }, text = GOLD } }
local LIT = { image = ghost.assets.texture "art/button.png", borders = 5, color = { 1, 1, 1 },
  text = GOLD }

function menus.dress()
  ui.set_theme {
    font = content.font, text = PALE, accent = GOLD, padding = 3, spacing = 1, radius = 0,
    skin = {
      window = { image = content.panel, borders = 5, padding = 8 },
      title = { color = CLEAR, text = GOLD, padding = 8 },
      button = { color = CLEAR, hover = { text = GOLD }, focus = LIT },
      slider = WELL, chooser = WELL, checkbox = WELL,
      fill = { color = { 0.61, 0.14, 0.25 } }, knob = { color = CLEAR },
    },
  }
end

local OPTIONS = {
  width = 250,
  volumes = { "music", "sound" },
  actions = { "left", "right", "up", "down", "jump", "strike", "dash", "map" },
  extra = function()
    settings.set("shake", (ui.checkbox("Screen shake", settings.get("shake", true))))
    settings.set("crt", (ui.checkbox("Old television", settings.get("crt", false))))
  end,
}

---@return boolean open
function menus.settings() return settings.menu(OPTIONS) end

function menus.update()
  if ui.feedback then effects.sound("tick") end
end

return menus
