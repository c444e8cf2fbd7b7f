-- Ghost's settings menu in Sinball's colours, for the splash screen and the pause menu.
local menu = require "menu"
local profile = require "profile"
local ui = require "ui"

local settings = ghost.settings

local options = {}

local ROW = {
  color = { 1, 1, 1, 0.06 }, hover = { color = { 1, 1, 1, 0.14 } }, focus = { color = ui.BLOOD },
}
local THEME = {
  font = ui.body, text = ui.BONE, faint = ui.ASH, accent = ui.GOLD, field = ui.INK, radius = 7,
  panel = ui.INK, title = ui.INK, border = { 0.4, 0.28, 0.14 }, control = { 0.25, 0.2, 0.25 },
  skin = {
    window = { padding = 20 }, title = { font = ui.bold, text = ui.GOLD, padding = 20 },
    button = ROW, chooser = ROW, slider = { color = ROW.color }, fill = { color = ui.BLOOD },
  },
}

---@param label string
---@param name string
local function switch(label, name)
  local on, changed = ghost.ui.checkbox(label, profile.option(name))
  if changed then settings.set(name, on) end
end

local SETTINGS = {
  width = 460,
  volumes = { "sound", "music" },
  actions = {
    { "left", "Roll left" }, { "right", "Roll right" }, { "up", "Float" }, { "down", "Dive" },
    "boost", "retry",
  },
  extra = function()
    switch("Mute", "muted")
    switch("Shake and rumble", "shake")
    ghost.audio.set_muted(profile.option("muted"))
  end,
}

local function show()
  local feedback = ghost.ui.feedback
  if feedback then ui.sound(feedback == "move" and "move" or "choose") end
  return settings.menu(SETTINGS)
end

function options.open()
  ghost.ui.set_theme(THEME)
  menu.open { title = "SETTINGS", items = {}, widgets = show }
end

return options
