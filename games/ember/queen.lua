-- The Moth Queen. Her routine is a task, which reads from top to bottom.
local content, effects, enemies = require "content", require "effects", require "enemies"
local hero, music = require "hero", require "music"
local timer, world = ghost.timer, ghost.world

local queen = { HEALTH = 30 }
local LEFT, RIGHT, HIGH, FLOOR = 56, 360, 62, 150

local function is_angry(self) return self.data.health <= queen.HEALTH / 2 end

local function fly_to(self, x, y, speed)
  world.seek_point(self, x, y, speed * (is_angry(self) and 1.2 or 1))
  timer.wait(function() return math.abs(self.x - x) + math.abs(self.y - y) < 1 end)
end

local function volleys(self)
  fly_to(self, hero.entity.x < 208 and 290 or 126, HIGH, 130)
  for _ = 1, 3 do
    timer.wait(0.9)
    local aim, wide = enemies.to_hero(self), is_angry(self) and 2 or 1
    for i = -wide, wide do enemies.shoot(self.x, self.y + 10, aim + i * 0.42, 85) end
    effects.sound("spit")
  end
  timer.wait(1.2)
end

local function swoop(self)
  local from = self.x < 208 and LEFT - 20 or RIGHT + 20
  fly_to(self, from, HIGH, 160)
  effects.sound("roar")
  fly_to(self, from, FLOOR, 110)
  timer.wait(0.4)
  fly_to(self, LEFT + RIGHT - from, FLOOR, 190)
  fly_to(self, self.x, HIGH, 160)
end

local function dive(self)
  fly_to(self, math.max(LEFT, math.min(RIGHT, hero.entity.x)), HIGH - 10, 170)
  world.set_image(self, content.queen.dive)
  timer.wait(0.65)
  fly_to(self, self.x, FLOOR, 380)
  effects.sound("slam")
  effects.burst("scales", 60, self.x, self.y + 24)
  effects.shake(6)
  world.set_image(self, content.queen.dazed)
  world.remove_tag(self, "harmful")
  timer.wait(2.4)
  world.set_image(self, content.queen.fly)
  fly_to(self, self.x, HIGH, 130)
  world.add_tag(self, "harmful")
end

local function fight(self)
  timer.wait(function() return hero.entity.x < 350 end)
  ghost.events.emit("queen_woke")
  queen.entity = self
  effects.sound("roar")
  music.set_stems { bells = true, drums = true, lead = true }
  while true do
    volleys(self)
    swoop(self)
    dive(self)
    if is_angry(self) and world.count_tagged("enemy") < 3 then
      enemies.moth { x = self.x, y = self.y, sight = 999 }
    end
  end
end

local function die(self)
  world.spawn { x = self.x, y = self.y, image = content.queen.dazed, origin = { 64, 52 }, vy = -14,
    lifetime = 2, layer = effects.FRONT, shader = content.flash, extra = { 0.6 } }
  local x, y = self.x, self.y
  world.clear("enemy")
  world.clear("shot")
  effects.hit_stop(0.5, 6)
  music.set_stems {}
  timer.run(function()
    for i = 1, 16 do
      effects.burst(i % 2 == 0 and "fire" or "scales", 40, x + math.random(-40, 40),
        y - math.random(40))
      effects.sound("slain")
      timer.wait(0.125)
    end
    effects.burst("fire", 300, x, y - 28)
    effects.sound("slam")
    timer.wait(1)
    ghost.events.emit("queen_fell")
  end, { owner = hero.entity })
end

function queen.spawn(object)
  local self = enemies.spawn { x = object.x, y = object.y, image = content.queen.fly,
    origin = { 64, 52 }, data = { health = queen.HEALTH, rooted = true, die = die } }
  effects.shine(self, { y = 12, radius = 130, color = { 1, 0.4, 0.5 } }, 0.15)
  timer.run(function() fight(self) end, { owner = self })
end

return queen
