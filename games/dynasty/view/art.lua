-- Pictures, fonts and colours. Each name becomes a handle once.
local assets, render = ghost.assets, ghost.render

local art = {}
art.HOUSES = { { 0.25, 0.5, 0.88 }, { 0.85, 0.26, 0.24 } }
art.INK, art.PAPER, art.FAINT = { 0.11, 0.1, 0.16 }, { 0.98, 0.95, 0.87 }, { 0.68, 0.66, 0.72 }
art.GOLD, art.GOOD, art.BAD = { 1, 0.85, 0.3 }, { 0.55, 0.9, 0.45 }, { 1, 0.45, 0.38 }

local function frames_of(sheet)
  return setmetatable({}, { __index = function(known, name)
    known[name] = assets.frame(assets.sheet(sheet), name)
    return known[name]
  end })
end

art.frames = frames_of("atlas") ---@type table<string, ghost.Frame>
art.faces = frames_of("faces") ---@type table<string, ghost.Frame>

function art.load()
  art.logo = assets.texture("logo")
  art.small, art.body = assets.font("sans", 12), assets.font("sans", 15)
  art.large = assets.font("sans", 20)
  art.loud = assets.style_font { font = art.large, outline = 2, outline_color = art.INK }
  ghost.ui.set_theme {
    text = art.PAPER, faint = art.FAINT, accent = { 0.85, 0.62, 0.18 },
    panel = { 0.11, 0.1, 0.16 }, title = { 0.2, 0.27, 0.5 }, control = { 0.23, 0.22, 0.33 },
    hover = { 0.33, 0.32, 0.47 }, field = { 0.07, 0.06, 0.1 }, border = { 0.42, 0.36, 0.28 },
    font_size = 14, radius = 5,
  }
end

---@param color number[]
function art.color(color, alpha) render.color(color[1], color[2], color[3], alpha) end

---Draws a frame of the atlas, which has two pixels to each of the map's.
function art.draw(name, x, y, scale)
  render.sprite(art.frames[name], x, y, 0, (scale or 1) / 2)
end

---@param color number[]
function art.bar(x, y, width, height, share, color)
  art.color(art.INK)
  render.rect(x - 1, y - 1, width + 2, height + 2, 2)
  art.color(color)
  render.rect(x, y, width * math.min(share, 1), height, 1)
end

return art
