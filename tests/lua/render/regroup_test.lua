local assets, render, test = ghost.assets, ghost.render, ghost.test
local check = require "check"

-- Things of every kind, which overlap here and there. `between` runs after each.
local function scene(images, between)
  return function()
    local random = ghost.random.stream(7)
    local function number(most) return ghost.random.number(random) * most end
    for i = 1, 600 do
      local x, y, kind = number(ghost.window.width), number(ghost.window.height), number(8) // 1
      render.color(number(1), number(1), number(1), 0.5 + number(0.5))
      render.blend(i % 7 == 0 and "add" or "alpha")
      if kind < 5 then
        render.sprite(images[kind + 1], x, y, i % 3 * 0.7, 2 + number(7))
      elseif kind == 5 then
        render.rect(x, y, 6, 2)
      elseif kind == 6 then
        render.circle(x, y, 1 + number(4))
      else
        render.text("a", x, y)
      end
      if i % 250 == 0 then render.rect(0, 0, ghost.window.width, ghost.window.height / 2) end
      between()
    end
  end
end

test.case("things that do not overlap share draw calls, and no pixel changes", function()
  local images = {}
  for i = 1, 5 do
    images[i] = assets.new_texture { width = 1, height = 1,
      pixels = string.char(i * 50, 255 - i * 50, i % 2 * 255, 200) }
  end
  local apart, joined = render.canvas(), render.canvas()
  test.draw(function()
    render.target(apart)
    scene(images, function() render.target() render.target(apart) end)() -- A pass of one thing has nothing to join.
    render.target(joined)
    scene(images, function() end)()
  end)
  assert(render.read_pixels(apart) == render.read_pixels(joined))
  test.draw(scene(images, function() end))
  assert(ghost.debug.render_stats() < 300)
end)

test.case("the screen shows each canvas as it was when it was drawn", function()
  local canvases = { render.canvas { width = 8, height = 8 }, render.canvas { width = 8, height = 8 } }
  test.draw(function()
    for i = 0, 3 do
      render.target(canvases[i % 2 + 1])
      render.clear(i / 4, 1, 0)
      render.target()
      render.sprite(canvases[i % 2 + 1], i * 8, 0)
    end
  end)
  for i = 0, 3 do check.pixel(i * 8 + 4, 4, i / 4, 1, 0) end
end)

test.case("a grid of units, each a sprite, a bar and a name, takes three draw calls", function()
  local image = assets.new_texture { width = 4, height = 4 }
  test.draw(function()
    for i = 0, 23 do
      local x, y = i % 6 * 32, i // 6 * 32
      render.sprite(image, x, y)
      render.rect(x, y, 8, 2)
      render.text("a", x, y)
    end
  end)
  test.equal(ghost.debug.render_stats(), 3)
end)

test.case("order holds among more overlapping things than the grid can number", function()
  local red = assets.new_texture { width = 1, height = 1, pixels = "\255\0\0\255" }
  local green = assets.new_texture { width = 1, height = 1, pixels = "\0\255\0\255" }
  test.draw(function()
    for i = 1, 70000 do
      render.sprite(i % 2 == 1 and red or green, 4, 4, 0, 4)
      if i == 40001 then render.sprite(green, 40, 4, 0, 4) render.sprite(red, 40, 4, 0, 4) end
    end
  end)
  check.pixel(6, 6, 0, 1, 0)
  check.pixel(42, 6, 1, 0, 0)
end)
