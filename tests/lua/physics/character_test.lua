local physics, test, scene = ghost.physics, ghost.test, require("scene")
local G = scene.G

-- Walks for some ticks, and returns in how many of them it was off the ground.
local function walk(hero, speed, ticks)
  local airborne = 0
  for _ = 1, ticks do
    physics.set_velocity(hero, speed, hero.vy)
    test.ticks(1)
    airborne = airborne + (hero.on_ground and 0 or 1)
  end
  return airborne
end

for _, shape in ipairs { "capsule", "box" } do
  local function case(name, run) test.case("a " .. shape .. " character " .. name, run) end

  -- 20 wide and 40 high, with its feet at `foot`.
  local function spawn(x, foot, options)
    options = options or {}
    options.type, options.x, options.y, options[shape] = "character", x, foot - 20, { 20, 40 }
    local hero = physics.body(options)
    test.ticks(2)
    return hero
  end

  case("lands, and jumps v^2 / 2g high", function()
    local floor = scene.floor()
    local begins, hits = scene.record("contact_begin"), scene.record("contact_hit")
    local hero = spawn(0, -100)
    assert(not hero.on_ground)
    test.ticks(60)
    test.equal({ hero.ground, hero.vy, hero.ground_ny, #begins, #hits }, { floor, 0, -1, 1, 1 })
    test.near(hero.y, -20, 0.15)
    test.near(hits[1].speed, math.sqrt(2 * G * 100), 20)
    physics.set_velocity(hero, 0, -420)
    test.near(scene.range(60, function() return hero.y end), -20 - 420 ^ 2 / 2 / G, 0.2)
    test.equal(#begins, 2)
  end)

  case("crosses the seams of a tiled floor, and slides down a tiled wall", function()
    physics.set_gravity(0, G)
    for i = -1, 30 do
      scene.block(i * 16, 0, i * 16 + 16, 16)
      scene.block(400, -i * 16 - 16, 416, -i * 16)
    end
    local hero = spawn(0, 0)
    test.equal(walk(hero, 180, 120), 0)
    test.near(hero.x, 360, 0.05)
    walk(hero, 180, 20)
    test.equal({ hero.wall, hero.vx }, { 1, 0 })
    test.near(hero.x, 390, 0.15)
    physics.set_position(hero, hero.x, -400)
    walk(hero, 180, 30)
    test.near(hero.y, -400 + G / 8, 0.2)
  end)

  for _, kind in ipairs { "polygon", "chain" } do
    case("walks over a " .. kind .. " hill at full speed, and stands still on it", function()
      physics.set_gravity(0, G)
      physics.body {
        type = "static",
        [kind] = { -99, 0, 50, 0, 150, -100, 200, -100, 400, 0, 900, 0, 900, 50, -99, 50 },
      }
      local hero, begins = spawn(0, 0), scene.record("contact_begin")
      test.equal(walk(hero, 240, 25), 0)
      test.near(hero.ground_nx, -math.sqrt(0.5), 0.01)
      local x, y = hero.x, hero.y
      walk(hero, 0, 60)
      test.near(hero.x, x, 0.01)
      test.near(hero.y, y, 0.05)
      test.equal(walk(hero, 240, 100), 0)
      test.near(hero.x, 500, 1)
      test.equal(walk(hero, -600, 50), 0)
      test.near(hero.x, 0, 2)
      test.near(hero.y, -20, 0.15)
      test.equal(#begins, 0)
    end)

    case("climbs " .. kind .. " steps up to its step height, at any pace", function()
      physics.set_gravity(0, G)
      physics.body {
        type = "static",
        [kind] = {
          -99, 0, 30, 0, 30, -8, 60, -8, 60, -16, 90, -16, 90, -25, 200, -25, 200, 50, -99, 50,
        },
      }
      for _, speed in ipairs { 30, 200, 500 } do
        local hero = spawn(0, 0)
        test.equal(walk(hero, speed, 6000 // speed), 0)
        test.near(hero.x, 80, 0.3)
        test.near(hero.y, -36, 0.15)
        test.equal(walk(hero, -speed, 6000 // speed), 0)
        test.near(hero.y, -20, 0.15)
        physics.destroy(hero)
      end
    end)
  end

  case("cannot climb a steep slope, and slides off it", function()
    scene.floor()
    physics.body { type = "static", polygon = { 50, 0, 150, -200, 150, 0 } }
    local hero = spawn(0, 0)
    walk(hero, 200, 60)
    test.near(hero.y, -20, 0.3)
    test.equal(hero.wall, 1)
    physics.set_position(hero, 120, -220)
    walk(hero, 0, 90)
    test.near(hero.y, -20, 0.3)
  end)

  case("is stopped by a ceiling, and falls off a ledge", function()
    physics.set_gravity(0, G)
    scene.block(-50, 0, 50, 20)
    scene.block(-50, -80, 50, -60)
    local hero = spawn(0, 0)
    physics.set_velocity(hero, 0, -500)
    test.wait(function() return hero.on_ceiling end, 10)
    test.near(hero.y, -40, 0.15)
    test.equal(hero.vy, 0)
    walk(hero, 100, 90)
    assert(not hero.on_ground and hero.y > 100)
  end)

  for _, one_way in ipairs { false, true } do
    case("rides a moving platform" .. (one_way and " that is one-way" or ""), function()
      physics.set_gravity(0, G)
      local lift = scene.block(-50, 0, 50, 10, { type = "kinematic", one_way = one_way })
      local hero = spawn(5, 0)
      for _, velocity in ipairs { { 120, -300 }, { -200, 700 }, { 0, 0 } } do
        physics.set_velocity(lift, velocity[1], velocity[2])
        test.equal(walk(hero, 0, 30), 0)
        test.near(hero.x - lift.x, 5, 0.05)
        test.near(hero.y - lift.y, -25, 0.15)
      end
      physics.set_velocity(lift, 0, -400)
      physics.set_position(hero, hero.x, hero.y - 100)
      walk(hero, 0, 30)
      assert(hero.ground == lift)
    end)
  end

  case("jumps up through a one-way platform, and drops through it", function()
    local floor, platform = scene.floor(), scene.block(-50, -60, 50, -50, { one_way = true })
    local hero, begins = spawn(0, 0), scene.record("contact_begin")
    physics.set_velocity(hero, 0, -300)
    test.ticks(60)
    assert(hero.ground == floor)
    physics.set_velocity(hero, 0, -400)
    test.ticks(60)
    assert(hero.ground == platform)
    physics.drop_through(hero)
    test.ticks(40)
    assert(hero.ground == floor)
    test.equal(#begins, 3)
  end)

  case("pushes a crate up to a wall, and is pushed by a moving wall", function()
    scene.floor()
    scene.block(200, -99, 220, 0)
    local crate, hero = physics.body { x = 50, y = -15, box = { 30, 30 } }, spawn(0, 0)
    walk(hero, 120, 180)
    test.near(crate.x, 185, 1)
    test.near(hero.x, 160, 1.5)
    physics.destroy(crate)
    local wall = scene.block(180, -99, 190, -1, { type = "kinematic", vx = -120 })
    walk(hero, 0, 60)
    test.near(hero.x, wall.x - 15, 0.15)
  end)

  case("with no ground slides along walls, as in a top-down game", function()
    physics.body { type = "static", segment = { 100, -500, 100, 500 } }
    scene.block(-500, 200, 500, 220)
    local hero = spawn(0, 20, { max_slope = 0 })
    for _ = 1, 120 do
      physics.set_velocity(hero, 200, 120)
      test.ticks(1)
    end
    test.near(hero.x, 90, 0.15)
    test.near(hero.y, 180, 0.15)
    assert(not hero.on_ground)
  end)

  case("that is put into the floor comes out of it", function()
    scene.floor()
    local hero = spawn(0, 6)
    test.near(hero.y, -20, 0.15)
    assert(hero.on_ground)
  end)
end

test.case("characters that run and jump at random never get into the scenery", function()
  math.randomseed(6) -- This room has a sharp wedge.
  physics.set_gravity(0, G)
  local room = { 0, 0, 600, 0, 600, 400, 300, 440, 0, 400 }
  physics.body { type = "static", chain = room, loop = true }
  for i = 1, 24 do
    physics.body {
      type = "static", x = math.random(600), y = math.random(100, 420),
      box = { math.random(4, 90), math.random(4, 40) }, angle = i % 2 * math.random() * 3,
    }
  end
  local heroes = {}
  for i = 1, 9 do
    local options = { type = "character", x = i * 60, y = 25, layer = "hero", ignores = "hero" }
    options[i % 2 == 0 and "box" or "capsule"] = { 16, i % 3 == 0 and 16 or 30 }
    heroes[i] = { body = physics.body(options), speed = 0 }
  end
  for _ = 1, 600 do
    for _, hero in ipairs(heroes) do
      local body = hero.body
      if math.random(20) == 1 then hero.speed = math.random(-700, 700) end
      physics.set_velocity(body, hero.speed, math.random(40) == 1 and -600 or body.vy)
      assert(body.x > 0 and body.x < 600 and body.y > 0 and body.y < 440, "it left the room")
      test.equal(physics.bodies_in_shape(physics.shapes(body)[1]), {})
    end
    test.ticks(1)
  end
end)
