-- What Tiled and LDtk show, beyond plain layers of tiles.
local assets, physics, render, test = ghost.assets, ghost.physics, ghost.render, ghost.test

local HOUSE = "editors/rooms/house.tmx"

local function rgb(x, y) return { table.unpack({ test.pixel(x, y) }, 1, 3) } end

-- Draws a layer, and gives the left, top, right and bottom of what is not black.
local function covered(map, layer)
  test.draw(function() render.map(map, 0, 0, layer) end)
  local box = { math.huge, math.huge, 0, 0 }
  for y = 0, 63 do
    for x = 0, 79 do
      local r, g, b = test.pixel(x, y)
      if r + g + b > 0 then
        box = { math.min(box[1], x), math.min(box[2], y), math.max(box[3], x + 1), y + 1 }
      end
    end
  end
  return box
end

test.case("layers of one name are told apart by their groups, or else by numbers", function()
  local map = assets.map(HOUSE)
  test.equal(map.layers, { "west/walls", "east/walls", "sign", "things#1", "things#2", "post" })
  test.equal({ covered(map, "walls"), covered(map, "east/walls") }, { { 0, 0, 32, 16 }, { 16, 0, 32, 16 } })
  test.equal({ #assets.objects(map, "things"), #assets.objects(map, "things#2") }, { 5, 1 })
  test.fails(function() assets.tile(map, "walls", 0, 0) end, "'west/walls' or 'east/walls'")
  test.fails(function() assets.objects(map, "thing") end, "no layer 'thing'")
end)

test.case("classes take their defaults from the project", function()
  local map = assets.map(HOUSE)
  local plain, rich, tile, misused = table.unpack(assets.objects(map, "things"))
  local loot = { coins = 5, glow = { 1, 0, 0, 1 }, icon = "art/tree.png" }
  test.equal(plain.properties, { health = 3, speed = 40, mood = "calm", loot = loot })
  test.equal(math.type(plain.properties.speed), "float")
  test.equal({ rich.properties.loot.coins, rich.properties.loot.icon }, { 9, "art/tree.png" })
  test.equal({ tile.properties.health, tile.properties.speed }, { 7, 40 })
  test.equal({ assets.tile_property(map, 2, "health"), assets.tile_property(map, 2, "mood") }, { 7, "calm" })
  test.equal(misused.properties, {})
  test.equal({ map.properties.dark, assets.layer_info(map, 1).properties.dark }, { true, true })
  test.equal(assets.map("editors/rooms/at_2_-1.tmj").properties.chest,
    { coins = 1, glow = { 0, 0, 1, 1 }, icon = "art/tree.png" })
end)

test.case("a picture's new rows are tiles, and its new columns leave the ids alone", function()
  local map = assets.map(HOUSE)
  local grown, widened = assets.tile_info(map, 6), assets.tile_info(map, 42)
  test.equal({ grown.x, grown.y, widened.x, widened.y }, { 16, 16, 0, 16 })
end)

test.case("a fitted tile keeps its shape, and an object its opacity", function()
  local map = assets.map(HOUSE)
  test.equal(covered(map, "sign"), { 32, 4, 48, 12 })
  test.draw(function() render.map(map, 0, 0, "things") end)
  test.near(rgb(8, 24)[2], 0.4, 0.01)
  test.near(assets.objects(map)[3].opacity, 0.4, 1e-6)
end)

test.case("a capsule has flat sides and round ends, lying or standing", function()
  local map = assets.map(HOUSE)
  physics.map_body(map, "things#2")
  physics.map_body(map, "post")
  for x, y in pairs { [120] = 50, [130] = 50, [136] = 52, [104] = 52, [60] = 50, [66] = 52 } do
    test.near(select(3, physics.raycast(x, 0, x, 60)), y, 0.3)
  end
  test.near(select(2, physics.raycast(0, 70, 60, 70)), 50, 0.3)
  test.equal(assets.objects(map, "post")[1].shape, "capsule")
end)

test.case("each blend mode of a layer follows its formula", function()
  local map = assets.map("editors/rooms/at_2_-1.tmj")
  -- 3c8cdc over c86432.
  for mode, color in pairs {
    normal = 0x3c8cdc, add = 0xfff0ff, multiply = 0x2f372b, screen = 0xd5b9e3, overlay = 0xab6e56,
    darken = 0x3c6432, lighten = 0xc88cdc, ["color-dodge"] = 0xffdeff, ["color-burn"] = 0x150011,
    ["hard-light"] = 0x5e73c7, ["soft-light"] = 0xb16a60, difference = 0x8c28aa, exclusion = 0xa682b8,
  } do
    test.draw(function()
      render.clear(200 / 255, 100 / 255, 50 / 255)
      render.map(map, 0, 0, mode)
      render.map(map, 20, 0, "normal")
      render.color(1, 1, 1, 0.5)
      render.map(map, 40, 0, mode)
    end)
    for i, below in ipairs { 200, 100, 50 } do
      local wanted = color >> 24 - 8 * i & 255
      test.near(rgb(8, 8)[i] * 255, wanted, 2)
      test.near(rgb(28, 8)[i] * 255, 0x3c8cdc >> 24 - 8 * i & 255, 0.1)
      test.near(rgb(18, 8)[i] * 255, below, 0.1)
      if mode ~= "add" then test.near(rgb(48, 8)[i] * 255, (wanted + below) / 2, 2) end
    end
  end
end)

test.case("a Tiled world's maps are its levels, whether listed or picked by a pattern", function()
  local first = assets.map("editors/rooms/land.world")
  local second = assets.map("editors/rooms/land.world", "at_2_-1.tmj")
  test.equal(first.levels, { "house.tmx", "at_2_-1.tmj" })
  test.equal({ first.world_x, first.world_y, second.world_x, second.world_y }, { -64, 8, 205, -10 })
  test.equal({ assets.tile_info(second, 1).texture.name, assets.tile_info(second, 2) }, { "editors/paint.png" })
  test.equal(covered(second, "normal"), { 0, 0, 16, 16 })
end)

test.case("an LDtk level is found by its iid, and its background repeats to its edges", function()
  local foot = assets.map("editors/hills.ldtk", "foot-id")
  test.equal({ foot.level, covered(foot, "background") }, { "Foot", { 0, 0, 40, 20 } })
end)

test.case("LDtk's layers scale with their parallax, and tiles stand on their pivots", function()
  local map = assets.map("editors/hills.ldtk")
  -- The view's middle is at 80, 60, and the level's at 48, 32.
  test.equal(covered(map, "Scaled"), { 48, 38, 56, 46 })
  test.equal(covered(map, "Moved"), { 32, 30, 48, 46 })
  test.equal(covered(map, "Small"), { 12, 8, 28, 24 })
end)
