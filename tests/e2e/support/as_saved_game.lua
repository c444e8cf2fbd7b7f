-- The game of as_saved_test.lua: it prints or draws something from each of its files.
local assets, input, render = ghost.assets, ghost.input, ghost.render
local game = {}

function game.init()
  local module, data = require "@", assets.json("@-data.json")
  print("lua", #module.text, module.half, tonumber("1.5"), ("%.1f"):format(2.5))
  print("data", data.speed, data.name, table.concat(assets.lines("@.txt"), "|"))
  print("mesh", assets.mesh("@").triangle_count)
  print("fonts", (render.measure_text("BA", assets.font("@.fnt"))),
    (render.measure_text("AA", assets.font("@-xml.fnt"))))
  print("sheet", assets.animation(assets.sheet("@-sheet.json"), "walk").duration)
  local oak = assets.objects(assets.map("@.tmx"))[1]
  print("maps", oak.name, oak.x, oak.width, (assets.tile(assets.map("@.tmx"), 1, 1, 1)),
    (assets.tile(assets.map("@.tmj"), 1, 0, 0)), assets.map("@.ldtk").width)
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
  render.shader(assets.shader("@.glsl"))
  render.rect(50, 0, 8, 8)
end

return game
