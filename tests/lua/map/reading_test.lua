local assets, test = ghost.assets, ghost.test

local function tile(...) return { assets.tile(...) } end

test.case("a map has its sizes, layers and typed properties", function()
  local map = assets.map("maps/yard.tmx")
  test.equal(map.width .. "x" .. map.height .. " of " .. map.tile_width, "8x5 of 16")
  test.equal({ map.pixel_width, map.pixel_height, map.orientation }, { 128, 80, "orthogonal" })
  test.equal(map.layers, { "ground", "secret", "things", "zones" })
  test.equal(map.background, { 1, 0, 0, 1 })
  test.equal(map.properties, { title = "two\nlines", wind = 1.5, fog = { 0, 1, 0, 0 },
    next = "sets/oak.tx", boss = { lives = 3 } })
  local secret = assets.layer_info(map, "secret")
  test.equal({ secret.kind, secret.group, secret.visible, secret.offset_x, secret.properties },
    { "tiles", "scenery", false, 16, { depth = 2 } })
end)

test.case("all four flags are stripped from a tile's id", function()
  local map = assets.map("maps/yard.tmx")
  test.equal(tile(map, "ground", 0, 0), { 4, false, false, false, false })
  test.equal(tile(map, 1, 1, 0), { 4, true, false, false, false })
  test.equal(tile(map, 1, 2, 0), { 4, false, true, false, false })
  test.equal(tile(map, 1, 4.0, 0), { 4, true, true, true, false })
  test.equal(tile(map, 1, 5, 0), { 4, false, false, false, true })
end)

test.case("all four flags are stripped from a tile object's id, and from its template's", function()
  for _, name in ipairs { "maps/flags.tmx", "maps/flags.tmj" } do
    local found = {}
    for _, object in ipairs(assets.objects(assets.map(name))) do
      found[object.name] = { object.tile, object.flip_x, object.flip_y, object.type }
    end
    test.equal(found, {
      x = { 1, true, false, "wall" },
      y = { 1, false, true, "wall" },
      diagonal = { 1, false, false, "wall" },
      hexagonal = { 1, false, false, "wall" },
      all = { 1, true, true, "wall" },
      template = { 1, true, true, "wall" },
    })
  end
end)

test.case("there is no tile outside the map or on a layer of objects", function()
  local map = assets.map("maps/yard.tmx")
  for _, x in ipairs { -1, 8, 1 << 32, math.mininteger } do
    test.equal(assets.tile(map, 1, x, 0), 0)
  end
  test.equal(assets.tile(map, "things", 0, 0), 0)
  test.equal(assets.objects(map, "ground"), {})
  test.fails(function() assets.tile(map, "grund", 0, 0) end, "did you mean 'ground'")
  test.fails(function() assets.tile(map, 5, 0, 0) end, "1 to 4")
end)

test.case("an object takes from its template and its tile, each found from its own file", function()
  local map = assets.map("maps/yard.tmx")
  local oak, flag = table.unpack(assets.objects(map, "things"))
  test.equal({ oak.name, oak.type, oak.shape, oak.x, oak.y, oak.width, oak.height, oak.pivot_y },
    { "oak", "tree", "tile", 4, 64, 16, 32, 1 })
  test.equal(oak.properties, { owner = "me", age = 80, wood = 3 })
  test.equal(assets.tile_info(map, oak.tile).texture, assets.texture("art/tree.png"))
  test.equal({ flag.tile, flag.flip_x, flag.flip_y }, { 4, true, false })
  test.near(flag.angle, math.pi / 2, 1e-6)
end)

test.case("objects have their shapes and their layer's offset", function()
  local map = assets.map("maps/yard.tmx")
  local pond, line, box, _, note = table.unpack(assets.objects(map, "zones"))
  test.equal({ pond.shape, pond.type, pond.x, box.shape }, { "ellipse", "water", 200, "rectangle" })
  test.equal({ line.shape, line.points, note.text },
    { "polyline", { 0, 0, 0, 0, 40, 10.5 }, "Hello" })
  test.equal(#assets.objects(map), 7)
end)

test.case("tiles have types, properties and shapes", function()
  local map = assets.map("maps/yard.tmx")
  test.equal({ assets.tile_property(map, 1, "solid"), assets.tile_property(map, 2, "solid") },
    { true, false })
  test.equal(assets.tile_property(map, 0, "solid"), nil)
  local half = assets.tile_info(map, 6)
  test.equal({ half.tileset, half.local_id, half.x, half.y, half.shapes[1].y },
    { "tiles", 5, 16, 16, 8 })
  test.equal({ assets.tile_info(map, 1).type, assets.tile_info(map, 8).animated }, { "wall", true })
  test.equal(assets.tile_info(map, 500), nil)
end)

test.case("an infinite map has tiles on every side", function()
  local map = assets.map("maps/endless.tmj")
  test.equal({ assets.tile(map, "near", -1, -1), (assets.tile(map, "near", 9000, 7000)) },
    { 2, 11 })
  assets.set_tile(map, "near", -5000, 3, 1)
  local near = assets.layer_info(map, "near")
  test.equal({ near.x, near.y, near.width, near.height }, { -5000, -1, 14001, 7002 })
  test.fails(function() assets.set_tile(map, "near", 16384, 0, 1) end, "limit of 16384")
end)

test.case("each level of an LDtk project is a map", function()
  local mouth, depths = assets.map("maps/cave.ldtk"), assets.map("maps/cave.ldtk", "Depths")
  test.equal({ mouth.level, mouth.levels, mouth.layers, mouth.properties, mouth.width },
    { "Mouth", { "Mouth", "Depths" }, { "Moss", "Rock", "Actors" }, { dark = true }, 3 })
  test.equal({ assets.map("maps/cave.ldtk", 1), assets.map("maps/cave.ldtk", 2) },
    { mouth, depths })
  test.equal({ depths.world_x, depths.tile_width, (assets.tile(depths, "Rock", 1, 0)) },
    { 48, 8, 1 })
  test.equal(assets.tile(mouth, "Rock", 1, 1), 2)
  test.equal(tile(mouth, "Moss", 1, 0), { 3, true, false, false, false })
  test.equal(assets.tile_property(mouth, 1, "Hot"), true)
  local bat = assets.objects(mouth, "Actors")[1]
  test.equal({ bat.type, bat.iid, bat.x, bat.pivot_x, bat.properties },
    { "Bat", "b", 24, 0.5, { eyes = { { 1, 0, 0, 1 } }, home = { cx = 2, cy = 1 } } })
  test.fails(function() assets.map("maps/cave.ldtk", "Depth") end, "did you mean 'Depths'")
end)

test.case("maps load from both forms of manifest", function()
  assets.load_manifest("assets.json")
  test.equal(assets.map("yard"), assets.map("maps/yard.tmx"))
  test.equal(assets.map("cave", "Depths").width, 2)
  assets.load_manifest("folders.json")
  test.equal(assets.map("folder").width, 8)
end)

for round = 1, 2 do
  test.case("a changed tile counts in the checksum and ends with its simulation, " .. round,
    function()
    local map, depths = assets.map("maps/yard.tmx"), assets.map("maps/cave.ldtk", 2)
    test.equal({ assets.tile(map, 1, 0, 4), (assets.tile(depths, 1, 1, 0)) }, { 1, 1 })
    local before = ghost.debug.checksum()
    assets.set_tile(map, 1, 0, 4, 3, false, true)
    assets.set_tile(depths, 1, 1, 0, 0)
    test.equal(tile(map, 1, 0, 4), { 3, false, true, false, false })
    assert(ghost.debug.checksum() ~= before)
  end)
end

test.case("a change is refused outside the map, off a tile layer, and in draw", function()
  local map = assets.map("maps/yard.tmx")
  test.fails(function() assets.set_tile(map, 1, 8, 0, 1) end, "8, 0 is outside the map")
  test.fails(function() assets.set_tile(map, "things", 0, 0, 1) end, "'things' has no tiles")
  test.fails(function() test.draw(function() assets.set_tile(map, 1, 0, 0, 1) end) end, "update")
end)

test.case("a map is made in code, and freed", function()
  local map = assets.new_map { width = 3, height = 2, tile_width = 16,
    layers = { "back", { name = "front", tiles = { 1, 2, 3, 4, 5, 6 } } } }
  test.equal({ map.layers, map.tile_height, (assets.tile(map, "front", 0, 1)) },
    { { "back", "front" }, 16, 4 })
  assets.free(map)
  assert(not map.alive)
  test.fails(function()
    assets.new_map { width = 2, height = 2, tile_width = 8,
      layers = { { name = "a", tiles = { 1 } } } }
  end, "needs 4 tiles, but has 1")
end)

test.case("cells and pixels convert both ways in every orientation", function()
  local centers = { orthogonal = { 48, 24 }, isometric = { 80, 24 }, staggered = { 64, 16 },
    hexagonal = { 64, 20 } }
  for orientation, center in pairs(centers) do
    local map = assets.new_map { width = 5, height = 5, tile_width = 32, tile_height = 16,
      orientation = orientation }
    test.equal({ assets.cell_center(map, 1, 1) }, center)
    for cell = 0, 35 do
      local column, row = cell % 6 - 2, cell // 6 - 2
      local x, y = assets.cell_center(map, column, row)
      for _, off in ipairs { { 15, 0 }, { -15, 0 }, { 0, 7 }, { 0, -7 }, { 7, 3 }, { -7, -3 } } do
        test.equal({ assets.cell_at(map, x + off[1], y + off[2]) }, { column, row })
      end
    end
  end
end)
