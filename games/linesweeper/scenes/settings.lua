-- Ghost's settings menu, in the colours of the sea.
local content = require "content"
local paint = require "paint"

local settings = {}

local ROW = { color = { 0.4, 1, 0.82, 0.08 }, hover = { color = { 0.4, 1, 0.82, 0.18 } } }
local THEME = {
  font_size = 17, text = paint.WHITE, faint = paint.DIM, accent = paint.MINT, radius = 10,
  panel = paint.INK, title = paint.INK, border = { 0.2, 0.5, 0.45 }, control = { 0.08, 0.2, 0.22 },
  skin = {
    window = { padding = 20 },
    title = { font = content.fonts.large, text = paint.MINT, padding = 20 },
    button = ROW, chooser = ROW, slider = ROW,
  },
}
local OPTIONS = {
  width = 460,
  actions = { "left", "right", { "down", "Sink" }, "turn", "turn_back", "drop", "hold", "sonar" },
}

function settings.enter() ghost.ui.set_theme(THEME) end

function settings.update()
  if ghost.ui.feedback then ghost.audio.play(content.sounds.tick, { volume = 2 }) end
  if not ghost.settings.menu(OPTIONS) then ghost.scene.pop() end
end

settings.ITEM = { label = "Settings", choose = function() ghost.scene.push(settings) end }

return settings
