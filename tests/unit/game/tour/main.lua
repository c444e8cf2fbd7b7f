-- Uses every manager once, in as few allocations as it can. Its files are those of docs/examples.
local assets, audio, physics = ghost.assets, ghost.audio, ghost.physics
local render, world = ghost.render, ghost.world
local rules = require "rules"

local game = {}
local tile, map, gem, canvas, shader, label, sparks, ball

function game.init()
  ghost.pak.mount("sample.zip", { at = "zip", scope = "samples" })
  ghost.pak.mount("sample.7z", { at = "7z", scope = "samples" })
  ghost.pak.mount("sample.tar", { at = "tar", scope = "samples" })
  ghost.pak.mount("version1.pak", { at = "pak", scope = "samples" })
  for _, folder in ipairs { "zip", "7z", "tar", "pak" } do
    ghost.pak.read(ghost.pak.files(folder)[1])
  end
  assets.load_manifest("assets.json")
  tile, map, gem = assets.texture("tile.png"), assets.map("level.tmx"), assets.mesh("gem.obj")
  assets.lines("speech.txt")
  assets.json("slime.json")
  shader = assets.shader("tint.frag")
  canvas = render.canvas { width = 8, height = 8 }
  label = render.label { text = "label" }
  sparks = ghost.particles.emitter { effect = assets.particles("fire.particles") }
  ghost.input.bind("fire", { "key:space" })
  audio.add_bus("steps")
  audio.play_music(assets.music("theme.ogg"))

  physics.set_gravity(0, 900)
  physics.map_body(map, 1)
  local floor = physics.body { type = "static", polygon = { 0, 0, 50, 9, 99, 0, 99, 20, 0, 20 } }
  ball = world.spawn { x = 50, y = 2, image = tile, body = { circle = 8 }, data = {} }
  physics.joint { type = "distance", body = ball.body, to = floor }
  world.add_tag(ball, "ball")
  world.set_parent(world.spawn { image = assets.animation(assets.sheet("slime.json"), "hop") }, ball)
  ghost.camera.follow(ball)
  ghost.events.on("contact_begin", function() ghost.events.emit("hit", "text") end)
  ghost.timer.after(0, function() ghost.particles.burst(sparks, 4) end)
  ghost.tween.to({ x = 0 }, 1, { x = 1 })
end

function game.update()
  ghost.ui.window("Menu")
  ghost.ui.button("Go")
  ghost.ui.end_window()
  world.in_circle(50, 0, 40, "ball")
  physics.raycast(50, -50, 50, 50)
  assets.set_tile(map, 1, 0, 0, rules.tile)
  if ghost.app.tick == 1 then
    ghost.save.write("slot", { { rules.tile }, "text" })
    ghost.log.warn(ghost.save.read("slot"))
    ghost.pak.unmount_scope("samples")
  end
end

function game.draw()
  render.target(canvas)
  render.polygon { 0, 0, 4, 2, 8, 0, 4, 8 }
  render.target()
  render.shader(shader)
  render.sprite(canvas, 0, 0)
  render.shader()
  render.map(map, 0, 0)
  render.world()
  render.particles(sparks)
  render.mesh(gem, 0, 0, 0)
  render.text("ab", 0, 0)
  render.draw_label(label, 0, 0)
end

return game
