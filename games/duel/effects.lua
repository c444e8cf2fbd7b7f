-- Sparks, sounds and shakes.
local audio, particles = ghost.audio, ghost.particles

local effects = {
  COLORS = { { 0.25, 0.85, 1 }, { 1, 0.36, 0.55 }, { 1, 0.8, 0.25 }, { 0.55, 1, 0.45 } },
}

-- A note that glides from one pitch to another and dies away.
---@param from number Hertz.
---@param to number
---@param seconds number
---@return ghost.Sound
local function glide(from, to, seconds)
  local rate = 12000
  local samples, count, phase = {}, math.floor(seconds * rate), 0
  for i = 1, count do
    phase = phase + 2 * math.pi * (from + (to - from) * i / count) / rate
    local level = 0.4 * math.min(1, i / 40) * (1 - i / count) ^ 2
    samples[i] = level * (math.sin(phase) + 0.3 * math.sin(2 * phase))
  end
  return ghost.assets.new_sound { samples = samples, rate = rate }
end

local thud, whoosh = glide(220, 70, 0.14), glide(240, 720, 0.16)
local plunge, bell = glide(640, 60, 0.6), glide(880, 880, 0.4)

---@param color number[]
---@param speed number
---@param size number
---@return ghost.Emitter
local function sparks(color, speed, size)
  return particles.emitter {
    speed = { speed / 5, speed }, lifetime = { 0.25, 0.7 }, drag = 3, angle = { 0, math.pi },
    size = size, sizes = { 1, 0.2 }, blend = "add",
    colors = { color, { color[1], color[2], color[3], 0 } },
  }
end

local white = sparks({ 1, 0.95, 0.8 }, 420, 1)
local trails, bursts = {}, {}
for player, color in ipairs(effects.COLORS) do
  trails[player], bursts[player] = sparks(color, 50, 1.6), sparks(color, 520, 1.5)
end

---@param x number
---@param y number
---@param speed number
function effects.hit(x, y, speed)
  local force = math.min(speed / 700, 1)
  audio.play(thud, { volume = 0.3 + force, pitch = 0.8 + force / 2, x = x, y = y })
  particles.burst(white, math.ceil(force * 30), x, y)
  ghost.camera.shake(force * force * 9)
end

---@param fighter Fighter
function effects.trail(fighter)
  local body = fighter.body
  if body.vx ^ 2 + body.vy ^ 2 > 150 ^ 2 then
    particles.burst(trails[fighter.player], 2, body.x, body.y)
  end
end

---@param fighter Fighter
function effects.dash(fighter)
  audio.play(whoosh, { x = fighter.body.x, y = fighter.body.y })
  particles.burst(bursts[fighter.player], 12, fighter.body.x, fighter.body.y)
end

---@param fighter Fighter
function effects.fall(fighter)
  audio.play(plunge)
  particles.burst(bursts[fighter.player], 70, fighter.body.x, fighter.body.y)
  ghost.camera.shake(12)
  ghost.input.rumble(1, 0.5, 0.3, fighter.player)
end

function effects.ready() audio.play(bell, { pitch = 0.5 }) end

function effects.go() audio.play(bell) end

---@param fighter Fighter
function effects.cheer(fighter)
  for _, pitch in ipairs { 0.5, 0.63, 0.75, 1 } do
    audio.play(bell, { pitch = pitch, volume = 0.6 })
  end
  particles.burst(bursts[fighter.player], 200, fighter.body.x, fighter.body.y)
end

return effects
