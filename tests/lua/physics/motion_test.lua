local physics, test, scene = ghost.physics, ghost.test, require("scene")
local G = scene.G

test.case("gravity starts at zero", function()
  local ball = physics.body { x = 10, y = 20, angle = 0.5, circle = 8 }
  test.ticks(30)
  test.equal({ ball.x, ball.y, ball.vx, ball.vy, ball.type }, { 10, 20, 0, 0, "dynamic" })
  test.near(ball.angle, 0.5, 1e-5)
end)

test.case("free fall follows g t^2 / 2, whatever the mass or the time scale", function()
  physics.set_gravity(0, G)
  local ball = physics.body { circle = 8 }
  local weightless = physics.body { x = 100, box = { 8, 8 }, density = 0 }
  local slow = physics.body { x = 200, circle = 8, gravity_scale = 0.5 }
  test.ticks(30)
  ghost.app.set_time_scale(3)
  test.ticks(10)
  test.near(ball.vy, G, 0.1)
  test.near(ball.y, G / 2, G / 100)
  test.near(weightless.y, ball.y, 1e-3)
  test.near(slow.y, ball.y / 2, 0.01)
end)

test.case("a pause holds bodies and gathers no force", function()
  local ball = physics.body { circle = 8, vx = 60, mass = 1 }
  ghost.app.set_paused(true)
  for _ = 1, 10 do
    physics.force(ball, 6000, 0)
    test.ticks(1)
  end
  test.equal(ball.x, 0)
  ghost.app.set_paused(false)
  test.ticks(1)
  test.near(ball.vx, 60, 1e-3)
end)

test.case("a bounce reaches bounce^2 of the height", function()
  scene.floor()
  local ball = physics.body { y = -316, circle = 16, bounce = 0.8 }
  test.wait(function() return ball.vy < 0 end, 100)
  local top = scene.range(60, function() return ball.y end)
  test.near(-16 - top, 300 * 0.64, 12)
end)

test.case("collisions keep momentum, and elastic ones energy", function()
  local light = physics.body { x = -100, circle = 10, vx = 300, mass = 1, bounce = 1 }
  local heavy = physics.body { circle = 10, mass = 3 }
  test.ticks(40)
  test.near(light.vx, -150, 1)
  test.near(heavy.vx, 150, 1)
end)

test.case("friction stops a box after v^2 / (2 mu g)", function()
  scene.floor { friction = 0.5 }
  local box = physics.body { y = -10, box = { 40, 20 }, vx = 400, friction = 0.5 }
  test.ticks(90)
  test.near(box.x, 400 ^ 2 / G, 8)
end)

test.case("mass and inertia come from area and density", function()
  local box = physics.body { box = { 64, 128 }, density = 2 }
  test.near(box.mass, 4, 1e-5)
  test.near(box.inertia, 4 * (64 ^ 2 + 128 ^ 2) / 12, 0.01)
  local disc = physics.body { x = 300, circle = 64, shapes = { { circle = 200, sensor = true } } }
  test.near(disc.mass, math.pi, 1e-5)
  test.near(disc.inertia, math.pi * 64 ^ 2 / 2, 0.01)
  test.near(physics.body { y = 900, capsule = { 128, 192 } }.mass, math.pi + 2, 1e-5)
  test.equal(physics.body { type = "static", circle = 5 }.mass, 0)
end)

test.case("impulses, forces and torques follow Newton", function()
  local box = physics.body { box = { 64, 128 } }
  physics.impulse(box, 100, -50)
  test.equal({ box.vx, box.vy }, { 50, -25 })
  physics.impulse(box, 0, 50, 10, 0)
  test.near(box.spin, 500 / box.inertia, 1e-5)
  physics.angular_impulse(box, -500)
  for _ = 1, 60 do
    physics.force(box, 200, 0)
    physics.torque(box, box.inertia)
    test.ticks(1)
  end
  test.ticks(10)
  test.near(box.vx, 150, 0.01)
  test.near(box.spin, 1, 1e-3)
end)

test.case("damping decays exponentially", function()
  local ball = physics.body { circle = 8, vx = 500, spin = 10, damping = 1, angular_damping = 2 }
  test.ticks(60)
  test.near(ball.vx, 500 / math.exp(1), 2)
  test.near(ball.spin, 10 / math.exp(2), 0.05)
end)

test.case("max_speed and fixed_rotation hold", function()
  physics.set_gravity(0, G)
  local box = physics.body { box = { 8, 8 }, max_speed = 100, fixed_rotation = true }
  physics.impulse(box, 0, 1e30, 4, 0)
  test.ticks(30)
  test.near(box.vy, 100, 0.01)
  test.equal(box.angle, 0)
  physics.configure(box, { fixed_rotation = false, max_speed = 10 })
  physics.set_spin(box, 1)
  test.near(box.vy, 10, 0.01)
  test.ticks(30)
  test.near(box.angle, 0.5, 0.01)
end)

test.case("a kinematic body keeps its velocity, however slow", function()
  physics.set_gravity(0, G)
  local lift = physics.body { type = "kinematic", box = { 50, 10 }, vy = -1 }
  test.ticks(120)
  test.near(lift.y, -2, 0.01)
end)

test.case("bodies may sleep, and wake when their support or gravity changes", function()
  local floor = scene.floor()
  local box = physics.body { y = -10, box = { 20, 20 } }
  local restless = physics.body { x = 99, y = -10, box = { 20, 20 }, sleep = false }
  test.ticks(90)
  test.equal({ box.awake, restless.awake }, { false, true })
  physics.set_position(floor, 0, 120)
  test.ticks(120)
  test.near(box.y, 90, 0.5)
  assert(not box.awake)
  physics.set_gravity(0, -G)
  test.ticks(30)
  assert(box.y < 0)
end)

test.case("fast bodies do not pass through walls, nor bullets through moving bodies", function()
  scene.block(300, -50, 302, 50)
  local stone = physics.body { circle = 2, vx = 7000 }
  local plank = physics.body { x = 300, y = 500, box = { 2, 100 }, mass = 1000 }
  local bullet = physics.body { y = 500, circle = 2, vx = 7000, bullet = true }
  test.ticks(10)
  assert(stone.x < 300 and bullet.x < plank.x)
end)

test.case("many impacts in one tick stop every body, and leave other contacts working", function()
  scene.block(-100, 0, 4000, 2)
  physics.set_gravity(0, scene.G)
  physics.body { x = -50, y = -10, box = { 20, 20 }, fixed_rotation = true }
  local top = physics.body { x = -50, y = -30, box = { 20, 20 }, fixed_rotation = true }
  local balls, bullets, plates = {}, {}, {}
  test.ticks(5)
  for i = 1, 30 do
    balls[i] = physics.body { x = i * 100, y = -130 - i, circle = 3, vy = 6000 }
    plates[i] = physics.body { x = i * 100, y = -900, box = { 60, 2 }, mass = 1000, gravity_scale = 0 }
    bullets[i] = physics.body { x = i * 100, y = -1080, circle = 3, vy = 6000, bullet = true }
  end
  test.ticks(5)
  for i = 1, 30 do assert(balls[i].y < 0 and bullets[i].y < plates[i].y, i) end
  physics.set_position(top, 50, top.y)
  test.ticks(40)
  test.near(top.y, -10, 1)
end)

test.case("a disabled body keeps its state and is not found", function()
  local ball = physics.body { circle = 8, vx = 60 }
  physics.set_enabled(ball, false)
  test.ticks(30)
  test.equal({ ball.x, ball.vx, ball.enabled, physics.body_at(0, 0) }, { 0, 60, false })
  physics.set_enabled(ball, true)
  test.ticks(30)
  test.near(ball.x, 30, 0.01)
end)

test.case("a body can change its type", function()
  scene.floor()
  local box = physics.body { type = "static", y = -100, box = { 20, 20 } }
  test.ticks(10)
  test.equal(box.y, -100)
  physics.configure(box, { type = "dynamic" })
  test.ticks(60)
  test.near(box.y, -10, 0.5)
end)

test.case("reads, setters and queries make no garbage", function()
  local floor, ball, list = scene.floor(), physics.body { y = -8, circle = 8 }, {}
  local function work()
    physics.set_velocity(ball, ball.vx + ball.x, ball.angle)
    physics.force(ball, 1, 0)
    assert(physics.raycast(50, -50, 50, 50, "default") == floor)
    physics.bodies_in_circle(0, 0, 30, nil, list)
  end
  local used = {}
  for round = 1, 2 do -- The first round makes the views and grows the stack.
    local before = collectgarbage("count")
    for _ = 1, 100 do
      work()
    end
    used[round] = collectgarbage("count") - before
  end
  test.equal(used[2], 0)
end)
