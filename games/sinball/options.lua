-- The options and controls menus, which the splash screen and the pause menu share.
local menu = require "menu"
local profile = require "profile"
local ui = require "ui"

local input = ghost.input

local options = {}

---@param label string
---@param name string
---@return sinball.MenuItem
local function slider(label, name)
  return {
    label = label,
    value = function() return profile.options[name] end,
    adjust = function(step)
      local notch = math.floor(profile.options[name] * 10 + 0.5)
      profile.set_option(name, ui.clamp(notch + step, 0, 10) / 10)
    end,
  }
end

---@param label string
---@param name string
---@return sinball.MenuItem
local function switch(label, name)
  local function flip() profile.set_option(name, not profile.options[name]) end
  local function value() return profile.options[name] and "On" or "Off" end
  return { label = label, value = value, choose = flip, adjust = flip }
end

---@param label string
---@param action string
---@return sinball.MenuItem
local function binding(label, action)
  return {
    label = label,
    value = function() return input.capturing == action and "Press…" or input.label(action) end,
    choose = function() input.capture(action) end,
  }
end

local function open_controls()
  menu.open { title = "CONTROLS", note = "Choose one, then press a key or button", items = {
    binding("Roll left", "left"),
    binding("Roll right", "right"),
    binding("Float", "up"),
    binding("Dive", "down"),
    binding("Boost", "boost"),
    binding("Retry", "retry"),
    { label = "Reset all", choose = function() input.reset_bindings() end },
    { label = "Back", choose = menu.close },
  } }
end

function options.open()
  menu.open { title = "OPTIONS", items = {
    slider("Sound", "sound"),
    slider("Music", "music"),
    switch("Mute", "muted"),
    switch("Shake and rumble", "shake"),
    switch("Full screen", "fullscreen"),
    { label = "Controls", choose = open_controls },
    { label = "Back", choose = menu.close },
  } }
end

return options
