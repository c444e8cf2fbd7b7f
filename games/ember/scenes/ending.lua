-- The beacon burns again.
local content, effects, music = require "content", require "effects", require "music"
local hero, progress, view = require "hero", require "progress", require "view"
local render, world = ghost.render, ghost.world

local ending = {}

function ending:enter()
  local beacon = assert(world.nearest(0, 0, "beacon"))
  local fire = world.spawn { x = beacon.x, y = beacon.y + 32, image = content.things.fire,
    origin = { 24, 46 }, layer = 1 }
  effects.shine(fire, { y = -14, radius = 260, color = { 1, 0.7, 0.35 }, intensity = 1.4,
    shadows = "rock" }, 0.4)
  effects.sound("kindle")
  local ember = hero.entity
  world.set_position(ember, beacon.x - 44, 167)
  world.set_velocity(ember, 0, 0)
  world.set_scale(ember, 1, 1)
  world.set_color(ember, 1, 1, 1)
  world.set_image(ember, content.ember.idle)
  world.spawn { x = beacon.x + 50, y = 168, image = content.things.wick, origin = { 24, 24 },
    scale = { -1, 1 } }
  ghost.camera.set_position(beacon.x, 0)
  music.set_stems { bells = true, lead = true }
  self.seconds, self.fire = 0, fire
  progress.now.has.beacon = true
  progress.save()
end

function ending:update(dt)
  self.seconds = self.seconds + dt
  if self.seconds > 4 and (ghost.input.pressed("jump") or ghost.input.pressed("enter")) then
    ghost.scene.reset(require "scenes.title", { transition = "fade", seconds = 2 })
  end
end

local function draw_beams(x, y)
  local reach = math.cos(ghost.app.time * 0.7) * 420
  render.blend("add")
  for side = -1, 1, 2 do
    for spread = 16, 48, 16 do
      render.triangles {
        x, y, 0, 0, 1, 0.8, 0.45, 0.22,
        x + side * reach, y - spread, 0, 0, 1, 0.6, 0.3, 0,
        x + side * reach, y + spread, 0, 0, 1, 0.6, 0.3, 0,
      }
    end
  end
  render.blend()
end

local function write(text, y, alpha)
  render.color(1, 0.92, 0.75, alpha)
  render.text(text, view.WIDTH / 2, y, content.font, nil, "center")
end

function ending:draw()
  view.draw()
  draw_beams(ghost.camera.to_screen(self.fire.x, self.fire.y - 14))
  local tally = ("%d sparks in %s."):format(progress.now.sparks,
    progress.clock(progress.now.seconds))
  write("The beacon burns, and the ships turn for home.", 6, self.seconds - 1.5)
  write(tally .. " Thank you for playing.", 196, self.seconds - 3)
end

return ending
