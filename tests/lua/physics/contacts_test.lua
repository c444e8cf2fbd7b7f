local physics, test, scene = ghost.physics, ghost.test, require("scene")

test.case("begin and hit carry point, normal and speed, and end follows", function()
  local wall = scene.block(100, -50, 120, 50)
  local ball = physics.body { y = 7, circle = 10, vx = 200, bounce = 1, friction = 0 }
  local begins, hits = scene.record("contact_begin"), scene.record("contact_hit")
  local ends = scene.record("contact_end")
  test.ticks(60)
  test.equal({ #begins, #hits, #ends }, { 1, 1, 1 })
  for _, event in ipairs { begins[1], hits[1] } do
    assert(event.a == wall and event.b == ball)
    test.near(event.x, 100, 2)
    test.near(event.y, 7, 0.01)
    test.near(event.nx, -1, 1e-4)
    test.near(event.ny, 0, 1e-4)
    test.near(event.speed, 200, 0.5)
  end
  assert(ends[1].a == wall and ends[1].b == ball)
end)

test.case("a gentle touch begins without a hit", function()
  scene.block(20, -50, 40, 50)
  physics.body { circle = 10, vx = 30 }
  local begins, hits = scene.record("contact_begin"), scene.record("contact_hit")
  test.ticks(60)
  test.equal({ #begins, #hits }, { 1, 0 })
  test.near(begins[1].speed, 30, 0.5)
end)

test.case("a ball rolling along a chain begins once, and hits the wall at its end", function()
  physics.set_gravity(0, scene.G)
  local points = {}
  for x = -32, 608, 16 do
    table.move({ x, 0 }, 1, 2, #points + 1, points)
  end
  table.move({ 608, -99 }, 1, 2, #points + 1, points)
  local ground = physics.body { type = "static", chain = points }
  local ball = physics.body { y = -10, circle = 10, vx = 300, spin = 30 }
  local begins, hits = scene.record("contact_begin"), scene.record("contact_hit")
  local ends = scene.record("contact_end")
  local top, bottom = scene.range(110, function() return ball.y end)
  assert(bottom - top < 0.5)
  test.near(ball.vx, 300, 5)
  test.equal({ #begins, #hits, #ends }, { 1, 0, 0 })
  test.wait(function() return #hits > 0 end, 30)
  test.near(hits[1].nx, -1, 0.01)
  test.equal(#begins, 1)
  assert(physics.touching(ball, ground))
  test.equal(physics.contacts(ball), { ground })
end)

test.case("a sensor with no further options reports enter and leave", function()
  local sensor = physics.body { x = 100, box = { 40, 40 }, sensor = true }
  local ball = physics.body { circle = 10, vx = 120 }
  local begins, ends = scene.record("contact_begin"), scene.record("contact_end")
  test.wait(function() return #begins > 0 end, 60)
  test.near(ball.x, 71, 1.1)
  test.near(begins[1].speed, 120, 0.01)
  test.wait(function() return #ends > 0 end, 60)
  test.near(ball.x, 131, 1.1)
  test.equal({ #begins, ball.vx, sensor.x }, { 1, 120, 100 })
end)

test.case("sensors notice every kind of body, but two static ones never meet", function()
  local zone = scene.block(-100, -100, 100, 100, { sensor = true })
  physics.body { type = "static", x = -80, circle = 5 }
  physics.body { x = -60, circle = 5, collides_with = "other" }
  local noticed = {
    physics.body { type = "kinematic", x = -40, circle = 5 },
    physics.body { type = "character", x = -20, circle = 5 },
    physics.body { x = 20, circle = 5, sensor = true },
    physics.body { x = 40, circle = 5 },
  }
  local begins, ends = scene.record("contact_begin"), scene.record("contact_end")
  test.ticks(90)
  test.equal({ #begins, #ends }, { 4, 0 })
  for _, body in ipairs(noticed) do
    assert(physics.touching(zone, body))
  end
  physics.set_position(zone, 900, 0)
  test.ticks(1)
  test.equal(#ends, 4)
  physics.set_position(zone, 0, 0)
  test.ticks(1)
  test.equal(#begins, 8)
end)

test.case("a bullet that crosses a sensor within a tick is noticed", function()
  scene.block(150, -50, 152, 50, { sensor = true })
  physics.body { circle = 1, vx = 6000, bullet = true }
  local begins, ends = scene.record("contact_begin"), scene.record("contact_end")
  test.ticks(5)
  test.equal({ #begins, #ends }, { 1, 1 })
  test.near(begins[1].x, 150, 0.1)
end)

test.case("a handler may move, create and destroy bodies and joints", function()
  local floor = scene.floor()
  local ball = physics.body { y = -30, circle = 8 }
  local rope = physics.joint {
    type = "distance", body = ball, to_anchor = { 0, -99 }, limits = { 0, 500 },
  }
  local made
  ghost.events.on("contact_begin", function()
    physics.destroy(rope)
    physics.destroy(floor)
    physics.set_position(ball, 500, -500)
    local twin = physics.body { x = 520, y = -500, circle = 4 }
    made = physics.joint { type = "weld", body = twin, to = ball }
  end)
  test.wait(function() return made end, 60)
  test.ticks(5)
  test.equal({ physics.body_count, physics.joint_count }, { 2, 1 })
  test.near(made.body.x, 520, 1)
end)

test.case("a destroyed body ends the contacts that were heard of, and no others", function()
  local coin = physics.body { type = "static", circle = 30, sensor = true }
  physics.body { x = -20, circle = 5 }
  physics.body { x = 20, circle = 5 }
  local begins, ends = scene.record("contact_begin"), scene.record("contact_end")
  ghost.events.on("contact_begin", function() physics.destroy(coin) end)
  test.ticks(1)
  physics.body { y = 500, circle = 1 } -- Takes the coin's slot.
  test.ticks(2)
  test.equal({ #begins, #ends }, { 1, 1 })
  assert(ends[1].a == coin and not coin.alive and ends[1].b == begins[1].b)
end)

test.case("disabling a body ends its contacts, and a new material does not", function()
  scene.floor()
  local box = physics.body { y = -10, box = { 20, 20 } }
  local begins, ends = scene.record("contact_begin"), scene.record("contact_end")
  test.ticks(20)
  physics.configure(box, { friction = 0 })
  test.ticks(20)
  test.equal({ #begins, #ends }, { 1, 0 })
  physics.set_enabled(box, false)
  test.ticks(1)
  test.equal(#ends, 1)
end)

for shape, geometry in pairs {
  box = { 400, 10 },
  segment = { -200, -5, 200, -5 },
  chain = { -200, -5, 0, -5, 200, -5 },
} do
  test.case("a one-way " .. shape .. " lets bodies up, holds them, and lets them drop", function()
    local floor = scene.floor()
    local platform = physics.body { type = "static", y = -95, one_way = true, [shape] = geometry }
    local bodies = {
      physics.body { x = -99, y = -11, circle = 10, vy = -600 },
      physics.body { y = -11, box = { 20, 20 }, vy = -600 },
      physics.body { x = 99, y = -11, capsule = { 10, 20 }, vy = -600, fixed_rotation = true },
    }
    local landings = 0
    ghost.events.on("contact_begin", function(a)
      if a == platform then landings = landings + 1 end
    end)
    test.ticks(35)
    test.equal(landings, 0)
    test.ticks(90)
    test.equal(landings, 3)
    for _, body in ipairs(bodies) do
      test.near(body.y, -110, 0.8)
      physics.drop_through(body)
    end
    test.ticks(60)
    for _, body in ipairs(bodies) do
      test.equal(physics.contacts(body), { floor })
    end
  end)
end

test.case("a one-way platform stops any fall, and nothing that gets only half way up", function()
  scene.floor()
  scene.block(-999, -100, 999, -96, { one_way = true })
  local fallers = {}
  for i = 1, 12 do
    fallers[i] = physics.body { x = i * 70, y = -300 - i * 7, box = { 60, 60 }, vy = i * i * 40 }
  end
  local short = physics.body { x = -200, y = -20, box = { 40, 40 }, vy = -420 }
  test.ticks(90)
  for _, body in ipairs(fallers) do
    test.near(body.y, -130, 0.8)
  end
  test.near(short.y, -20, 0.8)
end)

test.case("destroying an entity's body leaves the entity where it was", function()
  local entity = ghost.world.spawn { x = 30, y = 40, vx = 60, body = { circle = 8 } }
  local body = entity.body
  assert(body.entity == entity)
  test.ticks(30)
  physics.destroy(body)
  test.equal({ entity.alive, entity.body }, { true })
  test.near(entity.x, 60, 0.01)
  test.ticks(1)
  test.near(entity.y, 40, 0.01)
  ghost.world.destroy(entity)
end)
