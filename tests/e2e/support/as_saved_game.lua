-- The game of as_saved_test.lua: it prints or draws something from each of its files.
local assets, input, render = ghost.assets, ghost.input, ghost.render
local game = {}

local function print_sheets()
  local function duration(sheet, name) return assets.animation(assets.sheet(sheet), name).duration end
  local packed = assets.frame(assets.sheet("@-packer.json"), "größe")
  print("sheets", duration("@-sheet.json", "walk"), duration("@-aseprite.json", "größe"),
    packed.width, packed.origin_x, duration("@-coin", "default"))
end

local function print_sounds()
  local function frames(name) return assets.sound(name).frames end
  print("sounds", assets.soundtrack("@-tunes").track_count,
    frames "first", frames "zwölf", frames "jump", frames "coin")
end

local function print_maps()
  local function tile(map, x, y) return (assets.tile(map, 1, x, y)) end
  local tmx, base64, json = assets.map("@.tmx"), assets.map("@-base64.tmx"), assets.map("@-map.json")
  local oak, pine = assets.objects(tmx)[1], assets.objects(json)[1]
  print("maps", oak.name, oak.x, oak.width, tile(tmx, 1, 1), tile(assets.map("@.tmj"), 0, 0),
    assets.map("@.ldtk").width)
  print("base64", tile(base64, 0, 0), tile(base64, 1, 0), tile(base64, 0, 1), tile(base64, 1, 1))
  print("json", pine.name, pine.x, pine.width, tile(json, 1, 0), assets.tile_property(json, 2, "weight"))
  local depths = assets.map("@.ldtk", "Depths")
  print("ldtkl", tile(depths, 0, 0), tile(depths, 1, 0))
end

function game.init()
  local module, data = require "@", assets.json("@-data.json")
  print("lua", #module.text, module.half, tonumber("1.5"), ("%.1f"):format(2.5))
  print("dofile", dofile("@-chunk.lua"))
  print("loadfile", assert(loadfile("@-chunk.lua"))())
  print("data", data.speed, data.name, table.concat(assets.lines("@.txt"), "|"))
  print("mesh", assets.mesh("@").triangle_count)
  print("fonts", (render.measure_text("BA", assets.font("@.fnt"))),
    (render.measure_text("AA", assets.font("@-xml.fnt"))))
  assets.load_manifest("@-folders.json")
  print_sheets()
  print_sounds()
  print_maps()
  ghost.pak.mount("@.pak", { key = "@.pub" })
  print("pak", ghost.pak.read("@.bin"), ghost.pak.mount("@.pak", { key = assets.text("@.pub") }).alive)
  input.add_mappings("@-pads.txt")
  print("input", input.sources("primary")[1])
  ghost.particles.emitter { effect = assets.particles("@.particles"), x = 40, y = 30 }
end

function game.update() print(input.value("jump"), input.mouse_x) end

function game.draw()
  render.map(assets.map("@.tmx"))
  render.map(assets.map("@.tmj"), 20, 0)
  render.mesh(assets.mesh("@"), 10, 30)
  render.particles()
  -- Their vertex stages move all but the first down, so that the four stand in a column.
  for _, name in ipairs { "@.glsl", "@.frag", "@-whole.vert", "@-tint" } do
    render.shader(assets.shader(name))
    render.rect(50, name == "@-tint" and 20 or 0, 8, 8)
  end
end

return game
