-- Swept overlaps, boxes, hit boxes and walls.
local assets, physics, test, world = ghost.assets, ghost.physics, ghost.test, ghost.world

local function record(first, second, when)
  local log = {}
  world.on_overlap(first, second, function(_, other) log[#log + 1] = other.data or ghost.app.tick end, when)
  return log
end

local function extent(entity) return { world.extent(entity) } end

for _, shapes in ipairs {
  { "radius", 2, "radius", 6 }, { "box", { 4, 2 }, "box", { 1, 12 } }, { "radius", 0, "box", { 1, 12 } },
} do
  test.case(("a fast %s of %s hits once, and one that passes by does not"):format(shapes[1], shapes[3]), function()
    local begins, stays, ends = record("shot", "foe"), record("shot", "foe", "stay"), record("shot", "foe", "end")
    for i = 1, 40 do
      local drift = i % 3 * -300
      world.spawn { x = 400 + i * 0.37, y = i * 50, vx = drift, [shapes[3]] = shapes[4], tags = "foe" }
      world.spawn { y = i * 50 + 5, vx = 1500 * i, [shapes[1]] = shapes[2], tags = "shot" }
      world.spawn { y = i * 50 + 9, vx = 1500 * i, [shapes[1]] = shapes[2], tags = "shot" }
    end
    test.ticks(30)
    test.equal({ #begins, #stays, #ends }, { 40, 40, 40 })
  end)
end

test.case("a shot hits the nearest first, whatever the order of spawning or of handlers", function()
  local hit = {}
  for _, tag in ipairs { "foe", "shield" } do
    world.on_overlap("shot", tag, function(shot, other)
      hit[#hit + 1] = other.data
      world.destroy(shot)
    end)
  end
  world.spawn { x = 90, radius = 3, tags = "foe", data = "far" }
  world.spawn { x = 60, radius = 3, tags = "foe", data = "near" }
  world.spawn { x = 30, radius = 3, tags = "shield", data = "shield" }
  for _ = 1, 2 do world.spawn { vx = 6000, radius = 1, tags = "shot" } test.ticks(1) world.clear("shield") end
  test.equal(hit, { "shield", "near" })
end)

test.case("a shot hits in its first tick, in its last, and on its way to an edge", function()
  local hits = record("shot", "foe")
  world.set_bounds(0, 0, 200, 400)
  local shots = {
    { x = 190 }, { lifetime = 0.01 }, { edge = "remove" }, { edge = "wrap" }, { edge = "bounce" },
    { edge = "bounce", box = { 2, 2 } }, { body = { type = "kinematic", circle = 1 } },
  }
  for i, options in ipairs(shots) do
    world.spawn { x = 190, y = i * 50, radius = 3, tags = "foe", data = i }
    options.x, options.y, options.vx, options.radius, options.tags = options.x or 150, i * 50, 6000, 1, "shot"
    shots[i] = world.spawn(options)
  end
  test.ticks(1)
  table.sort(hits)
  test.equal(hits, { 1, 2, 3, 4, 5, 6, 7 })
  assert(not shots[2].alive and not shots[3].alive)
end)

test.case("a child is swept with its parent, and set_position sweeps nothing", function()
  local hits = record("shot", "foe")
  world.spawn { x = 50, radius = 3, tags = "foe", data = "foe" }
  local jumper = world.spawn { radius = 3, tags = "shot" }
  test.ticks(1)
  world.set_position(jumper, 100, 0)
  test.ticks(1)
  test.equal(hits, {})
  world.spawn { parent = world.spawn { y = -20, vx = 6000 }, y = 20, radius = 1, tags = "shot" }
  test.ticks(1)
  test.equal(hits, { "foe" })
end)

test.case("a box overlaps and is found by its true shape, turned and mirrored", function()
  local plank = world.spawn { x = 100, y = 100, box = { 40, 4 }, box_offset = { 20, 0 }, tags = "plank" }
  local hits = record("plank", "dot", "stay")
  for name, at in pairs { right = { 138, 103 }, left = { 62, 100 }, below = { 100, 138 }, beside = { 120, 105 } } do
    world.spawn { x = at[1], y = at[2], radius = 2, tags = "dot", data = name }
  end
  world.spawn { x = 120, y = 96, box = { 4, 4 }, tags = "dot", data = "touching" }
  test.ticks(1)
  world.set_scale(plank, -3, 3)
  test.ticks(1)
  test.equal(extent(plank), { 60, 98, 40, 4 })
  world.set_scale(plank, 1)
  world.set_angle(plank, math.pi / 2)
  test.ticks(1)
  test.equal(hits, { "right", "left", "below" })
  for i = 1, 200 do world.spawn { x = 1000 + i, box = { 2, 2 }, tags = "plank" } end
  for _ = 1, 12 do -- Until the grid answers.
    test.equal(world.in_rect(101, 139, 5, 5, "plank"), { plank })
    test.equal(world.in_circle(106, 120, 3, "plank"), {})
  end
  test.equal({ plank.box_width, plank.box_height, plank.box_x, plank.box_y }, { 40, 4, 20, 0 })
  world.set_box(plank)
  test.equal(extent(plank), { 100, 100, 0, 0 })
  test.fails(function() world.set_box(plank, -1, 4) end, "box")
end)

test.case("a box meets the bounds with its sides", function()
  world.set_bounds(0, 0, 100, 100)
  local ball = world.spawn { x = 75, y = 50, vx = 600, box = { 40, 2 }, edge = "bounce" }
  local leaver = world.spawn { x = 105, y = 50, vx = 600, box = { 40, 2 }, edge = "remove" }
  test.ticks(1)
  test.equal({ ball.x, ball.vx, leaver.alive }, { 75, -600, true })
  test.ticks(1)
  assert(not leaver.alive)
end)

test.case("a hit box follows the frame, the flip and the scale", function()
  local sheet = assets.sheet("art/sliced.json")
  local hero = world.spawn { x = 100, y = 100, image = assets.frame(sheet, 1), hit_box = "body" }
  local sword = world.spawn { parent = hero, hit_box = "sword", tags = "sword" }
  world.spawn { x = 111, y = 95, radius = 1, tags = "foe", data = "right" }
  world.spawn { x = 80, y = 90, radius = 1, tags = "foe", data = "left" }
  local hits = record("sword", "foe")
  test.ticks(2)
  test.equal({ extent(hero), extent(sword), hits }, { { 98, 92, 4, 8 }, {}, {} })
  test.equal(world.in_circle(100, 100, 50, "sword"), {})
  world.play(hero, assets.animation(sheet, "swing"))
  test.ticks(7)
  test.equal({ extent(sword), hits, sword.hit_box }, { { 102, 94, 10, 2 }, { "right" }, "sword" })
  world.set_scale(hero, -2, 2)
  test.ticks(1)
  test.equal({ extent(sword), hits }, { { 76, 88, 20, 4 }, { "right", "left" } })
  test.equal(world.in_rect(70, 80, 7, 9, "sword"), { sword })
  test.ticks(6)
  test.equal(extent(sword), {})
  test.fails(function() world.set_hit_box(sword, "swrod") end, "'sword'")
  test.fails(function() world.spawn { image = assets.texture("art/steps.png"), hit_box = "body" } end, "needs a frame")
end)

-- A room of 16-pixel tiles, whose inside runs from 16 to 144.
local function room(options)
  local map = assets.new_map { width = 10, height = 10, tile_width = 16 }
  for i = 0, 9 do
    for _, cell in ipairs { { i, 0 }, { i, 9 }, { 0, i }, { 9, i } } do assets.set_tile(map, 1, cell[1], cell[2], 1) end
  end
  return physics.map_body(map, 1, options)
end

test.case("entities without a body stop, slide, bounce or go at a map", function()
  local walls, log = room(), {}
  local function throw(how, options)
    options.x, options.y, options.vx, options.vy, options.walls = 80, 80, 6000, 600, how
    return world.spawn(options)
  end
  local stopped, slid = throw("stop", { radius = 4 }), throw("slide", { box = { 8, 8 } })
  local bounced = throw("bounce", { radius = 4 })
  local shot = throw("remove", {
    on_wall = function(_, wall, x, y, nx, ny) log[1] = { wall, math.floor(x + 0.5), math.floor(y), nx, ny } end,
    on_remove = function(_, reason) log[2] = reason end,
  })
  test.ticks(1)
  test.equal(log, { { walls, 144, 86, -1, 0 }, "wall" })
  test.equal({ shot.alive, stopped.vx, stopped.vy, slid.vx, slid.vy }, { false, 0, 0, 0, 600 })
  test.equal({ bounced.vx, bounced.vy, physics.body_count }, { -6000, 600, 1 })
  test.near(stopped.x, 140, 0.05)
  test.near(slid.y, 90, 0.05)
  for _ = 1, 200 do
    test.ticks(1)
    assert(math.abs(bounced.x - 80) <= 60 and math.abs(bounced.y - 80) <= 60)
  end
  test.near(slid.y, 140, 0.05)
  test.fails(function() world.spawn { walls = "stop", body = { circle = 1 } } end, "without a body")
end)

test.case("a wall shields what is behind it, unless it is on another layer", function()
  room { layer = "rock" }
  local hits = record("shot", "foe")
  world.spawn { x = 130, y = 40, radius = 3, tags = "foe", data = "before" }
  for y = 40, 120, 40 do world.spawn { x = 170, y = y, radius = 3, tags = "foe", data = y } end
  world.spawn { x = 80, y = 40, vx = 9000, radius = 1, tags = "shot", walls = "remove" }
  world.spawn { x = 150, y = 80, vx = 9000, radius = 1, tags = "shot", walls = "remove" }
  world.spawn { x = 80, y = 120, vx = 9000, radius = 1, tags = "shot", walls = "remove", wall_layers = "glass" }
  test.ticks(2)
  test.equal({ hits, world.count_tagged("shot") }, { { 120, "before" }, 1 })
end)

test.case("a crowd does not push its own through a wall", function()
  room()
  local bait = world.spawn { x = 400, y = 400 }
  for i = 1, 60 do
    world.spawn {
      x = 30 + i, y = 80, radius = 5, keep_apart = true, seek = bait, speed = 300, walls = "slide", tags = "rat",
    }
  end
  test.ticks(120)
  for rat in world.each("rat") do assert(rat.x < 139.1 and rat.y < 139.1) end
end)

test.case("entities keep their speed a million pixels from the origin", function()
  local clouds = {}
  for _, x in ipairs { 0, 8180, 1e5, -1.1e6 } do clouds[x] = world.spawn { x = x, y = x + 0.01, vx = 3, vy = -0.5 } end
  local stepped = world.spawn { x = 2e6 }
  for _ = 1, 600 do
    world.set_position(stepped, stepped.x + 0.05, 0)
    test.ticks(1)
  end
  for x, cloud in pairs(clouds) do
    test.near(cloud.x - x, 30, math.abs(x) > 9000 and 0.001 or 0.1)
    test.near(cloud.y - x, -4.99, math.abs(x) > 9000 and 0.001 or 0.1)
  end
  test.near(stepped.x, 2e6 + 30, 0.001)
end)
