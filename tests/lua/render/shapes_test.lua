local check = require "check"
local render, test = ghost.render, ghost.test

test.case("every shape, filled and outlined", function()
  check.picture("shapes", function()
    render.clear(0.1, 0.1, 0.2)
    render.color(1, 0.6, 0.2)
    render.rect(8, 8, 36, 30)
    render.rect(52, 8, 36, 30, 10)
    render.circle(112, 23, 16)
    render.ellipse(156, 23, 20, 10)
    render.pie(206, 23, 17, 0.6, 5.6)
    render.color(0.4, 0.9, 1)
    render.rect_outline(8, 48, 36, 30)
    render.rect_outline(52, 48, 36, 30, 4, 10)
    render.circle_outline(112, 63, 16)
    render.ellipse_outline(156, 63, 20, 10, 3)
    render.arc(206, 63, 15, 0.6, 4, 5)
    render.color(0.6, 1, 0.5, 0.7)
    local star = {}
    for i = 0, 9 do
      local radius = i % 2 == 0 and 30 or 12
      star[2 * i + 1], star[2 * i + 2] = radius * math.sin(i * math.pi / 5),
        -radius * math.cos(i * math.pi / 5)
    end
    render.translate(36, 124)
    render.polygon(star)
    render.translate(64, 0)
    render.polygon_outline(star, 2)
    render.polyline({ 40, 25, 48, -25, 56, 25, 75, 0, 90, 20 }, 6)
    render.line(100, -28, 130, -20, 0.5)
    render.translate(115, 10)
    render.rotate(0.4)
    render.rect(-12, -12, 24, 24)
  end)
end)

test.case("upright rectangles and lines cover whole pixels", function()
  test.draw(function()
    render.rect(10.3, 10.3, 10, 10)
    render.line(30, 10, 50, 10)
    render.color(1, 1, 1, 0.5)
    render.rect_outline(60, 10, 20, 20, 2)
  end)
  for x, level in pairs { [9] = 0, [10] = 1, [19] = 1, [20] = 0 } do
    check.pixel(x, 15, level, level, level)
  end
  for y, level in pairs { [9] = 0, [10] = 1, [11] = 0 } do
    check.pixel(40, y, level, level, level)
  end
  check.pixel(59, 9, 0.5, 0.5, 0.5) -- A corner is not drawn twice.
  check.pixel(61, 11, 0, 0, 0)
end)

test.case("a circle's edge is smooth, and its area is right", function()
  for _, radius in ipairs { 3, 20, 70 } do
    local bytes = check.bytes(function() render.circle(80.5, 80.25, radius) end)
    local area, partial = 0, 0
    for i = 4, #bytes, 4 do
      local alpha = bytes:byte(i)
      area = area + alpha / 255
      if alpha > 0 and alpha < 255 then partial = partial + 1 end
    end
    test.near(area, math.pi * radius ^ 2, radius / 2)
    test.near(partial, 2 * math.pi * radius, radius + 2)
  end
end)

test.case("a translucent line does not cover itself at a sharp corner", function()
  local bytes = check.bytes(function()
    render.color(1, 1, 1, 0.5)
    render.polyline({ 20, 120, 35, 20, 50, 120, 65, 20 }, 8)
  end)
  local most = 0
  for i = 4, #bytes, 4 do most = math.max(most, bytes:byte(i)) end
  test.near(most, 128, 1)
end)

test.case("a concave polygon fills alike in either winding", function()
  for _, points in ipairs {
    { 10, 10, 50, 10, 50, 50, 30, 20, 10, 50 }, { 10, 50, 30, 20, 50, 50, 50, 10, 10, 10 },
  } do
    test.draw(function() render.polygon(points) end)
    check.pixel(30, 15, 1, 1, 1)
    check.pixel(30, 40, 0, 0, 0)
  end
end)

test.case("shapes of any colour and transform make one draw call", function()
  test.draw(function()
    for i = 1, 100 do
      render.push()
      render.color(i / 100, 1, 1)
      render.translate(i, i)
      render.circle(0, 0, 4)
      render.rect(0, 0, 4, 4)
      render.line(0, 0, 3, 9)
      render.pop()
    end
  end)
  test.equal((ghost.debug.render_stats()), 1)
end)

test.case("numbers that are not finite are refused, and absurd ones are harmless", function()
  test.draw(function()
    test.fails(function() render.circle(0, 0, math.huge) end, "radius")
    test.fails(function() render.rect(0 / 0, 0, 1, 1) end, "finite")
    test.fails(function() render.polygon { 0, 0, 1, "x", 2, 2 } end, "points[4]")
    test.fails(function() render.polyline { 0, 0, 1 } end, "an x and a y")
    render.polygon {}
    render.polyline({ 5, 5, 5, 5, 5, 5 }, 3)
    render.circle(3e38, 3e38, 3e38)
    render.arc(1e30, 0, 1e30, -3e38, 3e38, 1e-30)
    render.push()
    for _ = 1, 4 do render.scale(1e30) end
    render.rect(1, 1, 1, 1)
    render.circle_outline(1, 1, 1)
    render.pop()
    render.clear(0, 0, 1)
    render.rect(-1e30, 100, 2e30, 1e30)
  end)
  check.pixel(5, 5, 0, 0, 1)
  check.pixel(5, 105, 1, 1, 1)
end)

test.case("pushes and pops must pair up", function()
  test.fails(render.pop, "no push left")
  test.fails(function() for _ = 1, 100 do render.push() end end, "limit is 64")
end)

test.case("the pen is reset for each frame", function()
  test.draw(function()
    render.color(1, 0, 0)
    render.translate(100, 100)
    render.scissor(0, 0, 1, 1)
    render.blend("erase")
  end)
  test.draw(function() render.rect(0, 0, 10, 10) end)
  check.pixel(5, 5, 1, 1, 1)
end)

test.case("points pass through the transform and back", function()
  render.translate(10, 20)
  render.scale(2, 4)
  test.equal({ render.to_target(3, 1) }, { 16, 24 })
  test.equal({ render.from_target(16, 24) }, { 3, 1 })
  test.equal({ render.visible() }, { -5, -5, 120, 40 })
  render.origin()
  render.shear(0.5, 0)
  test.equal({ render.to_target(0, 10) }, { 5, 10 })
end)

test.case("each blend mode gives its colour", function()
  local expected = {
    add = { 1, 0.9, 0.4 }, subtract = { 0, 0.3, 0 }, multiply = { 0.32, 0.18, 0.04 },
    screen = { 0.88, 0.72, 0.36 }, lighten = { 0.8, 0.6, 0.2 }, darken = { 0.4, 0.3, 0.2 },
    erase = { 0, 0, 0 }, replace = { 0.8, 0.3, 0.2 }, alpha = { 0.8, 0.3, 0.2 },
  }
  for mode, color in pairs(expected) do
    test.draw(function()
      render.clear(0.4, 0.6, 0.2)
      render.blend(mode)
      render.color(0.8, 0.3, 0.2)
      render.rect(0, 0, 10, 10)
    end)
    check.pixel(5, 5, table.unpack(color))
  end
  test.fails(function() render.blend("multipy") end, "multiply")
end)

test.case("scissors nest, and masks keep drawing in or out", function()
  check.picture("clipping", function()
    render.push()
    render.translate(10, 10)
    render.scissor(0, 0, 60, 140)
    render.clear(0.2, 0.2, 0.5)
    render.scissor(30, 20, 200, 60)
    render.circle(30, 50, 40)
    render.pop()
    render.mask("draw")
    render.circle(150, 50, 35)
    render.mask("inside")
    render.color(1, 0.5, 0)
    render.rect(100, 30, 100, 40)
    render.mask("draw")
    render.circle(150, 120, 15)
    render.mask("outside")
    render.color(0, 1, 0.5)
    render.rect(100, 100, 100, 40)
  end)
  check.pixel(39, 60, 0.2, 0.2, 0.5)
  check.pixel(40, 60, 1, 1, 1)
  check.pixel(70, 60, 0, 0, 0)
  check.pixel(150, 50, 1, 0.5, 0)
  check.pixel(105, 50, 0, 0, 0)
  check.pixel(150, 120, 0, 0, 0)
  check.pixel(105, 120, 0, 1, 0.5)
end)
