-- The water behind every screen: light from above, a field of plankton, and the reef.
local content = require "content"

local noise, particles, render = ghost.noise, ghost.particles, ghost.render
local images = content.images

local sea = {}

local LEVELS_A_ZONE = 2
local ZONES = {
  { name = "SUNLIT WATER", water = { 0.03, 0.42, 0.5, light = 1 } },
  { name = "KELP FOREST", water = { 0.04, 0.4, 0.3, light = 0.8 } },
  { name = "TWILIGHT", water = { 0.1, 0.22, 0.55, light = 0.6 } },
  { name = "MIDNIGHT", water = { 0.24, 0.12, 0.48, light = 0.35 } },
  { name = "THE ABYSS", water = { 0.06, 0.07, 0.2, light = 0.15 } },
  { name = "THE VENTS", water = { 0.42, 0.09, 0.14, light = 0.3 } },
}

local water = { 0, 0, 0, light = 0 }
local plankton ---@type ghost.Emitter
local bubbles ---@type ghost.Emitter

function sea.start()
  plankton = particles.emitter { effect = content.effects.plankton, x = 400, y = 320 }
  bubbles = particles.emitter { effect = content.effects.bubbles, x = 400, y = 620 }
end

---@param level integer
function sea.zone(level) return ZONES[math.min((level - 1) // LEVELS_A_ZONE + 1, #ZONES)] end

---@param level integer
function sea.depth(level) return level * 100 .. " m" end

---Changes the water to that of a level. The deeper it is, the faster the plankton streams past.
---@param level integer
function sea.go_to(level)
  ghost.tween.to(water, 1.5, sea.zone(level).water, { unscaled = true })
  particles.configure(plankton, { gravity = { 0, -3 * (level - 1) }, rate = 60 + 10 * level })
end

---@param count integer
function sea.stir(count) particles.burst(bubbles, count) end

function sea.draw()
  local time, r, g, b = ghost.app.time, water[1], water[2], water[3]
  render.clear(0.01 + r / 4, 0.02 + g / 4, 0.05 + b / 4)
  render.color(r, g, b)
  render.sprite(images.fade, 0, 0, 0, 800 / images.fade.width, 700 / images.fade.height)

  render.blend("add")
  for i = 1, 6 do
    render.color(0.6, 0.9, 0.9, water.light * 0.22 * noise.at(i * 5, time / 5))
    local lean = 0.36 - i * 0.04 + 0.08 * noise.at(i * 5, time / 9, 4)
    render.sprite(images.ray, i * 150 - 60, -30, lean, 3 + i % 3, 4.5, 16, 0)
  end
  render.blend()

  render.color(r / 2.4, g / 2.4, b / 2.4 + 0.03)
  render.sprite(images.reef, 840, 290, 0, -1.1, 1.2)
  render.color(1, 1, 1)
  render.particles(plankton)
  render.particles(bubbles)

  -- Shearing about the sea bed makes the kelp sway.
  render.push()
  render.translate(400, 604)
  render.shear(0.05 * math.sin(time * 0.7), 0)
  render.color(0.005, 0.025, 0.05)
  render.sprite(images.reef, -420, -260, 0, 1.05, 1)
  render.pop()
end

return sea
