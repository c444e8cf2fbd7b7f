-- The first three tiles of art/tiles.png are plain red, green and blue.
local assets, render, test = ghost.assets, ghost.render, ghost.test

local RED, GREEN, BLUE, BLACK = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 }

local function rgb(x, y) return { table.unpack({ test.pixel(x, y) }, 1, 3) } end

local function draw(...)
  local arguments = table.pack(...)
  test.draw(function() render.map(table.unpack(arguments, 1, arguments.n)) end)
end

local function filled(side, id, orientation)
  local map = assets.new_map { width = side, height = side, tile_width = 16,
    orientation = orientation, tileset = assets.texture("art/tiles.png") }
  for cell = 0, side * side - 1 do assets.set_tile(map, 1, cell % side, cell // side, id) end
  return map
end

test.case("flips, colour keys, objects and LDtk draw, also after a lost device", function()
  for _ = 1, 2 do
    test.draw(function()
      render.clear(0.2, 0.2, 0.2)
      render.map(assets.map("maps/yard.tmx"), 2, 2)
      render.map(assets.map("maps/cave.ldtk"), 2, 86)
      render.map(assets.map("maps/cave.ldtk", "Depths"), 56, 100)
      render.tile(assets.map("maps/endless.tmj"), 90, 86, 11, false, true)
      render.tile(assets.map("maps/endless.tmj"), 120, 100, 12)
    end)
    test.screenshot("references/maps.png")
    ghost.debug.lose_device()
  end
end)

test.case("a hidden layer is drawn only by its own name", function()
  local map = assets.map("maps/yard.tmx")
  draw(map, 0, 0, "secret")
  test.equal({ rgb(24, 8), rgb(8, 72) }, { GREEN, BLACK })
  draw(map, 0, 0, "scenery")
  test.equal({ rgb(30, 1), rgb(8, 72), rgb(12, 48) }, { { 1, 1, 1 }, RED, BLACK })
end)

test.case("tiles animate with the simulation's time", function()
  local map = assets.map("maps/yard.tmx")
  for _, step in ipairs { { 5, RED }, { 1, BLUE }, { 11, BLUE }, { 1, RED } } do
    test.ticks(step[1])
    draw(map)
    test.equal(rgb(120, 8), step[2])
  end
end)

test.case("a changed tile shows at once, and takes LDtk's tiles of its cell away", function()
  local map = assets.map("maps/cave.ldtk")
  assets.set_tile(map, "Rock", 1, 1, 0)
  assets.set_tile(map, "Moss", 1, 0, 1)
  draw(map)
  test.equal({ rgb(8, 28), rgb(24, 24), rgb(24, 8) }, { RED, BLACK, RED })
end)

test.case("a layer with parallax moves less than the view", function()
  local map = assets.map("maps/endless.tmj")
  draw(map, 64, 32)
  test.equal({ rgb(31, 40), rgb(32, 40), rgb(32, 24), rgb(63, 24) }, { BLACK, BLUE, RED, GREEN })
end)

test.case("there is no seam or bleeding at any fraction, zoom or angle", function()
  local map, canvas = filled(40, 2), render.canvas { width = 96, height = 96 }
  for i = 1, 24 do
    render.target(canvas)
    render.clear(0, 0, 0)
    render.push()
    render.scale(0.4 + i * 0.137)
    render.rotate(i % 4 == 0 and 0.3 or 0)
    render.map(map, -200 - i / 8, -200.5 + i / 7)
    render.pop()
    render.target()
    assert(render.read_pixels(canvas) == ("\0\255\0\255"):rep(96 * 96), "a seam at step " .. i)
  end
end)

test.case("there is no seam or bleeding at a fractional zoom of the camera", function()
  local map, canvas = filled(40, 2), render.canvas { width = 160, height = 120 }
  for step, zoom in ipairs { 0.37, 0.75, 1.01, 1.5, 7 / 3, 3.9 } do
    ghost.camera.set_zoom(zoom)
    ghost.camera.set_position(320 + step / 7, 320.5 - step / 3)
    test.ticks(1)
    render.target(canvas)
    render.clear(0, 0, 0)
    render.push()
    render.camera()
    test.near(select(3, render.visible()), 160 / zoom, 0.01)
    render.map(map)
    render.pop()
    render.target()
    assert(render.read_pixels(canvas) == ("\0\255\0\255"):rep(160 * 120), "a seam at zoom " .. zoom)
  end
end)

test.case("only what is visible is drawn, and all of that", function()
  for _, orientation in ipairs { "orthogonal", "isometric", "staggered", "hexagonal" } do
    local map = filled(100, 2, orientation)
    local x, y = assets.cell_center(map, 64, 64)
    draw(map, 80 - x, 60 - y)
    local calls, quads = ghost.debug.render_stats()
    assert(calls == 1 and quads >= 80 and quads <= 220, orientation .. " drew " .. quads)
    test.equal({ rgb(0, 0), rgb(159, 0), rgb(0, 119), rgb(159, 119) },
      { GREEN, GREEN, GREEN, GREEN })
  end
end)

test.case("a tall tile shows while its cell is out of view", function()
  draw(assets.map("maps/endless.tmj"), -9000 * 16, -7000 * 16 + 120, "near")
  assert(rgb(8, 118)[2] > 0.5)
end)

test.case("absurd positions and scales end at once", function()
  local map = assets.map("maps/endless.tmj")
  test.draw(function()
    render.map(map, 3e38, -3e38)
    render.scale(0)
    render.map(map)
  end)
  test.equal(rgb(8, 8), BLACK)
end)

test.case("a map that has been in view for long draws as one that is new to it", function()
  local function checkered(side, orientation)
    local map = filled(side, 1, orientation)
    for cell = 0, side * side - 1, 3 do
      assets.set_tile(map, 1, cell % side, cell // side, cell % 7, cell % 2 == 0)
    end
    return map
  end
  local canvas = render.canvas { width = 160, height = 120 }
  local function pixels(map, x, y)
    render.target(canvas)
    render.clear(0, 0, 0)
    render.push()
    render.color(1, 0.5, 1)
    render.scale(0.5)
    render.map(map, x, y)
    render.pop()
    render.target()
    return render.read_pixels(canvas)
  end
  for side, orientation in pairs { [40] = "orthogonal", [100] = "isometric" } do
    local old, new = checkered(side, orientation), checkered(side, orientation)
    local x, y = assets.cell_center(old, 15, 15)
    for step = 1, 60 do
      if step == 40 then
        for _, map in ipairs { old, new } do assets.set_tile(map, 1, 24, 24, 3, true) end
      end
      if step == 50 then ghost.debug.lose_device() end
      -- A change anywhere in a layer makes it new again.
      assets.set_tile(new, 1, side - 1, 0, step % 2)
      local at_x, at_y = 160 - x - 4 * step, 120 - y - 2 * step
      assert(pixels(old, at_x, at_y) == pixels(new, at_x, at_y), orientation .. " " .. step)
    end
  end
end)

test.case("tiles go on animating in a view that stands still", function()
  local map = assets.map("maps/endless.tmj")
  for cell = 0, 399 do assets.set_tile(map, "near", cell % 20, cell // 20, 8) end
  for _ = 1, 6 do draw(map) end
  test.equal(rgb(8, 40), RED)
  test.ticks(6)
  draw(map)
  test.equal(rgb(8, 40), BLUE)
end)
