-- Flat shapes in colours written as 0xRRGGBB, and a way to keep a canvas as a PNG.
local render = ghost.render
local brush = {}
local INK = 0x2a2233
local inking = false

local function dip(color, alpha)
  if inking then color = INK end
  render.color((color >> 16) / 255, (color >> 8 & 255) / 255, (color & 255) / 255, alpha)
end

function brush.poly(color, ...) dip(color) render.polygon { ... } end
function brush.box(color, x, y, w, h, radius) dip(color) render.rect(x, y, w, h, radius) end
function brush.line(color, width, ...) dip(color) render.polyline({ ... }, width) end
function brush.oval(color, x, y, rx, ry, alpha)
  dip(color, alpha)
  render.ellipse(x, y, rx, ry or rx)
end
function brush.arc(color, width, x, y, r, from, to)
  dip(color)
  render.arc(x, y, r, from, to, width)
end
function brush.dome(color, x, y, r) dip(color) render.pie(x, y, r, math.pi, 2 * math.pi) end

---@return integer color A darker one, by a factor below 1.
function brush.shade(color, factor)
  local function part(shift) return math.floor((color >> shift & 255) * factor) << shift end
  return part(16) | part(8) | part(0)
end

---Paints a figure with a dark line round its silhouette.
function brush.outlined(paint, ...)
  inking = true
  for step = 0, 11 do
    render.push()
    render.translate(1.2 * math.cos(step * math.pi / 6), 1.2 * math.sin(step * math.pi / 6))
    paint(...)
    render.pop()
  end
  inking = false
  paint(...)
end

---Paints at four times the size in pixels, and stores half of that, for smooth edges.
function brush.save(path, width, height, paint)
  local canvas = render.canvas { width = width * 4, height = height * 4 }
  render.push()
  render.target(canvas)
  render.scale(4)
  paint()
  render.target()
  render.pop()
  local command = "convert -size %dx%d -depth 8 rgba:- -scale 50%% -strip %s"
  local pipe = assert(io.popen(command:format(width * 4, height * 4, path), "w"))
  pipe:write(render.read_pixels(canvas))
  assert(pipe:close())
  render.destroy(canvas)
end

return brush
