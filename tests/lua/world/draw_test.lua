local test, world, render = ghost.test, ghost.world, ghost.render
local check = require "check"

local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

local function square(options)
  options.image, options.x, options.y = check.art "square", options.x or 20, options.y or 20
  return world.spawn(options)
end

test.case("an image is centred, unless an origin or the sheet says otherwise", function()
  square {}
  square { x = 40, origin = { 0, 0 } }
  local sheet = ghost.assets.sheet("art/steps.json")
  world.spawn { x = 60, y = 20, image = ghost.assets.frame(sheet, "yellow") }
  test.draw()
  check.pixel(16, 16, 1, 1, 1)
  check.background(24, 20)
  check.pixel(47, 27, 1, 1, 1)
  check.background(39, 20)
  check.pixel(67, 27, 1, 1, 0)
end)

test.case("layer, then depth, then age decide what is in front", function()
  local spare = square {}
  local red = square { color = RED }
  world.destroy(spare)
  local green = square { color = GREEN } -- It is newer, in an earlier slot.
  test.draw()
  check.pixel(20, 20, 0, 1, 0)
  world.set_depth(green, 0.5)
  test.draw()
  check.pixel(20, 20, 1, 0, 0)
  world.set_layer(red, -1)
  test.draw()
  check.pixel(20, 20, 0, 1, 0)
  test.draw(function() render.world(-1) end)
  check.pixel(20, 20, 1, 0, 0)
end)

test.case("a layer sorted by y follows its entities as they move", function()
  world.sort_by_y(0)
  local walker = square { y = 18, vy = 60, color = RED }
  world.spawn { parent = walker, x = 4, y = -2, image = check.art "square", color = BLUE }
  square { color = GREEN }
  test.draw()
  check.pixel(17, 19, 0, 1, 0)
  test.ticks(3)
  test.draw()
  check.pixel(17, 19, 1, 0, 0)
  check.pixel(22, 19, 0, 0, 1)
end)

test.case("hidden and disabled entities, and their children, are not drawn", function()
  local parent = world.spawn { visible = false }
  square { parent = parent }
  square { x = 40, enabled = false }
  test.draw()
  check.background(20, 20)
  check.background(40, 20)
  world.set_visible(parent, true)
  test.draw()
  check.pixel(20, 20, 1, 1, 1)
end)

test.case("many alike draw in one call, and the same as sprites one by one", function()
  local image, all = check.art "arrow", {}
  for i = 1, 400 do
    all[i] = world.spawn { x = math.random(-20, 260), y = math.random(-20, 180), image = image }
    if i > 100 and i < 200 then world.set_position(all[i], -500, 0) end
  end
  local function pixels(draw)
    local canvas = render.canvas()
    render.target(canvas)
    draw()
    render.target()
    return render.read_pixels(canvas)
  end
  local function one_by_one()
    for _, entity in ipairs(all) do
      if entity.alive then render.sprite(image, entity.x - 8, entity.y - 8) end
    end
  end
  assert(pixels(render.world) == pixels(one_by_one))
  for i = 1, 400, 7 do world.destroy(all[i]) end
  assert(pixels(render.world) == pixels(one_by_one))
  test.draw(render.world)
  test.equal((ghost.debug.render_stats()), 1)
end)

test.case("an entity's shader and blend do not outlast it", function()
  square { color = RED, shader = ghost.assets.shader("art/invert.glsl"), blend = "add" }
  test.draw(function()
    render.clear(0.5, 0, 0)
    render.world()
    render.color(0, 0, 1)
    render.rect(40, 10, 10, 10)
  end)
  check.pixel(20, 20, 0.5, 1, 1)
  check.pixel(45, 15, 0, 0, 1)
end)

test.case("entities look right, also after the device is lost", function()
  local arrow = check.art "arrow"
  for i, options in ipairs {
    {}, { angle = math.pi / 2 }, { scale = { -1, 1 } }, { scale = 2, color = { 1, 0.8, 0.2 } },
    { color = { 1, 1, 1, 0.4 } }, { shader = ghost.assets.shader("art/invert.glsl") },
  } do
    options.x, options.y, options.image = i * 34, 24, arrow
    world.spawn(options)
  end
  local link = world.spawn { x = 20, y = 70, image = arrow }
  for _ = 1, 5 do link = world.spawn { parent = link, x = 18, angle = 0.4, image = arrow } end
  world.spawn {
    x = 130, y = 90, image = ghost.assets.mesh("art/spike.obj"), scale = 24, yaw = 0.3,
    color = { 0.4, 0.9, 0.5 },
  }
  local walker = world.spawn { x = 200, y = 100, image = check.animation "cycle", scale = 2 }
  world.spawn { parent = walker, y = -12, scale = 0.5, image = render.label { text = "Walker" } }
  test.ticks(13)
  test.draw()
  test.screenshot("references/entities.png", { outliers = 0.005 })
  ghost.debug.lose_device()
  test.ticks(1)
  test.draw()
  test.screenshot("references/entities.png", { outliers = 0.005 })
end)
