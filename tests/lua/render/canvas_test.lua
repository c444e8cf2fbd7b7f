local check = require "check"
local assets, render, test = ghost.assets, ghost.render, ghost.test

local function paint(canvas, r, g, b)
  render.target(canvas)
  render.clear(r, g, b)
  render.target()
end

test.case("a canvas starts transparent, and keeps what ticks draw on it", function()
  local canvas = render.canvas { width = 20, height = 10 }
  test.equal({ canvas.width, canvas.height, render.canvas().width }, { 20, 10, 240 })
  for x = 0, 9 do
    render.target(canvas)
    render.rect(x, 0, 1, 5)
    render.target()
    test.ticks(1)
  end
  test.draw(function()
    render.clear(0, 0, 1)
    render.sprite(canvas, 0, 0)
  end)
  check.pixel(0, 0, 1, 1, 1)
  check.pixel(9, 4, 1, 1, 1)
  check.pixel(9, 5, 0, 0, 1)
end)

test.case("a copy keeps what its source held then", function()
  local source, copy = render.canvas(), render.canvas()
  paint(source, 1, 0, 0)
  render.target(copy)
  render.sprite(source, 0, 0)
  paint(source, 0, 1, 0)
  render.destroy(source)
  test.ticks(2)
  test.equal({ render.read_pixel(copy, 5, 5) }, { 1, 0, 0, 1 })
  test.fails(function() render.target(source) end, "destroyed")
end)

test.case("a canvas keeps a texture's pixels from before they were changed", function()
  local texture = assets.new_texture { width = 1, height = 1, pixels = "\255\0\0\255" }
  local canvas = render.canvas()
  render.target(canvas)
  render.sprite(texture, 0, 0)
  assets.set_pixels(texture, "\0\255\0\255")
  render.sprite(texture, 1, 0)
  render.target()
  test.equal(render.read_pixels(canvas, 0, 0, 2, 1), "\255\0\0\255\0\255\0\255")
end)

test.case("pixels written to a canvas read back", function()
  local canvas = render.canvas { width = 4, height = 3 }
  paint(canvas, 0, 0, 1)
  local pixels = "\1\2\3\255\255\0\0\128\0\0\0\0\9\8\7\255"
  render.color(1, 0, 0)
  render.translate(50, 50)
  render.write_pixels(canvas, pixels, 1, 1, 2, 2)
  test.equal(render.read_pixels(canvas, 1, 1, 2, 2), pixels)
  test.equal({ render.read_pixel(canvas, 0, 0) }, { 0, 0, 1, 1 })
  test.fails(function() render.write_pixels(canvas, pixels) end, "take 48 bytes")
  test.fails(function() render.read_pixels(canvas, 2, 0, 3, 1) end, "width")
end)

test.case("a canvas is not drawn on itself, nor made past the limits", function()
  local canvas = render.canvas()
  render.target(canvas)
  test.fails(function() render.sprite(canvas, 0, 0) end, "on itself")
  test.fails(function() render.canvas { width = 9000 } end, "8192")
  test.fails(function()
    local held = {}
    for i = 1, 5 do held[i] = render.canvas { width = 8192, height = 8192 } end
    return held
  end, "1024 MiB")
end)

test.case("after a lost device the frame is the same, and canvases are to be redrawn", function()
  local quarters, cube = check.crisp("art/quarters.png"), assets.mesh("art/cube.obj")
  local tint = assets.shader("shaders/tint.glsl")
  render.send(tint, "tint", 0.5, 1, 1)
  local function scene()
    render.mesh(cube, 60, 60, 0, 20, 0.5)
    render.shader(tint)
    render.sprite(quarters, 100, 10, 0, 4)
  end
  local canvas, losses = render.canvas(), 0
  ghost.events.on("canvas_lost", function() losses = losses + 1 end)
  local before = check.bytes(scene)
  assert(before:find("\0\255\0\255", 1, true))
  paint(canvas, 1, 0, 0)
  ghost.debug.lose_device()
  test.ticks(1)
  test.equal(losses, 1)
  assert(check.bytes(scene) == before)
  test.equal({ render.read_pixel(canvas, 0, 0) }, { 0, 0, 0, 0 })
end)
