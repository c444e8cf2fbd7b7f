-- Characters in tight places, and on platforms that are told where to go.
local assets, physics, test, scene = ghost.assets, ghost.physics, ghost.test, require("scene")
local G = scene.G

local function drive(hero, vx, vy, ticks)
  for _ = 1, ticks do
    physics.set_velocity(hero, vx, vy or hero.vy)
    test.ticks(1)
  end
end

-- Each builds rows of text, with tiles of 16 pixels.
local builders = {
  { "blocks", function(rows)
    for y, row in ipairs(rows) do
      for x in row:gmatch("()#") do scene.block(x * 16 - 16, y * 16 - 16, x * 16, y * 16) end
    end
  end },
  { "a map", function(rows)
    local map = assets.new_map { width = #rows[1], height = #rows, tile_width = 16 }
    for y, row in ipairs(rows) do
      for x in row:gmatch("()#") do assets.set_tile(map, 1, x - 1, y - 1, 1) end
    end
    physics.map_body(map, 1)
  end },
}

for _, builder in ipairs(builders) do
  for _, shape in ipairs { { "box", { 16, 16 } }, { "circle", 8 } } do
    local function case(name, run) test.case(("a %s among %s %s"):format(shape[1], builder[1], name), run) end
    local build = builder[2]
    local function spawn(x, y, options)
      options = options or {}
      options.type, options.x, options.y, options[shape[1]] = "character", x, y, shape[2]
      return physics.body(options)
    end

    case("walks a maze of exactly its width", function()
      build { ".......", "###.###", "###.###", "#.....#", "#.###.#", "#.###.#", "#######" }
      for _, slip in ipairs { 0, 4 } do
        local hero = spawn(56, 4, { max_slope = 0, corner_slip = slip })
        drive(hero, 0, 80, 60)
        test.near(hero.y, 56, 0.15)
        drive(hero, 80, 0, 40)
        test.near(hero.x, 88, 0.15)
        drive(hero, 0, 30, 90)
        test.near(hero.y, 88, 0.15)
        assert(not hero.crushed)
        physics.destroy(hero)
      end
    end)

    case("turns into a gap that it slides past", function()
      build { ".........", "####.####", "####.####", "####.####", "#########" }
      local hero = spawn(9, 7, { max_slope = 0 })
      drive(hero, 100, 100, 80)
      test.near(hero.x, 72, 0.15)
      test.near(hero.y, 56, 0.15)
    end)

    case("walks through a tunnel of exactly its height", function()
      physics.set_gravity(0, G)
      build { "...###...", ".........", "#########" }
      for _, speed in ipairs { 20, 200 } do
        local hero = spawn(10, 20)
        test.ticks(20)
        drive(hero, speed, nil, 7200 // speed)
        test.near(hero.x, 130, 1)
        assert(hero.on_ground and not hero.crushed)
        physics.destroy(hero)
      end
    end)

    case("slips round a corner that it clips, when seen from above", function()
      build { "##", "##" }
      local hero = spawn(37, -20, { max_slope = 0 })
      drive(hero, 0, 120, 40)
      test.near(hero.y, 60, 1)
      test.near(hero.x, 40, 0.15)
    end)
  end
end

test.case("a jump slips past a ceiling's corner by up to corner_slip", function()
  scene.floor()
  scene.block(-100, -80, 0, -60)
  for _, try in ipairs { { 7, 4, true }, { 5, 4, false }, { 7, 0, false }, { 3, 8, true } } do
    local hero = physics.body { type = "character", x = try[1], y = -21, box = { 20, 40 }, corner_slip = try[2] }
    physics.set_velocity(hero, 0, -400)
    test.equal(scene.range(30, function() return hero.y end) < -100, try[3])
    test.near(hero.x, try[3] and 10 or try[1], 0.15)
    physics.destroy(hero)
  end
end)

test.case("feet that clip a ledge get onto it, and a landing on its very edge holds", function()
  physics.set_gravity(0, G)
  local ledge = scene.block(0, 0, 100, 50)
  local leaper = physics.body { type = "character", x = -11, y = -17, box = { 20, 40 } }
  local faller = physics.body { type = "character", x = 109, y = -40, box = { 20, 40 } }
  drive(leaper, 100, nil, 20)
  test.equal({ leaper.ground, faller.ground }, { ledge, ledge })
  test.near(faller.x, 109, 0.001)
end)

test.case("a character collides with all of its shapes, each on its own layers", function()
  scene.floor()
  scene.block(60, -50, 70, -40, { layer = "web" })
  scene.block(190, -50, 210, -40)
  local hero = physics.body {
    type = "character", y = -30,
    shapes = {
      { circle = 10, offset = { 0, -25 }, ignores = "web" },
      { polygon = { -10, -15, 0, -5, 10, -15, 10, 15, -10, 15 } },
      { circle = 60, sensor = true },
    },
  }
  drive(hero, 200, nil, 90)
  test.near(hero.x, 180, 0.15)
  test.near(hero.y, -15, 0.15)
  test.equal(hero.wall, 1)
end)

test.case("a character knows of a wall that it only touches, and a step is none", function()
  scene.floor()
  scene.block(-40, -200, -20, 0)
  scene.block(60, -4, 90, 0)
  for _, shape in ipairs { "box", "capsule" } do
    local hero = physics.body { type = "character", x = -10, y = -100, [shape] = { 20, 40 } }
    for _ = 1, 40 do
      test.ticks(1)
      test.equal(hero.wall, -1)
    end
    for _ = 1, 400 do
      drive(hero, hero.x < -9 and 60 or 15, nil, 1)
      test.equal(hero.wall, 0)
    end
    physics.destroy(hero)
  end
end)

for _, shape in ipairs { "box", "capsule" } do
  test.case("a " .. shape .. " that a lift takes into the ceiling is crushed, and stays on it", function()
    physics.set_gravity(0, G)
    scene.block(-100, -100, 100, -80)
    local lift = scene.block(-50, 0, 50, 8, { type = "kinematic" })
    local hero = physics.body { type = "character", y = -20.1, [shape] = { 20, 40 } }
    test.ticks(2)
    for _, speed in ipairs { -120, 120 } do
      physics.set_velocity(lift, 0, speed)
      for _ = 1, 38 do
        test.ticks(1)
        local room = lift.y - 4 + 80
        if math.abs(room - 40) > 1 then test.equal(hero.crushed, room < 40) end
        test.near(hero.y, math.max(-60, lift.y - 24), 0.2)
        test.equal(hero.ground, lift)
      end
    end
  end)

  test.case("a " .. shape .. " is crushed by a press or a moving wall, and may walk out", function()
    local floor = scene.floor()
    scene.block(200, -99, 220, 0)
    local press = scene.block(-40, -60, 40, -50, { type = "kinematic", vy = 120 })
    local hero = physics.body { type = "character", y = -20.1, [shape] = { 20, 40 } }
    test.ticks(22)
    physics.set_velocity(press, 0, 0)
    test.equal({ hero.crushed, hero.ground }, { true, floor })
    test.near(hero.y, -20, 0.15)
    drive(hero, 200, nil, 60)
    assert(not hero.crushed)
    scene.block(150, -99, 154, -1, { type = "kinematic", vx = 120 })
    test.ticks(21)
    assert(hero.crushed)
    test.near(hero.x, 190, 0.15)
  end)
end

test.case("move_to takes a platform there within the tick, with its riders", function()
  physics.set_gravity(0, G)
  local lift = scene.block(-60, -5, 60, 5, { type = "kinematic" })
  local hero = physics.body { type = "character", x = -30, y = -25.1, box = { 20, 40 } }
  local crate = physics.body { x = 30, y = -15, box = { 20, 20 }, friction = 1 }
  test.ticks(60)
  local path = { x = 0, y = 0 }
  ghost.tween.to(path, 2, { x = 160, y = -100 }, {
    ease = "sine_in_out", yoyo = true, on_update = function() physics.move_to(lift, path.x, path.y) end,
  })
  for _ = 1, 180 do
    local x = lift.x
    test.ticks(1)
    test.near(lift.x, path.x, 1e-4)
    test.near(lift.vx, (lift.x - x) * 60, 0.01)
    test.near(hero.x - lift.x, -30, 0.05)
    test.near(hero.y - lift.y, -25, 0.15)
    test.near(crate.x - lift.x, 30, 1)
  end
  test.ticks(62)
  test.equal({ lift.x, lift.y, lift.vx, lift.vy }, { 0, 0, 0, 0 })
  physics.destroy(crate)
  physics.move_to(lift, 5000, 300)
  test.ticks(1)
  test.equal({ lift.x, lift.y, hero.ground }, { 5000, 300, lift })
  test.near(hero.x, 4970, 0.1)
end)

test.case("move_to turns, waits out a pause, and needs a kinematic body", function()
  local lift = physics.body { type = "kinematic", box = { 60, 10 } }
  ghost.app.set_paused(true)
  physics.move_to(lift, 10, 20, 0.5)
  test.ticks(2)
  test.equal(lift.x, 0)
  ghost.app.set_paused(false)
  test.ticks(3)
  test.equal({ lift.x, lift.y, lift.vx, lift.spin }, { 10, 20, 0, 0 })
  test.near(lift.angle, 0.5, 1e-3)
  physics.move_to(lift, 20, 20)
  test.ticks(1)
  physics.set_velocity(lift, 60, 0)
  test.ticks(10)
  test.near(lift.x, 30, 0.01)
  test.fails(function() physics.move_to(physics.body { circle = 4 }, 0, 0) end, "needs a kinematic body")
end)
