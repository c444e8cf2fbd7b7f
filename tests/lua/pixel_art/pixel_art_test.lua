local camera, render, test = ghost.camera, ghost.render, ghost.test

-- One character for each pixel of a row: its colour's initial, or "?" for a mixture.
local function row(y, width)
  local names = { ["000"] = ".", ["100"] = "r", ["010"] = "g", ["111"] = "w" }
  local text = ""
  for x = 0, width - 1 do
    text = text .. (names[("%g%g%g"):format(test.pixel(x, y))] or "?")
  end
  return text
end

test.case("sprites keep their shape at every fraction of a pixel", function()
  local quarters = ghost.assets.texture("art/quarters.png")
  for _, fraction in ipairs { 0.5, 0.51, 0.75, 1.25, 1.49 } do
    camera.set_position(32 + fraction * 3, 24)
    test.draw(function() render.sprite(quarters, fraction, 0.5) end)
    test.equal(row(1, 10), ".rrrrgggg.")
    test.draw(function()
      render.camera()
      render.sprite(quarters, 6.3, 0)
    end)
    assert(row(1, 16):match("^%.+rrrrgggg%.+$"))
  end
end)

test.case("a fractional zoom blends only the pixels between two texels", function()
  local quarters = ghost.assets.texture("art/quarters.png")
  test.draw(function()
    render.scale(1.375)
    render.sprite(quarters, 0, 0)
  end)
  test.equal(row(1, 12), "rrrrr?ggggg.")
end)

local ZOOMS = { 1.1, 1.375, 1.5, 7 / 3, 3.7 }

local function draw_zoomed(zoom, x, y, draw)
  camera.set_zoom(zoom)
  camera.set_position(x, y)
  test.ticks(1)
  test.draw(function()
    render.camera()
    draw()
  end)
end

-- How many pixels of red lie left of `x`, when 16 texels of that width are red and black by turns.
local function red_before(x, width)
  x = math.max(0, math.min(x, 16 * width))
  local stripes = x // (2 * width)
  return stripes * width + math.min(x - stripes * 2 * width, width)
end

test.case("at a fractional zoom of the camera, every texel is as wide as the next", function()
  local pixels = ("\255\0\0\255" .. "\0\0\0\255"):rep(8):rep(4)
  local stripes = ghost.assets.new_texture { width = 16, height = 4, pixels = pixels }
  for step, zoom in ipairs(ZOOMS) do
    draw_zoomed(zoom, 8 + step / 13, 2.3, function() render.sprite(stripes, 0, 0) end)
    local left = 0
    while test.pixel(left, 24) == 0 do left = left + 1 end
    for x = 0, 63 do
      test.near(test.pixel(x, 24), red_before(x + 1 - left, zoom) - red_before(x - left, zoom), 0.02)
    end
  end
end)

test.case("at a fractional zoom of the camera, tiles show no seam and none of their neighbours", function()
  local map = ghost.assets.new_map { width = 32, height = 32, tile_width = 4,
    tileset = ghost.assets.texture("art/quarters.png") }
  for cell = 0, 32 * 32 - 1 do ghost.assets.set_tile(map, 1, cell % 32, cell // 32, 2) end
  for step, zoom in ipairs { 0.7, table.unpack(ZOOMS) } do
    draw_zoomed(zoom, 64 + step / 7, 64.5 - step / 3, function() render.map(map) end)
    for y = 0, 47 do test.equal(row(y, 64), ("g"):rep(64)) end
  end
end)

test.case("shapes have hard edges", function()
  test.draw(function()
    render.circle(8, 8, 6)
    render.line(16, 0, 20, 20)
  end)
  assert(row(4, 24):match("^%.+w+%.+w%.+$"))
end)
