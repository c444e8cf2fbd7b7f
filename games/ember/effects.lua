-- What makes a blow felt: sounds, particles, flashes and hit-stop.
local content = require "content"
local particles, timer, world = ghost.particles, ghost.timer, ghost.world

local effects = { FRONT = 2 } -- The layer that is drawn after the lights, and so shines.
local UNSCALED = { unscaled = true }
local stop ---@type ghost.Timer?

local function emitter(options)
  options.size, options.lifetime = options.size or { 0.25, 0.5 }, options.lifetime or { 0.25, 0.6 }
  return particles.emitter(options)
end

local KINDS = {
  dust = emitter { speed = { 10, 45 }, direction = -math.pi / 2, spread = 3, drag = 4,
    size = { 0.5, 0.9 }, sizes = { 1, 0.3 }, area = { 8, 0 }, colors = { { 0.9, 0.8, 0.8, 0.7 } } },
  fire = emitter { speed = { 30, 190 }, drag = 5, gravity = { 0, -70 },
    colors = { { 1, 1, 0.8 }, { 1, 0.7, 0.2 }, { 0.9, 0.25, 0.15 } } },
  trail = emitter { speed = { 0, 15 }, area = { 6, 14 }, size = { 0.5, 1 }, sizes = { 1, 0.2 },
    lifetime = { 0.15, 0.4 }, colors = { { 1, 0.95, 0.6 }, { 1, 0.5, 0.15 }, { 0.6, 0.1, 0.25 } } },
  scales = emitter { speed = { 20, 130 }, drag = 3, gravity = { 0, 90 }, lifetime = { 0.4, 1 },
    colors = { { 1, 0.9, 1 }, { 0.85, 0.35, 0.75 }, { 0.3, 0.2, 0.5 } } },
  drops = emitter { speed = { 50, 150 }, direction = -math.pi / 2, spread = 1.3,
    gravity = { 0, 500 }, area = { 12, 0 }, colors = { { 0.9, 1, 1 }, { 0.3, 0.7, 0.95 } } },
}

---@param kind "dust"|"fire"|"trail"|"scales"|"drops"
function effects.burst(kind, count, x, y) particles.burst(KINDS[kind], count, x, y) end

function effects.clear()
  for _, kind in pairs(KINDS) do particles.clear(kind) end
end

---Plays a sound at a pitch that varies a little.
function effects.sound(name, bus)
  ghost.audio.play(ghost.assets.sound(name), { pitch = 0.95 + math.random() / 10, bus = bus })
end

function effects.shake(pixels)
  if ghost.settings.get("shake", true) then ghost.camera.shake(pixels, 0.3) end
end

---Stops the world for a moment. Input, sound and the camera's shake go on.
function effects.hit_stop(seconds, shake)
  ghost.app.set_time_scale(0)
  effects.shake(shake)
  if stop then timer.cancel(stop) end
  stop = timer.after(seconds, function() ghost.app.set_time_scale(1) end, UNSCALED)
end

---@param entity ghost.Entity It has the shader `content.flash`.
function effects.flash(entity)
  world.set_extra(entity, 1)
  timer.after(0.06, function() world.set_extra(entity, 0) end, { owner = entity })
  world.spawn { x = entity.x, y = entity.y, image = content.things.hit, layer = effects.FRONT,
    on_animation_end = world.destroy }
end

---A flame counts for less in daylight.
function effects.darkness() return math.min(1, 1.9 - 1.8 * ghost.lighting.ambient()) end

---Gives an entity a light, and a halo in the air round it.
---@param options ghost.LightOptions
---@return ghost.Light
function effects.shine(entity, options, halo)
  local color = options.color or { 1, 1, 1 }
  world.spawn { parent = entity, x = options.x, y = options.y, image = content.glow, blend = "add",
    scale = options.radius / 90, layer = 1, color = { color[1], color[2], color[3], halo or 0.3 } }
  options.entity, options.depth, options.height = entity, 22, options.radius / 3
  local light = ghost.lighting.light(options)
  ghost.lighting.set(light, { intensity = light.intensity * effects.darkness() })
  return light
end

return effects
