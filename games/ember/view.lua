-- Draws the room: chunky pixels first, and then, at the window's resolution, what lies behind them.
local content, effects, room = require "content", require "effects", require "room"
local camera, render = ghost.camera, ghost.render

local view = { WIDTH = 384, HEIGHT = 216 }
local GLOW = { bloom = 0.4, bloom_threshold = 0.8, bloom_radius = 20 }
local FINISH, TUBE = { vignette = 0.45 }, { vignette = 0.45, crt = 0.7, crt_curve = 0.3 }

local function draw_water()
  render.send(content.water, "time", ghost.app.time)
  render.send(content.water, "corner", render.from_target(0, 0))
  for _, pool in ipairs(room.pools) do
    render.send(content.water, "pool", pool.x - 3, pool.y, pool.x + pool.width + 3,
      pool.y + pool.height + 3)
    render.post(content.water)
  end
end

local function draw_backdrop()
  local across = camera.x - view.WIDTH / 2
  local down = (camera.y - view.HEIGHT / 2) / math.max(room.map.pixel_height - view.HEIGHT, 100)
  render.blend("behind")
  for _, layer in ipairs(room.zone.backdrop) do
    local texture, parallax = layer[1], layer[2]
    render.region(texture, 24 + across * parallax, 8 + down * 60 * parallax, view.WIDTH,
      view.HEIGHT, 0, 0)
  end
  render.blend()
end

function view.draw()
  render.clear(0, 0, 0, 0)
  render.push()
  render.camera()
  render.map(room.map, 0, 0, "wall")
  render.map(room.map, 0, 0, "props")
  render.world(0)
  render.map(room.map, 0, 0, "ground")
  ghost.lighting.apply()
  render.map(room.map, 0, 0, "glow")
  render.world(1, effects.FRONT)
  render.particles()
  draw_water()
  render.pop()
  render.effects(GLOW)
  render.enlarge()
  draw_backdrop()
  render.effects(ghost.settings.get("crt") and TUBE or FINISH)
end

return view
