local assets, physics, test = ghost.assets, ghost.physics, ghost.test

-- Where a ray straight down first hits.
local function ground(x, from)
  return (select(3, physics.raycast(x, from or -50, x, 1000)))
end

local function floor_map(width)
  local map = assets.new_map { width = width, height = 4, tile_width = 16 }
  for x = 0, width - 1 do assets.set_tile(map, 1, x, 3, 1) end
  return map
end

test.case("a ball and a box cross a long floor without catching", function()
  local floor = physics.map_body(floor_map(200), 1, { friction = 0 })
  test.equal({ floor.type, physics.body_count }, { "static", 1 })
  physics.set_gravity(0, 980)
  local ball = physics.body { x = 20, y = 42, circle = 6, friction = 0 }
  local box = physics.body { x = 60, y = 42, box = { 12, 12 }, friction = 0, fixed_rotation = true }
  test.ticks(20)
  physics.set_velocity(ball, 500, 0)
  physics.set_velocity(box, 500, 0)
  for _ = 1, 300 do
    test.ticks(1)
    for _, body in ipairs { ball, box } do
      test.near(body.vx, 500, 0.01)
      test.near(body.vy, 0, 1)
    end
  end
  assert(ball.x > 2500)
end)

test.case("tiles bring their own shapes, flipped with them", function()
  physics.map_body(assets.map("maps/yard.tmx"), "ground", { x = 100, y = 10 })
  for x, y in pairs { [24] = 64, [40] = 56, [68] = 60, [76] = 52, [84] = 52, [92] = 60 } do
    test.near(ground(100 + x, 40), 10 + y, 0.1)
  end
end)

test.case("ids, a property and whole cells choose what is solid", function()
  local map = assets.map("maps/yard.tmx")
  local function heights(options)
    local body = physics.map_body(map, "ground", options)
    local found = {}
    for i, x in ipairs { 40, 120 } do found[i] = math.floor((ground(x, 30) or 0) + 0.5) end
    physics.destroy(body)
    return found
  end
  test.equal(heights { shapes = false }, { 48, 64 })
  test.equal(heights { property = "solid" }, { 64, 0 })
  test.equal(heights { tiles = { 6, 2 } }, { 56, 64 })
  test.equal(heights { tiles = {} }, { 0, 0 })
end)

test.case("objects and LDtk's values are solid too", function()
  physics.map_body(assets.map("maps/yard.tmx"), "zones")
  test.near(ground(220), 0, 0.2)
  test.near(ground(320), 55.25, 0.2)
  test.near(ground(415), 0, 0.1)
  test.equal(physics.raycast(405, 5, 415, 5), nil)
  physics.map_body(assets.map("maps/cave.ldtk"), "Rock", { tiles = { 1 } })
  test.near(ground(8), 16, 0.1)
  test.equal(ground(24), nil)
end)

test.case("a sleeping ball falls when the tile under it goes", function()
  local map = floor_map(64)
  physics.map_body(map, 1)
  physics.set_gravity(0, 980)
  local ball = physics.body { x = 32 * 16 + 8, y = 42, circle = 6 }
  test.wait(function() return not ball.awake end, 300)
  assets.set_tile(map, 1, 32, 3, 0)
  test.ticks(30)
  assert(ball.y > 100)
  test.near(select(2, physics.raycast(520, 56, 400, 56)), 512, 0.1)
end)

test.case("after random digging, rays agree with the cells in every orientation", function()
  for _, orientation in ipairs { "orthogonal", "isometric", "staggered", "hexagonal" } do
    local map = assets.new_map { width = 44, height = 44, tile_width = 32, tile_height = 16,
      orientation = orientation }
    local body = physics.map_body(map, 1)
    local function solid(x, y) return assets.tile(map, 1, assets.cell_at(map, x, y)) > 0 end
    local function beside_solid(x, y)
      return solid(x + 0.1, y) or solid(x - 0.1, y) or solid(x, y + 0.1) or solid(x, y - 0.1)
    end
    for _ = 1, 3 do
      for _ = 1, 300 do
        assets.set_tile(map, 1, math.random(22, 43), math.random(22, 43), math.random(0, 1))
      end
      test.ticks(1)
      for _ = 1, 150 do
        local x, y = assets.cell_center(map, math.random(22, 43), math.random(22, 43))
        local angle = math.random() * 2 * math.pi
        local dx, dy = math.cos(angle), math.sin(angle)
        if not solid(x, y) then
          local hit, hit_x, hit_y = physics.raycast(x, y, x + 100 * dx, y + 100 * dy)
          local free = hit and math.sqrt((hit_x - x) ^ 2 + (hit_y - y) ^ 2) or 100
          for along = 0, free - 0.1, 2 do
            assert(not solid(x + along * dx, y + along * dy), orientation)
          end
          assert(not hit or beside_solid(hit_x, hit_y),
            ("%s: nothing is at %s, %s"):format(orientation, hit_x, hit_y))
        end
      end
    end
    physics.destroy(body)
  end
end)

test.case("a freed map leaves its body without shapes", function()
  local map = floor_map(4)
  local body = physics.map_body(map, 1)
  assets.free(map)
  test.ticks(1)
  test.equal({ body.alive, ground(8) }, { true })
end)

for _, way in ipairs { "reset_map", "free" } do
  test.case("assets." .. way .. " gives a map its file's tiles again, and its body follows", function()
    local map = assets.map("maps/yard.tmx")
    physics.map_body(map, "ground")
    local tile, height = assets.tile(map, "ground", 1, 4), ground(24, 40)
    for _ = 1, 2 do
      assets.set_tile(map, "ground", 1, 4, 0)
      test.ticks(1)
      assert(ground(24, 40) ~= height)
      assets[way](map)
      test.ticks(1)
      test.equal({ (assets.tile(assets.map("maps/yard.tmx"), "ground", 1, 4)), (ground(24, 40)) }, { tile, height })
    end
    test.fails(function() assets.reset_map(floor_map(2)) end, "made in code")
  end)
end
