local physics, test, scene = ghost.physics, ghost.test, require("scene")
local G = scene.G

for _, kind in ipairs { "distance", "revolute" } do
  test.case("a pendulum on a " .. kind .. " joint has the period 2 pi sqrt(L / g)", function()
    physics.set_gravity(0, G)
    local bob = physics.body { x = 200 * math.sin(0.1), y = 200 * math.cos(0.1), circle = 4 }
    local pivot = kind == "distance" and "to_anchor" or "anchor"
    physics.joint { type = kind, body = bob, [pivot] = { 0, 0 } }
    test.near(scene.period(function() return bob.x end), 2 * math.pi * math.sqrt(200 / G), 0.025)
  end)
end

test.case("a rope is slack until it is taut, and then bears the weight", function()
  physics.set_gravity(0, G)
  local weight = physics.body { y = 20, circle = 4, mass = 2 }
  local rope = physics.joint {
    type = "distance", body = weight, to_anchor = { 0, 0 }, limits = { 0, 100 },
  }
  test.ticks(15)
  test.near(weight.vy, G / 4, 0.1)
  test.ticks(30)
  test.near(rope.translation, 100, 0.5)
  test.near(rope.force, 2 * G, 20)
  test.equal({ rope.type, rope.body, rope.to_x, rope.to_y, rope.to }, { "distance", weight, 0, 0 })
end)

for kind, axis in pairs { distance = false, prismatic = { 1, 0 }, wheel = { 1, 0 } } do
  test.case("the spring of a " .. kind .. " joint swings at its frequency", function()
    local body = physics.body { circle = 8, vx = 200 }
    physics.joint {
      type = kind, body = body, axis = axis or nil, to_anchor = { axis and 0 or -200, 0 },
      hertz = 1, damping_ratio = 0,
    }
    test.near(scene.period(function() return body.x end), 1, 0.02)
  end)
end

for _, kind in ipairs { "revolute", "weld" } do
  test.case("the spring of a " .. kind .. " joint swings at its frequency", function()
    local body = physics.body { box = { 40, 10 }, angle = 3, spin = 4 }
    local joint = physics.joint { type = kind, body = body, hertz = 1, damping_ratio = 0 }
    test.near(scene.period(function() return joint.angle end), 1, 0.02)
  end)
end

test.case("a hinge's motor runs to its limit, and can be freed", function()
  local arm = physics.body { x = 50, box = { 100, 10 } }
  local hinge = physics.joint {
    type = "revolute", body = arm, anchor = { 0, 0 }, motor_speed = 2, limits = { -0.5, 1 },
  }
  test.ticks(15)
  test.near(hinge.angle, 0.5, 0.03)
  test.ticks(45)
  test.near(hinge.angle, 1, 0.04)
  physics.set_motor(hinge, -2)
  test.ticks(60)
  test.near(hinge.angle, -0.5, 0.04)
  physics.configure_joint(hinge, { limits = false })
  test.ticks(15)
  test.near(hinge.angle, -1, 0.06)
  physics.set_motor(hinge, nil)
  test.ticks(15)
  test.near(arm.spin, -2, 0.1)
end)

test.case("a motor gives no more than its greatest torque", function()
  local wheel = physics.body { circle = 30 }
  local torque = 3 * wheel.inertia
  physics.joint { type = "revolute", body = wheel, motor_speed = 50, max_torque = torque }
  test.ticks(60)
  test.near(wheel.spin, 3, 0.01)
end)

test.case("a slider moves along its axis, between its limits", function()
  physics.set_gravity(0, G)
  local box = physics.body { box = { 20, 20 } }
  local slider = physics.joint {
    type = "prismatic", body = box, axis = { 3, -4 }, motor_speed = 100, limits = { 0, 80 },
  }
  test.ticks(30)
  test.near(box.x, 30, 0.5)
  test.near(box.y, -40, 0.5)
  test.ticks(40)
  test.near(slider.translation, 80, 0.6)
end)

test.case("welded bodies move as one", function()
  local a = physics.body { box = { 20, 20 }, mass = 1 }
  local b = physics.body { x = 15, angle = 1, box = { 20, 20 }, mass = 3 }
  local weld = physics.joint { type = "weld", body = b, to = a }
  local begins = scene.record("contact_begin")
  physics.impulse(a, 400, 0)
  test.ticks(30)
  test.near(b.vx, 100, 0.5)
  test.near(b.x - a.x, 15, 0.1)
  test.near(b.angle, 1, 0.01)
  test.equal(#begins, 0)
  physics.destroy(weld)
  test.ticks(2)
  test.equal(#begins, 1)
end)

test.case("a car drives at its wheels' spin times their radius", function()
  scene.floor { friction = 1 }
  local car = physics.body { y = -36, box = { 100, 20 } }
  for _, x in ipairs { -35, 35 } do
    local wheel = physics.body { x = x, y = -16, circle = 16, friction = 1 }
    physics.joint { type = "wheel", body = wheel, to = car, motor_speed = 10, limits = { -8, 8 } }
  end
  test.ticks(120)
  test.near(car.vx, 160, 2)
  test.near(car.angle, 0, 0.02)
end)

test.case("a motor joint drives to its target in the other body's frame", function()
  local base = physics.body { type = "static", x = 100, angle = math.pi / 2 }
  local box = physics.body { box = { 10, 10 } }
  local joint = physics.joint { type = "motor", body = box, to = base }
  test.ticks(10)
  test.near(box.x, 0, 0.1)
  physics.set_target(joint, 50, 0, 0.5)
  test.ticks(90)
  test.near(box.x, 100, 0.5)
  test.near(box.y, 50, 0.5)
  test.near(box.angle, math.pi / 2 + 0.5, 0.02)
end)

test.case("a mouse joint drags a sleeping body by the point that it holds", function()
  local box = physics.body { box = { 40, 40 } }
  local grip = physics.joint { type = "mouse", body = box, anchor = { 10, 10 } }
  test.ticks(60)
  physics.set_target(grip, 300, -200)
  test.ticks(90)
  test.near(grip.x, 300, 1)
  test.near(grip.y, -200, 1)
  test.near(math.sqrt((box.x - 300) ^ 2 + (box.y + 200) ^ 2), math.sqrt(200), 1)
end)

test.case("a joint outlasts disabling, and dies with a body", function()
  physics.set_gravity(0, G)
  local hook, ball = physics.body { type = "static" }, physics.body { y = 50, circle = 4 }
  local rod = physics.joint { type = "distance", body = ball, to = hook }
  physics.set_enabled(ball, false)
  test.ticks(5)
  physics.set_enabled(ball, true)
  test.ticks(60)
  test.near(ball.y, 50, 0.5)
  physics.destroy(hook)
  test.equal({ rod.alive, physics.joint_count }, { false, 0 })
  test.ticks(30)
  assert(ball.y > 150)
end)

test.case("a jointed body that is put out of place comes back", function()
  physics.set_gravity(0, G)
  local bob = physics.body { y = 200, circle = 6, damping = 2 }
  local hinge = physics.joint { type = "revolute", body = bob, anchor = { 0, 0 } }
  physics.set_position(bob, 120, 260)
  test.ticks(240)
  test.near(hinge.translation, 0, 0.5)
end)

test.case("bad joints are refused", function()
  local a = physics.body { circle = 5 }
  for message, options in pairs {
    ["to itself"] = { type = "weld", body = a, to = a },
    ["'body' is required"] = { type = "weld" },
    ["'axis' must have a direction"] = { type = "prismatic", body = a, axis = { 0, 0 } },
    ["the lower first"] = { type = "revolute", body = a, limits = { 1, -1 } },
    ["a weld joint has no 'motor_speed'"] = { type = "weld", body = a, motor_speed = 1 },
    ["'to' or 'to_anchor'"] = { type = "distance", body = a },
    ["'hertz' must be"] = { type = "mouse", body = a, hertz = 0 },
  } do
    test.fails(function() physics.joint(options) end, message)
  end
  test.equal(physics.joint_count, 0)
end)
