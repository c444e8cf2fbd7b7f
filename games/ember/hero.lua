-- Ember: running, jumping, dashing, climbing, swimming and striking.
local content, effects, music = require "content", require "effects", require "music"
local progress = require "progress"
local input, physics, world = ghost.input, ghost.physics, ghost.world

-- Pixels and seconds.
local RUN, GRIP, AIR_GRIP = 120, 1500, 1000
local JUMP, FALL, SLIDE = 350, 330, 55
local COYOTE = 0.1 -- A jump still works for so long after the ground has gone,
local BUFFER = 0.12 -- and a press waits so long for its chance.
local DASH, DASH_TIME, DASH_REST = 300, 0.19, 0.4
local KICK, KICK_TIME = 140, 0.13
local SWIM, STRIKE_REST, MERCY = 80, 0.28, 1.3

local hero = { health = 4, facing = 1, swimming = false }
local settings = { gravity_scale = 1 }
local light, bubble ---@type ghost.Light, ghost.Entity
local can_dash, rising, was_falling, wall_side = true, false, false, 0

-- Each counts down to 0.
local left = { jump = 0, dash = 0, strike = 0, ground = 0, wall = 0, kick = 0, dashing = 0,
  dash_rest = 0, strike_rest = 0, stunned = 0, mercy = 0 }

local function approach(value, target, step)
  return value + math.max(-step, math.min(step, target - value))
end

function hero.spawn(x, y, vx, vy)
  hero.entity = world.spawn {
    x = x, y = y, vx = vx, vy = vy, image = content.ember.idle, origin = { 16, 20 }, tags = "hero",
    hit_box = "body", layer = effects.FRONT, shader = content.flash, scale = { hero.facing, 1 },
    body = { type = "character", box = { 10, 18 }, layer = "hero",
      collides_with = { "rock", "plank" }, max_slope = 0.9, step_height = 3 },
  }
  light = effects.shine(hero.entity, { y = -6, radius = 125, color = { 1, 0.62, 0.3 },
    shadows = "rock" }, 0.2)
  bubble = world.spawn { parent = hero.entity, image = content.things.bubble, visible = false }
  for name in pairs(left) do left[name] = 0 end
  hero.swimming = false
  music.set_muffled(false)
end

---Throws Ember upwards, whether or not jump is held.
function hero.launch(speed)
  world.set_velocity(hero.entity, hero.entity.vx, -speed)
  can_dash, rising, left.ground, left.dashing = true, false, 0, 0
end

---@param from_x? number Where the blow came from. Spikes give none, and cannot be dashed through.
function hero.hurt(from_x)
  if hero.health == 0 or from_x and (left.mercy > 0 or left.dashing > 0) then return end
  local self = hero.entity
  hero.health, left.mercy, left.stunned, left.dashing = hero.health - 1, MERCY, 0.2, 0
  world.set_velocity(self, from_x and (self.x < from_x and -90 or 90) or 0, from_x and -140 or 0)
  effects.sound("hurt")
  effects.flash(self)
  effects.burst("fire", 24, self.x, self.y)
  effects.hit_stop(0.14, 4)
end

local function leap(body, sound)
  left.jump, left.ground, left.wall, left.dashing, rising = 0, 0, 0, 0, true
  effects.sound(sound)
  effects.burst("dust", 5, body.x, body.y + 9)
  return -JUMP
end

---@return number vx, number vy
local function run(body, way, dt)
  local vx, vy = body.vx, math.min(body.vy, FALL)
  if left.kick == 0 then
    vx = approach(vx, way * RUN, (body.on_ground and GRIP or AIR_GRIP) * dt)
  end
  if body.on_ground then left.ground, can_dash = COYOTE, true end
  if progress.now.has.climb and not body.on_ground and body.wall ~= 0 then
    left.wall, wall_side, can_dash = COYOTE, body.wall, true
    if way * body.wall > 0 then vy = math.min(vy, SLIDE) end
  end
  if left.jump > 0 and left.ground > 0 then
    vy = leap(body, "jump")
  elseif left.jump > 0 and left.wall > 0 then
    vx, vy, left.kick = -wall_side * KICK, leap(body, "jump"), KICK_TIME
  elseif rising and vy < 0 and not input.down("jump") then
    vy, rising = vy / 2, false -- Letting go cuts the jump short.
  end
  if input.pressed("down") then physics.drop_through(body) end
  return vx, vy
end

---@return number vx, number vy
local function swim(body, way, depth, dt)
  local dive = input.down("jump") and -1 or input.axis("up", "down")
  if depth < 4 and dive < 0 then dive = 0 end
  can_dash = true
  if left.jump > 0 and depth < 12 or rising and body.vy < -SWIM * 2 then
    return body.vx, left.jump > 0 and leap(body, "splash") or body.vy
  end
  local drift = depth > 6 and -14 or 0
  return approach(body.vx, way * SWIM, 400 * dt), approach(body.vy, dive * SWIM + drift, 700 * dt)
end

local function strike()
  left.strike, left.strike_rest = 0, STRIKE_REST
  local slash = world.spawn { parent = hero.entity, image = content.slash.slash,
    origin = { 40, 20 }, hit_box = "hit", tags = "blade", on_animation_end = world.destroy }
  ghost.lighting.light { entity = slash, x = 22, radius = 70, color = { 0.6, 0.35, 0.1 } }
  effects.sound("slash")
end

local function pose(body)
  if left.stunned > 0 then return "hurt" end
  if left.dashing > 0 then return "dash" end
  if left.strike_rest > STRIKE_REST - 0.18 then return "strike" end
  if hero.swimming then return "swim" end
  if body.on_ground then return math.abs(body.vx) > 10 and "run" or "idle" end
  if left.wall == COYOTE and body.vy > 0 then return "cling" end
  return body.vy < 0 and "jump" or "fall"
end

local function show(self, body)
  world.set_image(self, content.ember[pose(body)])
  world.set_scale(self, hero.facing, 1)
  -- On a slope the body stands on its corner, so the picture sinks to meet the ground.
  world.set_origin(self, 16, body.on_ground and 20 - math.abs(body.ground_nx) * 6 or 20)
  world.set_color(self, 1, 1, 1, left.mercy % 0.16 > 0.08 and 0.5 or 1)
  ghost.lighting.set(light, { intensity = (1 + ghost.noise.at(ghost.app.time * 7) / 4)
    * effects.darkness() })
  if left.dashing > 0 then effects.burst("trail", 4, self.x, self.y) end
  if body.on_ground and was_falling then
    effects.sound("land")
    effects.burst("dust", 7, self.x, self.y + 9)
  end
  was_falling = body.vy > 200
end

---@param depth number? How far under water Ember is.
function hero.update(dt, depth)
  local self, body = hero.entity, assert(hero.entity.body)
  for name, seconds in pairs(left) do left[name] = math.max(0, seconds - dt) end
  if input.pressed("jump") then left.jump = BUFFER end
  if input.pressed("dash") then left.dash = BUFFER end
  if input.pressed("strike") then left.strike = BUFFER end
  if dt == 0 then return end -- Presses in a hit-stop wait for its end.

  if hero.swimming ~= (depth ~= nil) then
    hero.swimming = depth ~= nil
    world.set_visible(bubble, hero.swimming)
    music.set_muffled(hero.swimming)
    effects.sound("splash")
    effects.burst("drops", 16, self.x, self.y)
  end
  local way, vx, vy = input.axis("left", "right"), body.vx, body.vy
  if left.stunned == 0 then
    if depth then vx, vy = swim(body, way, depth, dt) else vx, vy = run(body, way, dt) end
    if way ~= 0 and left.dashing == 0 then hero.facing = way > 0 and 1 or -1 end
    if left.kick > 0 then hero.facing = -wall_side end
    if left.strike > 0 and left.strike_rest == 0 then strike() end
    if left.dash > 0 and left.dash_rest == 0 and can_dash and progress.now.has.dash then
      left.dash, left.dashing, left.dash_rest, can_dash = 0, DASH_TIME, DASH_REST, false
      effects.sound("dash")
    end
  end
  if left.dashing > 0 then vx, vy = hero.facing * (left.dashing > dt and DASH or RUN), 0 end
  settings.gravity_scale = (left.dashing > 0 or depth) and 0 or 1
  physics.configure(body, settings)
  physics.set_velocity(body, vx, vy)
  show(self, body)
end

return hero
