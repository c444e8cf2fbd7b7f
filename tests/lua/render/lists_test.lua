-- Calls that take or give a whole list do what a loop of the single calls does.
local assets, render, test, world = ghost.assets, ghost.render, ghost.test, ghost.world
local check = require "check"

test.case("sprites and rects", function()
  local image = assets.texture("art/quarters.png")
  assert(check.bytes(function()
    render.color(1, 1, 0.5)
    render.sprites(image, { 20, 30, 9, 0.5, 2, 1, 90, 40, 9, 0, 3, 0.5 }, "x y _ angle scale g", 1, 2)
    render.sprites(image, { 150, 10 })
    render.rects({ 5, 100, 20, 10, 0.25 }, "x y width height r")
  end) == check.bytes(function()
    render.color(1, 1, 0.5)
    render.sprite(image, 20, 30, 0.5, 2, 2, 1, 2)
    render.sprite(image, 150, 10)
    render.color(1, 0.5, 0.5)
    render.sprite(image, 90, 40, 0, 3, 3, 1, 2)
    render.color(0.25, 1, 0.5)
    render.rect(5, 100, 20, 10)
  end))
  test.draw(function()
    test.fails(function() render.rects({ 1, 2, 3 }) end, "has 3 numbers")
    test.fails(function() render.rects({ 1, "2" }, "x y") end, "numbers[2]")
    test.fails(function() render.sprites(image, {}, "x y angel") end, "did you mean 'angle'")
  end)
end)

test.case("a texture's colours and a layer's tiles", function()
  local image = assets.new_texture { width = 2, height = 1 }
  assets.set_colors(image, { 1, 0, 0.2, 1, 0, 2, 0, 0 })
  test.equal({ assets.pixel(image, 0, 0) }, { 1, 0, 0.2, 1 })
  test.equal(assets.colors(image), { 1, 0, 0.2, 1, 0, 1, 0, 0 })
  local map = assets.new_map { width = 3, height = 2, tile_width = 1,
    layers = { { name = "a", tiles = { 1, 2, 3, 4, 5, 6 } } } }
  test.equal({ assets.tiles(map, "a") }, { { 1, 2, 3, 4, 5, 6 }, 6 })
  test.equal(assets.tiles(map, 1, 2, 0, 2, 2, { 9, 9, 9, 9, 9 }), { 3, 0, 6, 0 })
end)

test.case("entities' numbers", function()
  local a = world.spawn { x = 1, y = 2, vy = 7, tags = "bee" }
  world.spawn { x = 9 }
  local b = world.spawn { x = 3, y = 4, tags = "bee", body = { circle = 1 } }
  test.equal({ world.read("bee", "y _ x") }, { { 2, 0, 1, 4, 0, 3 }, 6 })
  test.equal(world.read(nil, "x"), { 1, 9, 3 })
  world.write("bee", "vx _ angle", { 10, 99, 0.5, 20, 99, 0 })
  test.equal({ a.vx, a.vy, a.angle, a.x, b.body.vx }, { 10, 7, 0.5, 1, 20 })
  test.fails(function() world.write("bee", "x", { 1 }) end, "there are 2 such entities")
end)
