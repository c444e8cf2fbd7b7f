-- Very slow and very fast bodies, and very many in one place.
local physics, test, scene = ghost.physics, ghost.test, require("scene")

test.case("slow and glancing balls and boxes bounce", function()
  scene.block(-4000, -20, 4000, 0, { friction = 0 })
  local thrown = {}
  for i, speed in ipairs { 2, 10, 45, 63 } do
    for _, shape in ipairs { { "circle", 8 }, { "box", { 16, 16 } } } do
      local body = physics.body {
        x = i * 100, y = 8 + speed, vx = i % 2 * 300, vy = -speed, [shape[1]] = shape[2],
        bounce = 0.8, friction = 0, layer = "it", ignores = "it",
      }
      thrown[body] = speed
    end
  end
  test.ticks(120)
  for body, speed in pairs(thrown) do
    test.near(body.spin, 0, speed / 50)
    test.near(body.vy / speed, 0.8, 0.03)
  end
end)

test.case("slow balls exchange their speeds, also on a floor", function()
  scene.floor { friction = 0 }
  local cue = physics.body { y = -8, vx = 30, circle = 8, bounce = 1, friction = 0, sleep = false }
  local ball = physics.body { x = 40, y = -8, circle = 8, bounce = 1, friction = 0 }
  test.ticks(90)
  test.near(cue.vx, 0, 0.5)
  test.near(ball.vx, 30, 0.5)
  test.near(ball.y, -8, 0.5)
end)

test.case("a resting ball rests, however bouncy it is and however strong gravity is", function()
  scene.floor()
  for _, gravity in ipairs { 100, 980, 6000 } do
    physics.set_gravity(0, gravity)
    local ball = physics.body { y = -8, circle = 8, bounce = 1 }
    test.ticks(90)
    assert(not ball.awake)
    physics.destroy(ball)
  end
end)

test.case("a heap of bouncy balls comes to rest", function()
  scene.floor()
  scene.block(-70, -400, -50, 0)
  scene.block(50, -400, 70, 0)
  local balls = {}
  for i = 0, 29 do
    balls[#balls + 1] = physics.body {
      x = i % 5 * 17 - 36 + i // 5 % 2 * 4, y = -20 - i // 5 * 18, circle = 8, bounce = 0.7, angular_damping = 1,
    }
  end
  test.ticks(900)
  for _, ball in ipairs(balls) do assert(not ball.awake) end
end)

test.case("great speeds and spins are kept, and such a bullet still hits", function()
  scene.block(3000, -50, 3002, 50)
  local bullet = physics.body { circle = 2, vx = 12000, bullet = true }
  local kicked = physics.body { y = 200, circle = 2 }
  local lift = physics.body { type = "kinematic", y = 300, box = { 9, 9 } }
  local wheel = physics.body { y = 500, box = { 20, 20 }, spin = 60 }
  local top = physics.body { y = 600, circle = 9 }
  physics.impulse(kicked, 30000 * kicked.mass, 0)
  physics.set_velocity(lift, -60000, 0)
  physics.set_spin(top, -300)
  test.ticks(6)
  test.near(bullet.x, 1200, 0.1)
  test.near(kicked.x, 3000, 0.1)
  test.near(lift.x, -6000, 0.1)
  test.near(bullet.vx, 12000, 0.1)
  test.near(wheel.spin, 60, 0.01)
  test.near(wheel.angle, 6 - 2 * math.pi, 0.02)
  test.near(top.spin, -300, 0.01)
  test.ticks(30)
  test.near(bullet.x, 2998, 1)
end)

test.case("a motor turns a wheel as fast as it is told", function()
  local wheel = physics.body { box = { 20, 20 } }
  local axle = physics.joint { type = "revolute", body = wheel, motor_speed = 150 }
  test.ticks(30)
  test.near(wheel.spin, 150, 0.1)
  test.fails(function() physics.set_motor(axle, 400) end, "'motor_speed'")
end)

test.case("a speed or a spin past the limit is an error, unless max_speed cuts it", function()
  local ball = physics.body { circle = 8, vx = 5 }
  test.fails(function() physics.set_velocity(ball, 0, 1e5) end, "a speed of 100000 is past the limit of 61440")
  test.fails(function() physics.impulse(ball, 1e6, 0) end, "max_speed")
  test.fails(function() physics.set_spin(ball, 400) end, "'spin'")
  test.fails(function() physics.angular_impulse(ball, 400 * ball.inertia) end, "'spin'")
  test.fails(function() physics.body { circle = 1, vx = 1e5 } end, "past the limit")
  test.equal({ ball.vx, ball.vy, ball.spin, physics.body_count }, { 5, 0, 0, 1 })
  physics.configure(ball, { max_speed = 9000 })
  physics.set_velocity(ball, 0, 1e5)
  test.near(ball.vy, 9000, 0.01)
end)

test.case("a body that drifts or turns very slowly goes on", function()
  local drifter = physics.body { circle = 8, vx = 0.5 }
  local turner = physics.body { y = 99, box = { 8, 8 }, spin = 0.02 }
  test.ticks(240)
  test.near(drifter.x, 2, 0.01)
  test.near(turner.angle, 0.08, 0.001)
  physics.set_velocity(drifter, 0, 0)
  test.ticks(60)
  assert(not drifter.awake)
end)

test.case("a body sleeps as soon, however far its shape is from its position", function()
  scene.floor()
  local function ticks_to_sleep(offset)
    local box = physics.body { x = -offset, y = -20, angle = 0, box = { 20, 20 }, offset = { offset, 0 }, spin = 0.01 }
    local ticks = 0
    while box.awake and ticks < 600 do test.ticks(1) ticks = ticks + 1 end
    physics.destroy(box)
    return ticks
  end
  local near = ticks_to_sleep(0)
  for _, offset in ipairs { 1000, 10000 } do assert(ticks_to_sleep(offset) <= near + 5) end
end)

test.case("600 bodies that are spawned at one point fly apart, and then collide", function()
  local bodies = {}
  for i = 1, 600 do
    local speed = 100 + i % 7 * 50
    bodies[i] = physics.body { circle = 3, vx = speed * math.cos(i), vy = speed * math.sin(i) }
  end
  test.ticks(40)
  for i, body in ipairs(bodies) do
    assert(body.x * math.cos(i) + body.y * math.sin(i) > 40)
  end
  local a, b = bodies[1], bodies[2]
  physics.set_position(a, 5000, 0)
  physics.set_position(b, 5020, 0)
  physics.set_velocity(a, 100, 0)
  physics.set_velocity(b, 0, 0)
  test.ticks(20)
  test.near(b.vx, 50, 1)
end)

test.case("bodies that are put on one spot at rest spread out, and stay in their room", function()
  physics.body { type = "static", chain = { -20, -150, 300, -150, 300, 150, -20, 150 }, loop = true }
  local bodies = {}
  for i = 1, 200 do bodies[i] = physics.body { circle = 3 } end
  test.ticks(240)
  for _, body in ipairs(bodies) do
    assert(body.x > -20 and body.x < 300 and math.abs(body.y) < 150)
    test.equal(physics.bodies_in_circle(body.x, body.y, 1), { body })
  end
end)
