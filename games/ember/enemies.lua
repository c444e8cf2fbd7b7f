-- The three kinds of enemy, and the blows that they give and take. An enemy's `data` has its
-- `health`, and `think`, which is called each tick.
local content, effects, hero = require "content", require "effects", require "hero"
local physics, world = ghost.physics, ghost.world

local enemies = {}
local DOORWAY = 48 -- Beetles keep this far from where Ember comes in.

---@param options ghost.EntityOptions
---@return ghost.Entity
function enemies.spawn(options)
  options.tags, options.shader, options.hit_box = { "enemy", "harmful" }, content.flash, "body"
  options.origin = options.origin or { 16, 16 }
  options.layer, options.data.reeling = 1, 0
  return world.spawn(options)
end

local function burst(self)
  effects.burst("scales", 22, self.x, self.y)
  world.destroy(self)
end

function enemies.shoot(x, y, angle, speed)
  local shot = world.spawn { x = x, y = y, vx = math.cos(angle) * speed,
    vy = math.sin(angle) * speed, image = content.things.shot, origin = { 24, 24 },
    layer = effects.FRONT, radius = 3, lifetime = 4, tags = { "shot", "harmful" }, walls = "remove",
    wall_layers = "rock", on_remove = burst }
  effects.shine(shot, { radius = 45, color = { 1, 0.35, 0.8 } })
end

---@return number angle, number distance
function enemies.to_hero(self)
  local x, y = hero.entity.x - self.x, hero.entity.y - self.y
  return math.atan(y, x), math.sqrt(x * x + y * y)
end

local function patrol(self)
  local way, body = self.scale_x, self.body
  local ahead = self.x + way * 10
  local has_floor = physics.raycast(ahead, self.y, ahead, self.y + 12, "rock")
  if body.on_ground and (body.wall == way or ahead < DOORWAY or not has_floor) then way = -way end
  world.set_scale(self, way, 1)
  world.set_velocity(self, way * 28, self.vy)
end

function enemies.beetle(object)
  enemies.spawn { x = object.x, y = object.y, image = content.beetle.walk, scale = { -1, 1 },
    data = { health = 2, think = patrol }, body = { type = "character", box = { 14, 14 },
    layer = "enemy", collides_with = "rock" } }
end

---A moth circles its home until it sees the flame.
local function flutter(self)
  local data, time = self.data, ghost.app.time * 3 + self.data.x
  local _, distance = enemies.to_hero(self)
  data.drawn = not hero.swimming and distance < (data.drawn and 170 or data.sight)
  local goal = data.drawn and hero.entity or data
  world.seek_point(self, goal.x + math.cos(time) * 14, goal.y + math.sin(time * 1.7) * 10, 52, 170)
end

function enemies.moth(object)
  enemies.spawn { x = object.x, y = object.y, image = content.moth.fly,
    data = { health = 1, think = flutter, x = object.x, y = object.y, sight = object.sight or 95 } }
end

local function lurk(self, dt)
  local _, distance = enemies.to_hero(self)
  self.data.rest = self.data.rest - dt
  if self.data.rest > 0 or distance > 150 then return end
  self.data.rest = 2.4
  world.play(self, content.spitcap.spit)
end

function enemies.spitcap(object)
  enemies.spawn {
    x = object.x, y = object.y, image = content.spitcap.rest,
    data = { health = 3, think = lurk, rest = 0, rooted = true },
    on_frame = function(self, frame)
      if self.animation ~= content.spitcap.spit or frame ~= 5 then return end
      enemies.shoot(self.x, self.y, (enemies.to_hero(self)), 85)
      effects.sound("spit")
    end,
    on_animation_end = function(self) world.set_image(self, content.spitcap.rest) end,
  }
end

function enemies.update(dt)
  for self in world.each("enemy") do
    self.data.reeling = self.data.reeling - dt
    if self.data.reeling <= 0 and self.data.think then self.data.think(self, dt) end
  end
end

world.on_overlap("hero", "harmful", function(_, other) hero.hurt(other.x) end, "stay")
world.on_overlap("blade", "shot", function(_, shot) burst(shot) end)
world.on_overlap("blade", "enemy", function(_, self)
  local data = self.data
  if data.reeling > 0 then return end
  data.health, data.reeling = data.health - 1, 0.15
  if not data.rooted then world.set_velocity(self, hero.facing * 70, self.vy) end
  effects.flash(self)
  effects.burst("fire", 12, self.x, self.y)
  effects.hit_stop(data.health == 0 and 0.09 or 0.05, 2)
  effects.sound(data.health == 0 and "slain" or "hit")
  if data.health == 0 then (data.die or burst)(self) end
end)

return enemies
