local assets, lighting, physics = ghost.assets, ghost.lighting, ghost.physics
local render, test, world = ghost.render, ghost.test, ghost.world

local function lit(draw)
  test.draw(function()
    render.clear(1, 1, 1)
    if draw then draw() end
    lighting.apply()
  end)
end

local function red(x, y) return (test.pixel(x, y)) end

-- What an unshadowed light of intensity 1 gives the middle of a pixel.
local function falloff(dx, dy, radius)
  local d = math.min(math.sqrt((dx + 0.5) ^ 2 + (dy + 0.5) ^ 2) / radius, 1)
  return (1 - d) ^ 2 * (1 + d)
end

local function texture(r, g, b)
  return assets.new_texture { width = 8, height = 8, pixels = string.char(r, g, b, 255):rep(64) }
end

test.case("ambient and point lights add up, in colour, and multiply the picture", function()
  lighting.set_ambient(0.1, 0.2, 0)
  local light = lighting.light { x = 32, y = 32, radius = 24, color = { 0.5, 0, 1 } }
  lit()
  for x = 32, 63, 5 do
    local r, g, b = test.pixel(x, 32)
    local share = falloff(x - 32, 0, 24)
    test.near(r, 0.1 + 0.5 * share, 0.01)
    test.near(g, 0.2, 0.01)
    test.near(b, share, 0.01)
  end
  lighting.set(light, { intensity = 3 })
  lit(function() render.clear(0.25, 0.25, 0.25) end)
  test.near(red(32, 32), 0.25 * (0.1 + 1.5 * falloff(0, 0, 24)), 0.01)
  test.equal({ light.intensity, light.radius, light.b }, { 3, 24, 1 })
  lighting.destroy(light)
  lit()
  test.near(red(32, 32), 0.1, 0.01)
end)

test.case("a light that is added lasts one frame, and follows the transform", function()
  lit(function()
    render.push()
    render.translate(10, 20)
    render.scale(2)
    lighting.add(5, 5, { radius = 8 })
    render.pop()
  end)
  test.near(red(28, 30), falloff(8, 0, 16), 0.01)
  lit()
  test.equal(red(20, 30), 0)
end)

test.case("a spot light goes, turns, flips, hides and ends with its entity", function()
  local holder = world.spawn { x = 32, y = 32 }
  local light = lighting.light { entity = holder, x = 2, radius = 60, cone = 1 }
  local function sides()
    lit()
    return { red(50, 32) > 0.4, red(32, 50) > 0.4, red(14, 32) > 0.4, red(32, 14) > 0.4 }
  end
  test.equal(sides(), { true, false, false, false })
  world.set_scale(holder, -1, 1)
  test.equal(sides(), { false, false, true, false })
  world.set_angle(holder, math.pi / 2)
  test.equal(sides(), { false, false, false, true })
  world.set_visible(holder, false)
  test.equal(sides(), { false, false, false, false })
  world.destroy(holder)
  test.equal(light.alive, false)
end)

test.case("lights whose entities have gone do not count towards the limit", function()
  for _ = 1, 70 do
    local holder = world.spawn {}
    for _ = 1, 1000 do lighting.light { entity = holder } end
    world.destroy(holder)
  end
end)

test.case("each kind of shape casts a shadow on each side", function()
  lighting.light { x = 32, y = 32, radius = 200, shadows = true, softness = 0, depth = 0 }
  for _, shape in ipairs { { box = { 6, 6 } }, { circle = 3 }, { capsule = { 4, 8 } } } do
    for _, way in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
      shape.type, shape.x, shape.y = "static", 32 + 12 * way[1], 32 + 12 * way[2]
      local body = physics.body(shape)
      lit()
      test.equal(red(32 + 25 * way[1], 32 + 25 * way[2]), 0)
      assert(red(32 + 6 * way[1], 32 + 6 * way[2]) > 0.9 and red(32 - 25 * way[1], 32 - 25 * way[2]) > 0.8)
      physics.destroy(body)
    end
  end
end)

test.case("sensors, other layers and the light's own body cast no shadow", function()
  physics.body { type = "static", x = 44, y = 32, circle = 3, sensor = true, layer = "wall" }
  physics.body { type = "static", x = 20, y = 32, circle = 3, layer = "glass" }
  local holder = world.spawn { x = 32, y = 44, body = { type = "static", circle = 3, layer = "wall" } }
  lighting.light { entity = holder, y = -12, radius = 200, shadows = "wall" }
  lit()
  assert(math.min(red(60, 32), red(4, 32), red(32, 60)) > 0.8)
end)

test.case("a map's shadow follows its tiles, lets light in to a depth, and softens with distance", function()
  local map = assets.new_map { width = 8, height = 8, tile_width = 8, tileset = texture(255, 255, 255) }
  for y = 4, 7 do assets.set_tile(map, 1, 2, y, 1) end
  physics.map_body(map, 1)
  local light = lighting.light { x = 4, y = 32, radius = 300, shadows = true, softness = 0, depth = 6 }
  local function blurred_rows(x)
    local count = 0
    for y = 0, 63 do count = count + (red(x, y) > 0.05 and red(x, y) < 0.72 and 1 or 0) end
    return count
  end
  lit()
  assert(red(16, 36) > 0.8 and red(19, 36) < 0.6 and red(23, 36) == 0)
  assert(blurred_rows(60) <= 2)
  lighting.set(light, { softness = 3, depth = 0 })
  lit()
  assert(blurred_rows(24) >= 2 and blurred_rows(60) > blurred_rows(24) + 2)
  for y = 4, 7 do assets.set_tile(map, 1, 2, y, 0) end
  test.ticks(1)
  lit()
  assert(red(60, 50) > 0.7)
end)

test.case("a normal map turns and flips with its sprite, and what covers it is flat", function()
  local grey, plain = texture(128, 128, 128), texture(128, 128, 128)
  local faces_up_and_right = texture(200, 200, 204)
  lighting.set_normal_map(grey, faces_up_and_right)
  test.equal(lighting.normal_map(grey), faces_up_and_right)
  -- Whether it is brighter than a flat sprite, when lit from the right and from above.
  local function faces(angle, scale_x, covered)
    local sides = {}
    for i, from in ipairs { { 62, 32 }, { 32, 2 } } do
      lit(function()
        render.sprite(grey, 32, 32, angle, scale_x, 1, 4, 4)
        if covered then render.sprite(plain, 28, 28) end
        lighting.add(from[1], from[2], { radius = 1000, height = 15 })
      end)
      sides[i] = red(32, 32) > 0.6 and 1 or red(32, 32) < 0.3 and -1 or 0
    end
    return sides
  end
  test.equal(faces(0, 1), { 1, 1 })
  test.equal(faces(0, -1), { -1, 1 })
  test.equal(faces(math.pi / 2, 1), { 1, -1 })
  test.equal(faces(0, 1, true), { 0, 0 })
end)

test.case("a hundred shadowed lights take two draw calls", function()
  physics.body { type = "static", x = 32, y = 32, circle = 3 }
  for i = 1, 100 do lighting.light { x = i % 64, y = i // 2, shadows = true } end
  lit()
  test.equal((ghost.debug.render_stats()), 2)
end)

test.case("the visible polygon agrees with rays, also where bodies overlap", function()
  for _ = 1, 40 do
    local angle, distance = math.random() * 2 * math.pi, math.random(60, 220)
    physics.body { type = "static", x = distance * math.cos(angle), y = distance * math.sin(angle),
      box = { math.random(5, 60), math.random(5, 20) }, angle = math.random() * 3 }
  end
  local points, count = lighting.visible_from(0, 0, 200)
  test.equal(count, #points)
  local area = 0
  for i = 1, count, 2 do
    local ax, ay, bx, by = points[i], points[i + 1], points[(i + 1) % count + 1], points[(i + 2) % count + 1]
    local across = ax * by - ay * bx
    area = area + across / 2
    if across > 20 then
      local x, y = (ax + bx) / 2, (ay + by) / 2
      local distance = math.sqrt(x * x + y * y)
      local body, hit_x, hit_y = physics.raycast(0, 0, x / distance * 200, y / distance * 200)
      test.near(distance, body and math.sqrt(hit_x ^ 2 + hit_y ^ 2) or 200, 0.5)
    end
  end
  assert(area > 10000 and area < 100000)
  test.equal(select(2, lighting.visible_from(0, 0, 200, "nothing", nil, points)), 96)
  test.equal(#points, 96)
end)
