-- All that makes a knock feel like one: sound, sparks, shake and rumble. None of it affects play.
local content = require "content"
local profile = require "profile"

local assets, audio, particles = ghost.assets, ghost.audio, ghost.particles

local effects = {}

local SHAKE = 1 -- Scales every shake.
local ROLL_VOLUME = 0.15 -- At full speed.
local SOFTEST_KNOCK = 110 -- Pixels a second. Gentler touches are silent.

---@type table<string, ghost.EmitterOptions>
local SPRAYS = {
  dust = { speed = { 30, 140 }, lifetime = { 0.2, 0.45 }, size = { 0.1, 0.22 },
    colors = { { 1, 0.8, 0.5 }, { 1, 0.3, 0.1, 0 } } },
  pink = { speed = { 150, 380 }, lifetime = { 0.25, 0.5 }, size = { 0.15, 0.35 },
    colors = { { 1, 1, 0.8 }, { 1, 0.2, 0.5 }, { 1, 0.1, 0.4, 0 } } },
  green = { speed = { 80, 260 }, lifetime = { 0.2, 0.4 }, size = { 0.15, 0.3 },
    colors = { { 1, 1, 0.7 }, { 0.5, 1, 0.2 }, { 0.2, 0.8, 0.1, 0 } } },
  flame = { speed = { 60, 300 }, lifetime = { 0.25, 0.6 }, size = { 0.3, 0.7 },
    colors = { { 1, 1, 0.7 }, { 1, 0.5, 0.1 }, { 0.8, 0.1, 0, 0 } } },
  void = { shape = "ring", area = { 130, 130 }, speed = 0, radial = -900, tangential = 500,
    lifetime = { 0.3, 0.5 }, size = { 0.2, 0.4 },
    colors = { { 0.5, 0.2, 1, 0 }, { 0.8, 0.5, 1 } } },
  water = { direction = -math.pi / 2, spread = 1.5, speed = { 200, 750 }, gravity = { 0, 900 },
    lifetime = { 0.6, 1.3 }, size = { 0.2, 0.5 }, blend = "alpha",
    colors = { { 0.6, 0.95, 1 }, { 0.2, 0.7, 1 }, { 0.1, 0.4, 1, 0 } } },
  trail = { speed = { 0, 20 }, lifetime = { 0.2, 0.4 }, size = { 0.4, 0.7 },
    colors = { { 1, 0.7, 0.25, 0.55 }, { 1, 0.2, 0.05, 0 } } },
}

local emitters = {} ---@type table<string, ghost.Emitter>
local rolling ---@type ghost.Voice?
local calm = false

---@param name string
---@param x number
---@param y number
---@param volume? number
local function play(name, x, y, volume)
  if calm then return end
  local pitch = 0.95 + 0.1 * math.random()
  audio.play(assets.sound(name), { x = x, y = y, volume = volume, pitch = pitch, bus = "board" })
end

---@param strength number Pixels.
local function jolt(strength)
  if calm or not profile.option("shake") then return end
  ghost.camera.shake(strength * SHAKE, 0.25)
  ghost.input.rumble(math.min(1, strength / 10), 0.3, 0.12)
end

---Gets ready for a new board.
---@param quietly? boolean No sound and no shake, for a board behind a menu.
function effects.start(quietly)
  calm = quietly or false
  audio.add_bus("board", "sound")
  audio.set_bus_paused("board", false)
  audio.set_limits(assets.sound("knock"), { cooldown = 0.06 })
  for name, options in pairs(SPRAYS) do
    local emitter = particles.emitter(options)
    particles.configure(emitter, {
      image = content.textures.glow, blend = options.blend or "add",
      rate = 0, drag = 2, sizes = { 1, 0.4 },
    })
    emitters[name] = emitter
  end
  rolling = audio.play(assets.sound("roll"), { loop = true, volume = 0, bus = "board" })
end

function effects.stop()
  for _, emitter in pairs(emitters) do particles.destroy(emitter) end
  if rolling then audio.stop(rolling) end
end

---Keeps the trail and the rumble of rolling with the ball.
---@param ball sinball.Ball
function effects.follow(ball)
  local body = ball.body
  local speed = math.sqrt(body.vx ^ 2 + body.vy ^ 2)
  if speed > 340 then
    particles.burst(emitters.trail, 1, body.x, body.y)
    particles.burst(emitters.trail, 1, body.x - body.vx / 120, body.y - body.vy / 120)
  end
  if not rolling or calm then return end
  local pace = ball.grounded and math.min(1, math.abs(body.vx) / 320) or 0
  audio.set_volume(rolling, pace * ROLL_VOLUME, 0.05)
  audio.set_pitch(rolling, 0.7 + 0.6 * pace)
  audio.set_position(rolling, body.x, body.y)
end

---@param x number
---@param y number
---@param speed number
function effects.knock(x, y, speed)
  if speed < SOFTEST_KNOCK then return end
  play("knock", x, y, math.min(1, speed / 700))
  particles.burst(emitters.dust, math.floor(speed / 50), x, y)
  if speed > 600 then jolt(3) end
end

---@param body ghost.Body
---@param fired boolean False if there was no charge.
function effects.boost(body, fired)
  play(fired and "boost" or "empty", body.x, body.y)
  if not fired then return end
  particles.burst(emitters.flame, 36, body.x, body.y)
  jolt(5)
end

---@param sound string
---@param spray string
---@param count integer
---@param shake? number
---@return fun(x: number, y: number)
local function effect(sound, spray, count, shake)
  return function(x, y)
    play(sound, x, y)
    particles.burst(emitters[spray], count, x, y)
    if shake then jolt(shake) end
  end
end

effects.bumper = effect("bumper", "pink", 24, 4)
effects.flipper = effect("flipper", "green", 14, 2)
effects.hole = effect("hole", "void", 50, 7)
effects.spawn = effect("spawn", "flame", 20)
effects.charged = effect("charged", "dust", 16)
effects.splash = effect("splash", "water", 120, 5)

function effects.draw()
  for _, emitter in pairs(emitters) do ghost.render.particles(emitter) end
end

return effects
