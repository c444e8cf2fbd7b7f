local assets, render, test, world = ghost.assets, ghost.render, ghost.test, ghost.world

local function red(x, y) return (test.pixel(x, y)) end

local function through(effects, draw)
  test.draw(function()
    draw()
    render.effects(effects)
  end)
end

local function grey() render.clear(0.5, 0.5, 0.5) end

test.case("a float canvas keeps what is over 1", function()
  for _, float in ipairs { false, true } do
    local canvas = render.canvas { float = float }
    test.equal(canvas.float, float)
    render.target(canvas)
    render.clear(1, 0.25, 0)
    render.blend("add")
    render.rect(0, 0, 64, 64)
    render.blend()
    render.target()
    test.equal({ render.read_pixel(canvas, 1, 1) }, { 1, 1, 1, 1 })
    test.draw(function()
      render.color(0.4, 0.4, 0.4)
      render.sprite(canvas, 0, 0)
    end)
    test.near(red(5, 5), float and 0.8 or 0.4, 0.01)
  end
end)

test.case("a blur spreads an edge evenly, as far in the game's units at any resolution", function()
  for _, scale in ipairs { 1, 3 } do
    test.set_picture_size(64 * scale, 64 * scale)
    through({ blur = 12 }, function() render.rect(0, 0, 32, 64) end)
    test.near(red(32 * scale, 9) + red(32 * scale - 1, 9), 1, 0.03)
    test.near(red(38 * scale, 9), 0.16, 0.04)
    test.near(red(2 * scale, 9), 1, 0.01)
  end
end)

test.case("only what is over the threshold glows, in its own colour", function()
  through({ bloom = 1 }, function()
    render.color(1, 0, 0)
    render.rect(8, 24, 12, 12)
    render.color(0, 0.5, 0)
    render.rect(44, 24, 12, 12)
  end)
  assert(red(21, 30) > 0.1 and red(26, 30) > 0.01 and red(26, 30) < red(21, 30))
  test.equal(select(2, test.pixel(43, 30)), 0)
end)

test.case("a table grades colours, between its entries too", function()
  local pixels = {}
  for i = 0, 63 do
    local r, g, b = i % 4, i // 16, i % 16 // 4
    pixels[i + 1] = string.char(b * 85, r * 85, g * 85, 255)
  end
  local rotated = assets.new_texture { width = 16, height = 4, pixels = table.concat(pixels) }
  through({ grade = rotated }, function() render.clear(0.1, 0.5, 0.9) end)
  for i, wanted in ipairs { 0.9, 0.1, 0.5 } do test.near(select(i, test.pixel(3, 3)), wanted, 0.01) end
  through({ grade = rotated, grade_amount = 0.25 }, function() render.clear(0.1, 0.5, 0.9) end)
  test.near(red(3, 3), 0.3, 0.01)
  test.fails(function() through({ grade = assets.new_texture { width = 8, height = 8 } }, grey) end, "N squares")
end)

test.case("a palette leaves only its colours, and a dither mixes them", function()
  local palette = assets.new_texture { width = 2, height = 1, pixels = "\0\0\0\255\255\255\255\255" }
  for dither, wanted in pairs { [0] = 0, [1] = 4 } do
    through({ palette = palette, dither = dither }, function() render.clear(0.25, 0.25, 0.25) end)
    local whites = 0
    for i = 0, 15 do whites = whites + red(i % 4, i // 4) end
    test.equal(whites, wanted)
  end
end)

test.case("a vignette darkens the corners, and a curved screen cuts them off", function()
  through({ vignette = 0.5 }, grey)
  test.near(red(32, 32), 0.5, 0.01)
  test.near(red(0, 0), 0.25, 0.01)
  through({ crt_curve = 1 }, grey)
  test.near(red(32, 32), 0.5, 0.01)
  test.equal(red(0, 0), 0)
end)

test.case("blending behind fills only what is transparent", function()
  test.draw(function()
    render.clear(0, 0, 0, 0)
    render.rect(0, 0, 8, 8)
    render.blend("behind")
    render.color(0.5, 0, 0)
    render.rect(0, 0, 64, 64)
  end)
  test.equal(red(4, 4), 1)
  test.near(red(20, 4), 0.5, 0.01)
end)

test.case("entities with their own shader values share one draw call", function()
  local image = assets.new_texture { width = 2, height = 2, pixels = ("\0\0\255\255"):rep(4) }
  local flash = assets.new_shader "vec4 fragment(vec4 c, vec2 uv) { return texture(image, uv) + ghost_extra; }"
  local row = {}
  for i = 1, 100 do row[i] = world.spawn { x = i % 32 * 2 + 1, y = i // 32 * 2 + 1, image = image, shader = flash } end
  world.set_extra(row[5], 1)
  world.spawn { x = 21, y = 21, image = image, shader = flash, extra = { 0, 1 } }
  test.draw(function() render.world() end)
  test.equal((ghost.debug.render_stats()), 1)
  test.equal({ red(8, 0), red(10, 0), red(12, 0) }, { 0, 1, 0 })
  test.equal({ test.pixel(20, 20) }, { 0, 1, 1, 1 })
  test.equal({ world.extra(row[5]) }, { 1, 0, 0, 0 })
end)
