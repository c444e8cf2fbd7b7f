local test, world, physics = ghost.test, ghost.world, ghost.physics
local check = require "check"

test.case("an entity moves and turns at its rates", function()
  local data = { hp = 3 }
  local entity = world.spawn { x = 10, y = 20, vx = 60, vy = -30, spin = 1, data = data }
  test.ticks(30)
  check.at(entity, 40, 5)
  test.near(entity.angle, 0.5, 1e-4)
  assert(entity.data == data)
  test.equal({ world.count, entity.enabled, entity.visible, entity.body }, { 1, true, true })
end)

test.case("a destroyed entity stays dead when its slot is used again", function()
  local first = world.spawn { data = {}, tags = "old" }
  world.destroy(first)
  local second = world.spawn { x = 5 }
  world.destroy(first)
  test.equal({ first.alive, second.alive, second.data, world.has_tag(second, "old") },
    { false, true, nil, false })
  test.fails(function() return first.x end, "has been destroyed")
  test.fails(function() world.set_position(first, 0, 0) end, "has been destroyed")
end)

test.case("mistakes are named, and leave nothing behind", function()
  local entity = world.spawn()
  test.fails(function() entity.x = 5 end, "ghost.world.set_position")
  for message, options in pairs {
    ["did you mean 'lifetime'"] = { lifetme = 1 },
    ["'vx'"] = { vx = 0 / 0 },
    ["'position' must be from -1e+09 to 1e+09"] = { x = 1e30 },
    ["'radius' must be from 0 to 1e+09, got -1"] = { radius = -1, body = { circle = 4 } },
    ["cannot have a parent"] = { parent = entity, body = { circle = 4 } },
    ["'image'"] = { image = "hero.png" },
    ["'on_contact'"] = { on_contact = true },
    ["list of names"] = { tags = { enemy = true } },
    ["need 'seek'"] = { speed = 10 },
    ["'circle'"] = { body = { circle = -1 } },
  } do
    test.fails(function() world.spawn(options) end, message)
  end
  test.equal({ world.count, physics.body_count }, { 1, 0 })
end)

test.case("edges bounce, wrap and remove, allowing for the radius", function()
  world.set_bounds(100, 0, 100, 100)
  local function spawn(edge)
    return world.spawn { x = 190, y = 50, vx = 60, radius = 5, edge = edge }
  end
  local bouncer, wrapper, leaver, free = spawn "bounce", spawn "wrap", spawn "remove", spawn()
  test.ticks(14)
  assert(leaver.alive)
  test.ticks(6)
  check.at(bouncer, 180, 50)
  check.at(wrapper, 100, 50)
  check.at(free, 210, 50)
  test.equal({ bouncer.vx, leaver.alive }, { -60, false })
end)

test.case("a bouncer that starts outside comes in and stays", function()
  local entity = world.spawn { x = -5000, y = 9000, vx = -10, vy = 10, edge = "bounce" }
  for _ = 1, 3 do
    test.ticks(1)
    assert(entity.x >= 0 and entity.x <= 240 and entity.y >= 0 and entity.y <= 160)
  end
end)

test.case("a lifetime ends on its tick, and on_remove can still read the entity", function()
  local heard = {}
  local function note(self, reason) heard[#heard + 1] = { reason, self.data, ghost.app.tick } end
  local plain = world.spawn { lifetime = 0.5 }
  world.spawn { lifetime = 0.5, data = "a", on_remove = note }
  world.spawn { x = -1, edge = "remove", lifetime = 0, data = "b", on_remove = note }
  test.ticks(29)
  test.near(plain.lifetime, 1 / 60, 1e-5)
  test.ticks(1)
  test.equal(heard, { { "edge", "b", 1 }, { "lifetime", "a", 30 } })
  test.equal(world.count, 0)
end)

test.case("nothing moves or ages while paused or disabled", function()
  local entity = world.spawn { vx = 60, spin = 1, lifetime = 1 }
  local child = world.spawn { parent = entity, vy = 60 }
  ghost.app.set_paused(true)
  test.ticks(5)
  ghost.app.set_paused(false)
  world.set_enabled(entity, false)
  test.ticks(5)
  test.equal({ entity.x, entity.angle, entity.lifetime }, { 0, 0, 1 })
  test.equal({ child.y, child.enabled }, { 0, true })
  world.set_enabled(entity, true)
  test.ticks(1)
  test.near(child.y, 1, 1e-4)
end)

test.case("a child takes its parent's position, angle, scale and layer", function()
  local parent = world.spawn { x = 100, y = 50, angle = math.pi / 2, scale = 2, layer = 3 }
  local child = world.spawn { parent = parent, x = 10, angle = 0.25 }
  local grandchild = world.spawn { parent = child }
  check.at(grandchild, 100, 70)
  test.equal({ child.x, child.layer, (world.children(parent)) }, { 10, 3, { child } })
  world.set_angle(parent, 0)
  world.set_scale(parent, -1, 1)
  check.at(child, 90, 50)
  test.near(child.world_angle, -0.25)
  world.destroy(parent)
  test.equal(world.count, 0)
end)

test.case("changing parent keeps an entity in place, and refuses loops", function()
  local parent = world.spawn { x = 30, y = 40, angle = 1, scale = { 2, 3 } }
  local entity = world.spawn { x = 7, y = 8 }
  world.set_parent(entity, parent)
  check.at(entity, 7, 8)
  test.fails(function() world.set_parent(parent, entity) end, "own ancestor")
  world.set_parent(entity, nil)
  world.destroy(parent)
  check.at(entity, 7, 8)
  for _ = 1, 32 do entity = world.spawn { parent = entity } end
  test.fails(function() world.spawn { parent = entity } end, "at most 32 ancestors")
end)

test.case("an entity owns its body, and the body owns the transform", function()
  local entity = world.spawn { x = 10, y = 20, vx = 60, body = { circle = 4 } }
  local body = entity.body
  assert(body.entity == entity)
  test.ticks(10)
  check.at(entity, 20, 20)
  physics.set_position(body, 1, 2)
  check.at(entity, 1, 2)
  world.set_velocity(entity, 0, 30)
  test.near(body.vy, 30, 1e-3)
  world.set_enabled(entity, false)
  test.ticks(10)
  check.at(entity, 1, 2)
  world.destroy(entity)
  test.equal({ body.alive, physics.body_count }, { false, 0 })
end)

test.case("an entity whose body is destroyed stays where it was", function()
  local entity = world.spawn { body = { x = 10, y = 20, circle = 4 }, vx = 60 }
  test.ticks(10)
  physics.destroy(entity.body)
  test.equal(entity.body, nil)
  test.ticks(10)
  check.at(entity, 20, 20)
end)

test.case("edges act on bodies too", function()
  local bouncer = world.spawn { x = 235, y = 20, vx = 60, edge = "bounce", body = { circle = 2 } }
  world.spawn { x = 235, y = 90, vx = 60, edge = "remove", body = { circle = 2 } }
  test.ticks(15)
  check.at(bouncer, 230, 20)
  test.equal(physics.body_count, 1)
end)

test.case("on_contact gets an entity or a bare body, and on_contact_end follows", function()
  local heard = {}
  local gate = physics.body { type = "static", x = 30, y = 0, box = { 4, 40 }, sensor = true }
  local coin = world.spawn { x = 60, body = { type = "static", circle = 4, sensor = true } }
  world.spawn {
    vx = 240, body = { circle = 4 },
    on_contact = function(_, other) heard[#heard + 1] = other end,
    on_contact_end = function(_, other) heard[#heard + 1] = other end,
  }
  test.ticks(30)
  test.equal(heard, { gate, gate, coin, coin })
end)

test.case("the other side hears of a contact though one has destroyed itself, and its slot is taken", function()
  local heard = 0
  local function hit(self)
    heard = heard + 1
    world.destroy(self)
    world.spawn()
  end
  world.spawn { vx = 240, body = { circle = 4 }, on_contact = hit }
  world.spawn { x = 30, body = { circle = 4 }, on_contact = hit }
  test.ticks(20)
  test.equal({ heard, physics.body_count }, { 2, 0 })
end)

test.case("on_contact_end names the entity that was met, though it is destroyed", function()
  local inside = {}
  world.spawn {
    body = { type = "static", circle = 50, sensor = true },
    on_contact = function(_, other) inside[other] = true end,
    on_contact_end = function(_, other) inside[other] = nil end,
  }
  local visitor = world.spawn { body = { circle = 4 } }
  test.ticks(3)
  test.equal(next(inside), visitor)
  world.destroy(visitor)
  world.spawn { x = 500, body = { circle = 4 } }
  test.ticks(3)
  test.equal(next(inside), nil)
end)

test.case("the camera follows an entity or a body until it is placed", function()
  local camera = ghost.camera
  local entity = world.spawn { x = 500, y = 300, vx = 60 }
  camera.follow(world.spawn { parent = entity, y = 5 }, 10, 0)
  test.equal({ camera.x, camera.y }, { 510, 305 })
  test.ticks(10)
  test.near(camera.x, 520, 0.01)
  local body = physics.body { x = -40, y = 9, circle = 1 }
  camera.follow(body)
  test.ticks(1)
  test.near(camera.x, -40, 0.01)
  camera.set_position(1, 2)
  test.ticks(2)
  test.equal({ camera.x, camera.y }, { 1, 2 })
  camera.follow(entity)
  world.destroy(entity)
  test.ticks(2)
  test.near(camera.x, 513, 0.01)
end)
