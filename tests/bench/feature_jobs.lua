-- The work that `./dev bench features` and `./dev bench web features` time.
-- A job's name ends in what its size counts.
local e2e = require "e2e"
local bulk = require "bulk"

local function numbered(count, format)
  local parts = {}
  for i = 1, count do parts[i] = format:gsub("@", i) end
  return table.concat(parts)
end

local function files_of(count, formats)
  local files = {}
  for i = 1, count do
    for name, text in pairs(formats) do files[name:gsub("@", i)] = text:gsub("@", i) end
  end
  return files
end

local function translations(n)
  return { ["locale/texts.csv"] = "key,en,de\n" .. numbered(n, "k@,{name} finds @,{name} findet @\n") }
end

local function mods(n) return files_of(n, { ["mods/m@/mod.lua"] = "function update() end" }) end

local function picture() return { ["a.bmp"] = bulk.bmp(16, 16) } end

-- Each script has 15 functions, and names a picture and a frame of one large sheet.
local function project(n)
  local files = files_of(n, {
    ["src/m@.lua"] = 'local sheet = ghost.assets.sheet("sheet.json")\n'
      .. 'local m = { ghost.assets.texture("art/@.bmp"), ghost.assets.frame(sheet, "walk_@") }\n'
      .. ('function m.f(e) if ghost.input.down("left") then print("Hit @: " .. e.x) end end\n'):rep(15),
  })
  for i = 1, n do files[("art/%d.bmp"):format(i)] = bulk.bmp(16, 16) end
  files["sheet.bmp"] = bulk.bmp(16, 16)
  files["sheet.json"] = ('{"frames": {%s"rest": [0, 0, 8, 8]}}'):format(numbered(n, '"walk_@": [0, 0, 8, 8], '))
  files["main.lua"] = numbered(n, 'require "src.m@"\n') .. "return {}"
  return files
end

local PROSE = [[
  local prose = "The old ferryman finally offered us a different route: fifty miles of flat, well-worn fields. "
]]

local CAVE = [[
  local assets, physics = ghost.assets, ghost.physics
  local map = assets.new_map {
    width = 128, height = 128, tile_width = 16, tileset = assets.texture("a.bmp"), layers = { "rock" },
  }
  for i = 0, 128 * 128 - 1 do
    local x, y = i % 128, i // 128
    if ghost.noise.at(x / 6, y / 6) > 0.55 or y % 16 == 15 then assets.set_tile(map, "rock", x, y, 1) end
  end
  physics.map_body(map, "rock")
  local function open_place()
    local x, y
    repeat x, y = math.random(4, 123), math.random(4, 123) until assets.tile(map, "rock", x, y) == 0
    return x * 16 + 8, y * 16 + 8
  end
]]

local function in_window(widgets)
  return 'ghost.ui.window("w", { height = 500 }) ' .. widgets .. " ghost.ui.end_window()"
end

-- See sized.lua. A job with a `command` times that whole command, in the game's folder.
-- One with a `command`, `options` or `native` is left out in the browser.
return {
  { "changing_paragraphs", 20, setup = PROSE .. "prose = prose:rep(3)",
    draw = "for i = 1, N do ghost.render.text(prose .. tick * N + i, 0, i, nil, 400) end" },
  { "changing_arabic_lines", 20,
    draw = "for i = 1, N do ghost.render.text('عرض علينا المراكبي طريقا آخر ' .. tick * N + i, 0, i) end" },
  { "translated_texts", 200, files = translations, setup = "local who = { name = 'Ann' }",
    update = "for i = 1, N do ghost.locale.text('k' .. i, who) end" },
  { "load_translation_rows", 5000, files = translations, code = "ghost.assets.languages()" },
  { "ui_list_items", 10000, setup = "local items = {} for i = 1, N do items[i] = 'Item ' .. i end",
    update = in_window "ghost.ui.list('items', items, N // 2)" },
  { "ui_wrapped_labels", 400, setup = PROSE .. "local lines = {} for i = 1, N do lines[i] = prose .. i end",
    update = in_window "for i = 1, N do ghost.ui.label(lines[i]) end" },
  { "ui_field_bytes", 1600, setup = "local text = ('word ab '):rep(N // 8)",
    update = in_window "ghost.ui.text_field('name', text, N)" },
  { "characters", 30, files = picture, setup = CAVE .. [[
      physics.set_gravity(0, 900)
      local heroes = {}
      for i = 1, N do
        local x, y = open_place()
        heroes[i] = physics.body { type = "character", x = x, y = y, capsule = { 10, 14 } }
      end]],
    update = "for i = 1, N do physics.set_velocity(heroes[i], (tick // 9 + i) % 2 * 200 - 100, heroes[i].vy) end" },
  { "entities_between_walls", 500, files = picture, setup = CAVE .. [[
      for i = 1, N do
        local x, y = open_place()
        ghost.world.spawn { x = x, y = y, vx = i % 400 - 200, vy = 150, radius = 3, walls = "bounce" }
      end]] },
  { "terrain_edits", 1, files = picture, setup = CAVE,
    update = "for _ = 1, N do assets.set_tile(map, 'rock', math.random(127), math.random(127), tick % 2) end" },
  { "shadowed_lights", 50, files = picture, draw = "ghost.lighting.apply()", setup = CAVE .. [[
      for _ = 1, N do
        ghost.lighting.light { x = math.random(800), y = math.random(600), radius = 120, shadows = true }
      end]] },
  { "reverb_buses", 2, setup = [[
      local samples = {}
      for i = 1, 4800 do samples[i] = 0.2 * math.sin(i / 9) end
      for i = 1, N do
        ghost.audio.add_bus("b" .. i)
        ghost.audio.set_bus_reverb("b" .. i, { mix = 0.4 })
        ghost.audio.play(ghost.assets.new_sound { samples = samples }, { bus = "b" .. i, loop = true })
      end]], options = { "--audio-out", e2e.path("mix.wav") } },
  { "load_mesh_triangles", 20000, code = "ghost.assets.mesh('a.obj')", files = function(n)
    return { ["a.obj"] = "v 0 0 0\nv 0 1 0\n" .. numbered(n, "v @ 0 1\nf -1 -2 -3\n") }
  end },
  { "load_tiled_world_maps", 20, code = "ghost.assets.map('a.world')", files = function(n)
    local layers = '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.bmp"/></tileset>'
      .. '<layer width="64" height="64"><data encoding="csv">' .. ("1"):rep(64 * 64, ",") .. "</data></layer>"
    local files = files_of(n, { ["m@.tmx"] = bulk.tmx(64, 64, layers) })
    files["a.bmp"] = bulk.bmp(16, 16)
    files["a.world"] = ('{"maps": [%s]}'):format(numbered(n, '{"fileName": "m@.tmx", "x": @000, "y": 0},'):sub(1, -2))
    return files
  end },
  { "load_mods", 10, native = true, files = mods, code = "ghost.mods.load_all {}" },
  { "job_data_tables", 10000,
    files = function() return { ["echo.lua"] = "return { run = function(t) return t end }" } end,
    setup = "local t = {} for i = 1, N do t[i] = { x = i, y = i } end", code = "ghost.job.run('echo', 'run', t)" },
  { "check_scripts", 100, files = project, command = { "check", "." } },
  { "export_scripts", 100, files = project, command = { "export", ".", "-o", e2e.path("export") } },
  { "pak_create_files", 1000, command = { "pak", "create", e2e.path("a.pak"), "data" },
    files = function(n) return files_of(n, { ["data/@.txt"] = ("line @\n"):rep(40) }) end },
  { "test_cases", 50, command = { "test", "." }, files = function(n)
    return { ["a_test.lua"] = numbered(n, 'ghost.test.case("@", function() ghost.test.ticks(2) end)\n') }
  end },
}
