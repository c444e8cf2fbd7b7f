local check = require "check"
local assets, render, test = ghost.assets, ghost.render, ghost.test

local function frame(name) return assets.frame(assets.sheet("art/sheet.json"), name) end

test.case("sprites turn, scale, flip, tint, repeat and stretch", function()
  local quarters, panel = check.crisp("art/quarters.png"), check.crisp("art/panel.png")
  render.set_wrap(quarters, "repeat")
  render.set_wrap(panel, "mirror")
  check.picture("sprites", function()
    render.clear(0.2, 0.2, 0.2)
    render.sprite(quarters, 8, 8)
    render.sprite(quarters, 24, 8, 0, 4)
    render.sprite(quarters, 96, 8, 0, -4, 4)
    render.sprite(quarters, 124, 24, math.pi / 2, 4, 4, 4, 4)
    render.region(panel, 0, 0, 6, 6, 150, 8, 0, 5)
    render.region(quarters, -4, 0, 40, 16, 8, 52, 0, 2)
    render.region(panel, 0, 0, 48, 16, 100, 52, 0, 2)
    render.nine_slice(panel, 8, 96, 90, 50, 4)
    render.nine_slice(panel, 106, 96, 6, 50, 4)
    render.triangles({
      130, 150, 0, 1, 1, 1, 1, 1, 180, 150, 1, 1, 1, 1, 1, 1, 155, 100, 0.5, 0, 1, 1, 1, 1,
    }, quarters)
    render.triangles {
      185, 150, 0, 0, 1, 0, 0, 1, 235, 150, 0, 0, 0, 1, 0, 1, 210, 100, 0, 0, 0, 0, 1, 1,
    }
    render.color(1, 0.5, 1, 0.5)
    render.sprite(quarters, 196, 8, 0, 4)
  end)
  check.pixel(8, 8, 1, 0, 0)
  check.pixel(15, 15, 1, 1, 0)
  check.pixel(66, 10, 0, 1, 0)
  check.pixel(110, 10, 0, 0, 1)
  check.pixel(226, 38, 0.6, 0.35, 0.1)
end)

test.case("a turned or trimmed frame draws as the picture it was packed from", function()
  local function drawn(name, x, y)
    return check.bytes(function()
      render.scale(3)
      render.sprite(frame(name), x, y, 0, 1, 1, 0, 0)
      render.region(frame(name), 12 - x, 11 - y, 5, 3, 30, 30)
    end)
  end
  local function short_form(name, x, y)
    return check.bytes(function() render.sprite(frame(name), x, y) end)
  end
  assert(short_form("trimmed", 7, 5) == check.bytes(function()
    render.sprite(frame("plain"), 10, 10, 0)
  end))
  local plain = drawn("plain", 10, 10)
  assert(plain:find("\0\0\255\255", 1, true))
  for _, other in ipairs { drawn("turned", 10, 10), drawn("trimmed", 7, 5) } do
    for i = 1, #plain do
      if math.abs(plain:byte(i) - other:byte(i)) > 3 then error("byte " .. i .. " differs") end
    end
  end
end)

test.case("a filtered frame takes no colour from its neighbours in the sheet", function()
  test.draw(function() render.sprite(frame("plain"), 10, 10, 0, 10, 10, 0, 0) end)
  check.pixel(10, 10, 1, 0, 0)
  check.pixel(89, 49, 1, 1, 0)
end)

test.case("tiles show no seams at a fractional position and zoom", function()
  test.draw(function()
    render.translate(-3.37, -2.61)
    render.scale(1.37)
    for y = 0, 20 do
      for x = 0, 20 do render.region(frame("plain"), 0, 0, 4, 2, x * 4, y * 2) end
    end
  end)
  for i = 0, 40 do check.pixel(i, i, 1, 0, 0) end
end)

test.case("soft edges have no dark fringe, scaled or through a canvas", function()
  local spot, canvas = assets.texture("art/spot.png"), render.canvas { width = 40, height = 40 }
  render.target(canvas)
  render.sprite(spot, 0, 0, 0, 5)
  render.target()
  test.draw(function()
    render.clear(1, 1, 1)
    render.sprite(spot, 0, 0, 0, 10)
    render.sprite(canvas, 80, 0, 0, 2)
  end)
  for x = 0, 159, 2 do check.pixel(x, 40, 1, 1, 1) end
  local r, _, _, a = render.read_pixel(canvas, 10, 20)
  test.near(r, 1, 0.02)
  test.near(a, 0.6, 0.05)
end)

test.case("mipmaps average an image that is drawn small", function()
  local quarters = assets.texture("art/quarters.png")
  render.set_filter(quarters, "mipmap")
  render.set_wrap(quarters, "repeat")
  test.draw(function() render.region(quarters, 2, 2, 160, 160, 0, 0, 0, 1 / 16) end)
  check.pixel(4, 4, 0.5, 0.5, 0.25)
end)

test.case("many sprites make one draw call and no garbage", function()
  local quarters = assets.texture("art/quarters.png")
  local points = { 0, 0, 9, 0, 9, 9, 5, 2 }
  local function scene()
    for i = 1, 2000 do
      render.color(1, 1, i / 2000)
      render.sprite(quarters, i % 200, i % 150, i, 1.5)
    end
    render.polygon(points)
  end
  test.draw(function()
    scene()
    local before = collectgarbage("count")
    scene()
    test.equal(collectgarbage("count"), before)
  end)
  local draw_calls, quads = ghost.debug.render_stats()
  test.equal({ draw_calls, quads }, { 4, 4000 })
end)

test.case("a geometry draws its indexed triangles until it is destroyed", function()
  local square = render.geometry {
    vertices = {
      0, 0, 0, 0, 1, 1, 1, 1, 16, 0, 1, 0, 1, 1, 1, 1,
      0, 16, 0, 1, 1, 1, 1, 1, 16, 16, 1, 1, 1, 1, 1, 1,
    },
    indices = { 1, 2, 3, 3, 2, 4 },
  }
  test.equal(square.triangle_count, 2)
  local quarters = check.crisp("art/quarters.png")
  test.draw(function()
    render.translate(20, 20)
    render.color(1, 0.5, 1)
    render.draw_geometry(square, quarters)
  end)
  render.destroy(square)
  check.pixel(21, 21, 1, 0, 0)
  check.pixel(34, 34, 1, 0.5, 0)
  assert(not square.alive)
  test.fails(function() render.geometry { vertices = { 0, 0, 0, 0, 1, 1, 1, 1 } } end, "triangles")
  test.fails(function()
    render.geometry { vertices = { 0, 0, 0, 0, 1, 1, 1, 1 }, indices = { 1, 1, 2 } }
  end, "indices[3]")
end)

test.case("only an image can be drawn, and only in draw or on a canvas", function()
  local quarters = assets.texture("art/quarters.png")
  test.fails(function() render.sprite(quarters, 0, 0) end, "only in draw")
  test.draw(function()
    test.fails(function() render.sprite("art/quarters.png", 0, 0) end, "must be a texture")
    test.fails(function() render.sprite(quarters, 0) end, "'y' must be a number")
  end)
end)

test.case("a sprite or a text with no position is drawn at the origin", function()
  local quarters = check.crisp("art/quarters.png")
  test.draw(function()
    render.translate(40, 8)
    render.text("a")
    render.sprite(quarters)
    test.fails(function() render.sprite(quarters, nil, 5) end, "'x' must be a number")
  end)
  check.pixel(40, 8, 1, 0, 0)
end)
