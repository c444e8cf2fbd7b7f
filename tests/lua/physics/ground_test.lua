-- Bodies against the level: seams, one-way tiles, and staying out of the ground.
local assets, physics, test, scene = ghost.assets, ghost.physics, ghost.test, require("scene")
local G = scene.G

-- A body from a map that is all tiles, with its top left at x, y.
local function slab(x, y, columns, rows, options)
  local map = assets.new_map { width = columns, height = rows, tile_width = 16 }
  for i = 0, columns * rows - 1 do assets.set_tile(map, 1, i % columns, i // columns, 1) end
  options = options or {}
  options.x, options.y = x, y
  return physics.map_body(map, 1, options), map
end

-- Each lays a floor from x = 0 to 1280, whose top is at `y`.
local floors = {
  { "bodies", function(y)
    for x = 0, 1279, 16 do scene.block(x, y, x + 16, y + 16, { friction = 0 }) end
  end },
  { "shapes", function(y)
    local shapes = {}
    for x = 0, 1279, 32 do shapes[#shapes + 1] = { box = { 32, 32 }, offset = { x + 16, 16 } } end
    physics.body { type = "static", y = y, shapes = shapes, friction = 0 }
  end },
  { "segments", function(y)
    for x = 0, 1279, 32 do
      physics.body { type = "static", segment = { x, y, x + 32, y }, friction = 0 }
    end
  end },
  { "map bodies", function(y)
    for x = 0, 1279, 64 do slab(x, y, 4, 2, { friction = 0 }) end
  end },
  { "map bodies, boxes and one-way tiles", function(y)
    for x = 0, 1279, 96 do
      slab(x, y, 2, 2, { friction = 0 })
      scene.block(x + 32, y, x + 64, y + 32, { friction = 0 })
      slab(x + 64, y, 2, 1, { friction = 0, one_way = true })
    end
  end },
}
local SHAPES = { { "box", { 14, 14 } }, { "circle", 7 }, { "capsule", { 24, 14 } } }

for _, floor in ipairs(floors) do
  test.case("nothing snags or hops on a floor of " .. floor[1], function()
    physics.set_gravity(0, G)
    floor[2](0)
    local sliders = {}
    for _, shape in ipairs(SHAPES) do
      for _, speed in ipairs { 60, 130, -240, 500, -1100 } do
        local body = physics.body {
          x = speed > 0 and 24 or 1250, y = -12, vx = speed, [shape[1]] = shape[2], friction = 0,
          fixed_rotation = speed > 0, layer = "slider", ignores = "slider",
        }
        sliders[body] = { speed, body.x }
      end
    end
    for tick = 1, 60 do
      test.ticks(1)
      for body, start in pairs(sliders) do
        test.near(body.vx, start[1], 1)
        if tick > 25 then test.near(body.y, -7, 0.5) test.near(body.vy, 0, 6) end
      end
    end
    for body, start in pairs(sliders) do test.near(body.x, start[2] + start[1], 25) end
  end)
end

test.case("a box slides down a wall of blocks, and a step still stops it", function()
  physics.set_gravity(G, G)
  for y = 0, 600, 16 do scene.block(0, y, 16, y + 16, { friction = 0 }) end
  scene.block(-3, 616, 16, 632)
  local box = physics.body { x = -7, y = 8, box = { 14, 14 }, friction = 0, fixed_rotation = true }
  test.ticks(60)
  test.near(box.vy, G, 1)
  test.ticks(60)
  test.near(box.y, 609, 0.5)
end)

test.case("a box slides from a floor onto a ramp that is another shape", function()
  scene.floor { friction = 0 }
  physics.body { type = "static", polygon = { 100, 0, 500, -100, 500, 0 }, friction = 0 }
  for speed = 150, 400, 50 do
    local box = physics.body { y = -7, vx = speed, box = { 14, 14 }, friction = 0, fixed_rotation = true }
    local top = scene.range(120, function() return box.y end)
    test.near((-7 - top) / (speed ^ 2 / 2 / G), 0.94, 0.1) -- The turn takes sin^2 of its energy.
    physics.destroy(box)
  end
end)

test.case("a body that slides onto another static body begins a contact with it", function()
  physics.set_gravity(0, G)
  local first, second = scene.block(0, 0, 64, 16), scene.block(64, 0, 400, 16)
  local box = physics.body { x = 20, y = -7, vx = 100, box = { 14, 14 }, friction = 0 }
  test.ticks(5)
  test.equal(physics.contacts(box), { first })
  test.ticks(60)
  test.equal(physics.contacts(box), { second })
end)

for _, kind in ipairs { "dynamic", "character" } do
  test.case("each of a stack of one-way tiles holds a " .. kind .. " body", function()
    physics.set_gravity(0, G)
    slab(0, 0, 40, 40, { one_way = true })
    local bodies = {}
    for row = 0, 39 do
      bodies[row] = physics.body {
        type = kind, x = 470, y = row * 16 - 15, box = { 10, 24 }, fixed_rotation = true, friction = 0,
        layer = "it", ignores = "it",
      }
    end
    local function expect_rows(shift, last)
      for row = 0, last do test.near(bodies[row].y + 12, (row + shift) * 16, 0.5) end
    end
    test.ticks(20)
    for _, body in pairs(bodies) do physics.set_velocity(body, 120, 0) end
    test.ticks(40) -- Across the border of two chunks.
    expect_rows(0, 39)
    for _, body in pairs(bodies) do
      test.near(body.x, 550, 1)
      physics.set_velocity(body, 0, 0)
      physics.drop_through(body)
    end
    test.ticks(30)
    expect_rows(1, 38)
    for _, body in pairs(bodies) do physics.set_velocity(body, 0, -220) end
    test.ticks(40)
    expect_rows(0, 38)
  end)
end

local grounds = {
  { "a map", function() slab(-320, 0, 40, 4) end },
  { "two maps", function() slab(-320, 0, 20, 4) slab(0, 0, 20, 4) end },
  { "blocks", function() for x = -320, 319, 16 do scene.block(x, 0, x + 16, 16) end end },
}
for _, ground in ipairs(grounds) do
  test.case("a body that starts in " .. ground[1] .. " comes up", function()
    physics.set_gravity(0, G)
    ground[2]()
    local bodies = {}
    for _, y in ipairs { -12, 0, 2, 11 } do
      for _, options in ipairs {
        { box = { 12, 12 }, half = 6 }, { circle = 2, half = 2 }, { box = { 8, 40 }, half = 20 },
        { capsule = { 10, 24 }, type = "character", half = 12 },
      } do
        local half = options.half
        options.half, options.y, options.layer, options.ignores = nil, y, "it", "it"
        bodies[physics.body(options)] = half
      end
    end
    test.ticks(40)
    for body, half in pairs(bodies) do
      test.near(body.y, -half, 0.5)
      test.near(body.x, 0, 1)
    end
  end)

  test.case("a body that is pressed into " .. ground[1] .. " stays above it", function()
    physics.set_gravity(0, G)
    ground[2]()
    local press, bodies = scene.block(-300, -60, 300, -28, { type = "kinematic" }), {}
    for i, shape in ipairs(SHAPES) do
      for turns = 0, 1 do
        bodies[#bodies + 1] = physics.body {
          x = i * 80 + turns * 37 - 160, y = -7, [shape[1]] = shape[2], fixed_rotation = turns == 0,
        }
      end
    end
    for _, move in ipairs { { 120, 22 }, { 0, 30 }, { -120, 30 }, { 600, 4 }, { -600, 5 }, { 0, 60 } } do
      physics.set_velocity(press, 0, move[1])
      for _ = 1, move[2] do
        test.ticks(1)
        for _, body in ipairs(bodies) do assert(body.y < 0.01, "it is in the floor") end
      end
    end
  end)
end

test.case("a body that a new tile buries comes out", function()
  physics.set_gravity(0, G)
  local _, map = slab(0, 0, 5, 3)
  for x = 0, 4 do assets.set_tile(map, 1, x, 0, 0) end
  local ball = physics.body { x = 40, y = 12, circle = 4 }
  test.ticks(60)
  for x = 0, 4 do assets.set_tile(map, 1, x, 0, 1) end
  test.ticks(30)
  test.near(ball.y, -4, 0.5)
end)

test.case("queries find the inside of a map's body, and not its caves", function()
  local rock, map = slab(100, 50, 70, 70)
  for i = 0, 8 do assets.set_tile(map, 1, 40 + i % 3, 40 + i // 3, 0) end
  test.ticks(1)
  for _, cell in ipairs { { 35, 35 }, { 41, 60 }, { 32, 32 }, { 1, 68 } } do
    local x, y = 100 + cell[1] * 16, 50 + cell[2] * 16
    test.equal(physics.body_at(x, y), rock)
    test.equal(physics.bodies_in_circle(x, y, 3), { rock })
    test.equal(physics.bodies_in_rect(x, y, 4, 4), { rock })
    test.equal(physics.bodies_in_rect(x, y, 4, 4, "other"), {})
  end
  test.equal(physics.body_at(100 + 41.5 * 16, 50 + 41.5 * 16), nil)
  test.equal(physics.bodies_in_circle(600, 1200, 3), {})
  local probe = physics.body { type = "kinematic", x = 600, y = 600, circle = 3, sensor = true }
  test.equal(physics.bodies_in_shape(physics.shapes(probe)[1]), { rock })
  physics.set_enabled(rock, false)
  test.equal(physics.body_at(300, 300), nil)
end)
