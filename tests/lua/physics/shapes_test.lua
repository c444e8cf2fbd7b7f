local physics, test, scene = ghost.physics, ghost.test, require("scene")

test.case("every shape rests on the floor where its outline says", function()
  scene.floor()
  local resting = {
    [physics.body { x = 0, y = -50, circle = 12 }] = -12,
    [physics.body { x = 100, y = -50, box = { 30, 20 } }] = -10,
    [physics.body { x = 200, y = -50, capsule = { 50, 16 } }] = -8,
    [physics.body { x = 300, y = -50, capsule = { 16, 50 }, fixed_rotation = true }] = -25,
    [physics.body { x = 400, y = -50, polygon = { -20, 5, 20, 5, 0, -20 } }] = -5,
    [physics.body { x = 500, y = -50, circle = 5, offset = { 0, 30 } }] = -35,
    [physics.body { x = 600, y = -50, segment = { -20, 0, 20, 0 } }] = -0.5,
  }
  test.ticks(120)
  for body, y in pairs(resting) do
    test.near(body.y, y, 0.6)
  end
end)

test.case("a concave polygon holds a ball in either winding", function()
  physics.set_gravity(0, scene.G)
  local cup = { -30, -60, -20, -60, -20, 0, 20, 0, 20, -60, 30, -60, 30, 10, -30, 10 }
  local reversed = {}
  for i = #cup - 1, 1, -2 do
    table.move(cup, i, i + 1, #reversed + 1, reversed)
  end
  physics.body { type = "static", polygon = cup }
  physics.body { type = "static", x = 200, polygon = reversed }
  local a, b = physics.body { y = -99, circle = 8 }, physics.body { x = 200, y = -99, circle = 8 }
  test.ticks(90)
  test.near(a.y, -8, 0.5)
  test.near(b.y, -8, 0.5)
  test.near(physics.body { x = 900, polygon = cup }.mass, 1800 / 64 ^ 2, 1e-5)
end)

test.case("a polygon may have hundreds of points", function()
  scene.floor()
  local points = {}
  for i = 0, 299 do
    points[2 * i + 1] = 64 * math.cos(i * math.pi / 150)
    points[2 * i + 2] = 64 * math.sin(i * math.pi / 150)
  end
  local wheel = physics.body { y = -80, polygon = points }
  test.near(wheel.mass, math.pi, 0.002)
  test.ticks(60)
  test.near(wheel.y, -64, 0.8)
end)

test.case("a chain blocks from both sides unless it is one-sided", function()
  physics.body { type = "static", chain = { -50, 0, 0, 0, 50, 0 } }
  physics.body { type = "static", x = 200, chain = { -50, 0, 0, 0, 50, 0 }, one_sided = true }
  local function throw(x, y) return physics.body { x = x, y = y, circle = 5, vy = -4 * y } end
  local balls = { throw(-20, -50), throw(20, 50), throw(180, -50), throw(220, 50) }
  test.ticks(30)
  for i, y in ipairs { -5, 5, -5 } do
    test.near(balls[i].y, y, 1)
  end
  assert(balls[4].y < -45)
end)

test.case("a loop keeps a ball in", function()
  physics.body { type = "static", chain = { -99, -99, 99, -99, 99, 99, -99, 99 }, loop = true }
  local ball = physics.body { circle = 5, vx = 900, vy = 700, bounce = 1, friction = 0 }
  local _, farthest = scene.range(200, function()
    return math.max(math.abs(ball.x), math.abs(ball.y))
  end)
  test.near(farthest, 94, 2)
end)

test.case("shapes can be added, changed and removed", function()
  scene.floor()
  local body = physics.body {
    y = -60, friction = 0.9, fixed_rotation = true, shapes = { { circle = 8 } },
  }
  local leg = physics.add_shape(body, { box = { 40, 4 }, angle = math.pi / 2, offset = { 0, 20 } })
  local shapes = physics.shapes(body)
  test.equal({ #shapes, shapes[1].kind, shapes[2], leg.body }, { 2, "circle", leg, body })
  test.near(shapes[1].friction, 0.9, 1e-6)
  test.ticks(90)
  test.near(body.y, -40, 0.5)
  physics.configure_shape(leg, { sensor = true })
  test.ticks(60)
  test.near(body.y, -8, 0.5)
  physics.destroy(leg)
  physics.destroy(leg)
  test.equal({ leg.alive, #physics.shapes(body) }, { false, 1 })
  physics.destroy(body)
  assert(not shapes[1].alive)
end)

test.case("layers decide what collides", function()
  scene.floor { layer = "ground" }
  local function drop(x, options)
    options.x, options.y, options.circle = x, -20, 8
    return physics.body(options)
  end
  local solid = drop(0, { collides_with = { "enemy", "ground" } })
  local picky = drop(50, { collides_with = "enemy" })
  local ghostly = drop(100, { layer = "ghost", ignores = "ground" })
  test.ticks(90)
  assert(solid.y < 0 and picky.y > 99 and ghostly.y > 99)
  test.equal(ghostly.layer, "ghost")
  physics.configure(solid, { ignores = "ground" })
  test.ticks(60)
  assert(solid.y > 99)
end)

test.case("the seventeenth layer is refused", function()
  for i = 1, 15 do
    physics.body { circle = 1, layer = "layer" .. i }
  end
  test.fails(function() physics.body { circle = 1, layer = "more" } end, "the limit is 16 layers")
end)

test.case("bad options are refused by name, and leave nothing behind", function()
  for message, options in pairs {
    ["'box' must be from 0.1"] = { box = { 0, 10 } },
    ["'circle' must be from 0.1"] = { circle = -1 },
    ["'capsule' must be"] = { capsule = { 5, 1e9 } },
    ["'vx' must be a finite number"] = { circle = 1, vx = 0 / 0 },
    ["'x, y' must be within"] = { circle = 1, x = 1e30 },
    ["'polygon' has no area"] = { polygon = { 0, 0, 5, 5, 10, 10 } },
    ["'polygon' crosses itself"] = { polygon = { 0, 0, 9, 9, 9, 0, 0, 9 } },
    ["'polygon' must have from 3"] = { polygon = { 0, 0, 9, 9 } },
    ["'polygon' must hold pairs"] = { polygon = { 0, 0, 9, 9, 9 } },
    ["'segment' must be at least"] = { segment = { 1, 1, 1, 1 } },
    ["'chain' must have at least 3"] = { chain = { 0, 0, 9, 9, 0, 0 }, loop = true },
    ["'density' must be"] = { circle = 1, density = -1 },
    ["'mass' must be"] = { circle = 1, mass = 1e-20 },
    ["'friction' must be"] = { shapes = { { circle = 1 }, { circle = 1, friction = -1 } } },
    ["'shapes' must be a list of tables"] = { shapes = { circle = 1 } },
    ["'ignores' must be a layer's name"] = { circle = 1, ignores = { wall = true } },
    ["are two shapes"] = { circle = 1, box = { 1, 1 } },
    ["did you mean 'bounce'"] = { circle = 1, bounse = 1 },
    ["did you mean 'static'"] = { circle = 1, type = "statik" },
    ["static or kinematic"] = { box = { 9, 9 }, one_way = true },
    ["a character's first solid shape"] = { type = "character" },
  } do
    test.fails(function() physics.body(options) end, message)
  end
  test.equal(physics.body_count, 0)
end)

test.case("views are read-only, and dead ones say so", function()
  local ball = physics.body { circle = 8 }
  test.fails(function() ball.x = 5 end, "ghost.physics.set_position")
  test.fails(function() physics.set_velocity(ball, 0 / 0, 0) end, "vx")
  test.fails(function() physics.configure(ball, { mass = 5, bounce = -1 }) end, "'bounce'")
  assert(ball.mass < 1 and ball.entity == nil)
  physics.destroy(ball)
  physics.destroy(ball)
  local other = physics.body { circle = 8 }
  assert(not ball.alive and other.alive)
  test.fails(function() return ball.x end, "destroyed")
  test.fails(function() physics.impulse(ball, 1, 1) end, "destroyed")
end)
