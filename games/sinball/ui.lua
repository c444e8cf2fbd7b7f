-- Fonts, colours and the few widgets that every screen shares.
local content = require "content"

local assets, input, render = ghost.assets, ghost.input, ghost.render

---The built-in font has one weight; an outline of the text's own colour makes it bold.
---@param size integer
---@param weight number
---@param spacing number
local function font(size, weight, spacing)
  return assets.style_font {
    font = assets.font("sans", size), outline = weight, outline_color = { 1, 1, 1 },
    spacing = spacing,
  }
end

local ui = {
  WIDTH = 800,
  HEIGHT = 600,

  BONE = { 1, 0.94, 0.85 },
  ASH = { 0.72, 0.62, 0.68 },
  GOLD = { 1, 0.76, 0.28 },
  BLOOD = { 0.75, 0.12, 0.16 },
  WATER = { 0.45, 0.85, 1 },
  INK = { 0.05, 0.015, 0.06 },

  small = assets.font("sans", 14),
  body = assets.font("sans", 18),
  bold = font(20, 0.5, 1),
  heading = font(38, 1.5, 4),
  logo = font(104, 5, 12),
  digits = assets.font("mono", 22),
}

---@param x number
---@param low number
---@param high number
function ui.clamp(x, low, high) return math.max(low, math.min(high, x)) end

---@param t number 0 to 1; more or less is cut.
---@return number eased Starts fast and settles.
function ui.ease(t) return 1 - (1 - ui.clamp(t, 0, 1)) ^ 3 end

---A clock for drawing. It stops with a pause, and Ghost spends almost nothing on a still screen.
---@return number seconds
function ui.clock() return ghost.app.time + (ghost.app.alpha - 1) * ghost.app.dt end

---@param color number[]
---@param alpha? number
function ui.color(color, alpha) render.color(color[1], color[2], color[3], alpha or 1) end

---@param alpha number
function ui.shade(alpha)
  ui.color(ui.INK, alpha)
  render.rect(0, 0, ui.WIDTH, ui.HEIGHT)
end

---Text with a shadow.
---@param text string
---@param x number
---@param y number
---@param face ghost.Font
---@param color number[]
---@param align? "left"|"center"|"right"
---@param alpha? number
function ui.text(text, x, y, face, color, align, alpha)
  ui.color(ui.INK, 0.8 * (alpha or 1))
  render.text(text, x + 1, y + 2, face, nil, align)
  ui.color(color, alpha)
  render.text(text, x, y, face, nil, align)
end

---Burning letters, centred on the screen.
---@param text string
---@param y number
---@param face ghost.Font
---@param alpha? number
function ui.title(text, y, face, alpha)
  local _, height = render.measure_text(text, face)
  ui.color(ui.INK, alpha)
  render.text(text, ui.WIDTH / 2 + 2, y + height / 16, face, nil, "center")
  render.send(content.shaders.fire, "span", y + height * 0.15, y + height * 0.95)
  render.send(content.shaders.fire, "time", ui.clock())
  render.shader(content.shaders.fire)
  render.color(1, 1, 1, alpha or 1)
  render.text(text, ui.WIDTH / 2, y, face, nil, "center")
  render.shader()
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param alpha? number
function ui.panel(x, y, width, height, alpha)
  ui.color(ui.INK, 0.92 * (alpha or 1))
  render.rect(x, y, width, height, 10)
  ui.color(ui.GOLD, 0.35 * (alpha or 1))
  render.rect_outline(x, y, width, height, 1.5, 10)
end

---@param action string
local function key(action) return "[" .. input.label(action):gsub("^D%-pad ", "") .. "]" end

---@param text string
---@return string text With each `{action}` replaced by its key or button.
function ui.keys(text) return (text:gsub("{([%w_]+)}", key)) end

---@param name string
function ui.sound(name) ghost.audio.play(assets.sound(name)) end

---Fades to a piece of music, unless it is playing already.
---@param name string
function ui.music(name)
  local music, playing = assets.music(name), ghost.audio.music
  if not playing or playing.asset ~= music then ghost.audio.play_music(music, { fade = 1 }) end
end

return ui
