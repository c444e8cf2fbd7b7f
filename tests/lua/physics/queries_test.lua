local physics, test, scene = ghost.physics, ghost.test, require("scene")

local function assert_hit(expected, body, ...)
  assert(body == expected[1], "another body was hit")
  for i = 2, #expected do
    test.near(select(i - 1, ...), expected[i], 0.01)
  end
end

test.case("a ray finds the nearest surface of every kind of shape", function()
  scene.block(900, -999, 920, 999)
  local box = scene.block(100, -10, 120, 10)
  assert_hit({ box, 100, 0, -1, 0, 0.1 }, physics.raycast(0, 0, 1000, 0))
  local ball = physics.body { x = 100, y = 100, circle = 10 }
  assert_hit({ ball, 92, 106, -0.8, 0.6 }, physics.raycast(0, 106, 1000, 106))
  local pill = physics.body { x = 100, y = 200, capsule = { 40, 20 } }
  assert_hit({ pill, 80, 200, -1, 0 }, physics.raycast(0, 200, 1000, 200))
  local slope = physics.body { type = "static", y = 300, chain = { 90, 10, 110, -10 } }
  assert_hit({ slope, 100, 300, -0.707, -0.707 }, physics.raycast(0, 300, 1000, 300))
  assert_hit({ slope, 100, 300, 0.707, 0.707 }, physics.raycast(500, 300, 0, 300))
  local diamond = physics.body { x = 100, y = 400, box = { 20, 20 }, angle = math.pi / 4 }
  assert_hit({ diamond, 100 - math.sqrt(200) + 2, 402 }, physics.raycast(0, 402, 1000, 402))
end)

test.case("a ray passes sensors, other layers, the ignored body and what it starts in", function()
  physics.body { circle = 10 }
  physics.body { box = { 10, 10 } }
  scene.block(40, -9, 50, 9, { sensor = true })
  local glass = scene.block(60, -9, 70, 9, { layer = "glass" })
  local wall = scene.block(80, -9, 90, 9, { layer = "wall" })
  assert(physics.raycast(-2, 0, 200, 0) == glass)
  assert(physics.raycast(0, 0, 200, 0, { "wall", "unused" }) == wall)
  assert(physics.raycast(0, 0, 200, 0, nil, glass) == wall)
  test.equal(physics.raycast(0, 0, 200, 0, "unused"), nil)
  test.equal(physics.raycast(0, 0, 59, 0), nil)
  test.equal(physics.raycast(65, 0, 65, 0), nil)
  test.equal(physics.raycast(1e30, 0, -1e30, 0), nil)
end)

test.case("casts meet a one-way platform only from above", function()
  local platform = scene.block(-50, 0, 50, 10, { one_way = true })
  assert(physics.raycast(0, -50, 0, 50) == platform)
  test.equal(physics.raycast(0, 50, 0, -50), nil)
  test.equal(physics.cast_box(0, 50, 0, -50, 8, 8), nil)
end)

test.case("a cast shape stops where it first touches", function()
  local wall = scene.block(100, 0, 120, 100)
  assert_hit({ wall, 100, 50, -1, 0, 0.45 }, physics.cast_circle(0, 50, 200, 50, 10))
  assert_hit({ wall, 100, 0, -0.8, -0.6, 0.46 }, physics.cast_circle(0, -6, 200, -6, 10))
  test.equal(physics.cast_circle(0, -11, 200, -11, 10), nil)
  local body, x, _, nx, _, fraction = physics.cast_box(0, -9, 200, -9, 40, 20)
  assert_hit({ wall, 100, -1, 0.4 }, body, x, nx, fraction)
  local pill = physics.body { y = 50, capsule = { 60, 10 } }
  assert_hit({ wall, 100, 50, -1, 0, 0.7 }, physics.cast_body(pill, 100, 0))
  physics.configure(pill, { collides_with = "nothing" })
  test.equal(physics.cast_body(pill, 100, 0), nil)
end)

test.case("a resting body is blocked downwards and free sideways", function()
  local floor, box = scene.floor(), physics.body { y = -10, box = { 20, 20 } }
  test.ticks(30)
  assert(physics.cast_body(box, 0, 2) == floor)
  test.equal(physics.cast_body(box, 50, -1), nil)
end)

test.case("points and areas go by the true outline, and name each body once", function()
  local corner = physics.body {
    type = "static", polygon = { 0, 0, 10, 0, 10, 90, 99, 90, 99, 99, 0, 99 },
  }
  local coin = physics.body { x = 50, y = 50, circle = 10, sensor = true, layer = "coin" }
  assert(physics.body_at(5, 50) == corner and physics.body_at(55, 55) == coin)
  test.equal(physics.body_at(58, 58), nil)
  test.equal(physics.bodies_in_rect(-9, -9, 200, 200), { corner, coin })
  test.equal(physics.bodies_in_rect(58, 58, 20, 20), {})
  test.equal(physics.bodies_in_rect(-9, -9, 200, 200, "coin"), { coin })
  test.equal(physics.bodies_in_circle(30, 50, 11), { coin })
  local into = { 1, 2, 3 }
  assert(physics.bodies_in_circle(30, 50, 21, nil, into) == into)
  test.equal(into, { corner, coin })
  test.equal(physics.bodies(), { corner, coin })
  test.equal(physics.bodies_in_shape(physics.shapes(coin)[1]), {})
  physics.set_position(coin, 15, 50)
  test.equal(physics.bodies_in_shape(physics.shapes(coin)[1]), { corner })
end)
