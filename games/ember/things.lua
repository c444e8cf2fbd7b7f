-- What each type of object in a map becomes. One that Ember can touch has the tag "thing", and a
-- function for its `data`.
local content, effects, enemies = require "content", require "effects", require "enemies"
local hero, progress, queen = require "hero", require "progress", require "queen"
local events, world = ghost.events, ghost.world

---@type table<string, fun(object: ghost.MapObject, key: string)> The key is unique in the world.
local things = {
  beetle = enemies.beetle, moth = enemies.moth, spitcap = enemies.spitcap, queen = queen.spawn,
}

local FIRE, COLD = { 1, 0.58, 0.24 }, { 0.25, 0.7, 1 }
local LAMPS = {
  lantern = { radius = 105, color = FIRE, intensity = 0.9, shadows = "rock" },
  torch = { radius = 120, color = FIRE, intensity = 1.5, shadows = "rock" },
  crystal = { radius = 115, color = COLD, intensity = 1.2, shadows = "rock" },
  fungus = { radius = 105, color = { 1, 0.35, 0.8 }, intensity = 1.2, shadows = "rock" },
  moon = { radius = 130, color = { 0.4, 0.5, 0.9 }, intensity = 0.45 },
}

-- These cannot be jumped over.
local BOXES = { brazier = { 20, 150 }, wick = { 56, 150 }, gift = { 24, 130 } }

---@param touched? fun(self: ghost.Entity)
local function spawn(object, tag, layer, touched)
  return world.spawn { x = object.x, y = object.y, image = content.things[tag], origin = { 24, 24 },
    layer = layer, radius = 9, box = BOXES[tag], tags = touched and { "thing", tag },
    data = touched }
end

world.on_overlap("hero", "thing", function(_, thing) thing.data(thing) end)

function things.lamp(object)
  local self = spawn(object, object.name == "torch" and "flame" or nil, 1)
  effects.shine(self, LAMPS[object.name], object.name == "moon" and 0.06 or 0.26)
end

function things.brazier(object, key)
  local function kindle(self)
    world.set_image(self, content.things.blaze)
    world.set_layer(self, 1)
    effects.shine(self, { y = -14, radius = 150, color = FIRE, intensity = 0.9, shadows = "rock" })
    ghost.particles.emitter { entity = self, y = -14, rate = 7, area = { 10, 4 }, size = 0.25,
      once = true, direction = -math.pi / 2, spread = 0.9, speed = { 15, 40 },
      lifetime = { 0.7, 1.6 }, colors = { { 1, 0.9, 0.5 }, { 1, 0.4, 0.1 } } }
  end
  local self = spawn(object, "brazier", 0, function(self)
    local now = progress.now
    if not now.has[key] then
      kindle(self)
      effects.sound("kindle")
      effects.burst("fire", 40, self.x, self.y - 10)
    end
    now.room, now.x, now.y = key:match("[^#]+"), self.x, self.y - 1
    now.has[key], hero.health = true, now.hearts
    events.emit("notice", progress.save() and "Saved" or "The game could not be saved")
  end)
  if progress.now.has[key] then kindle(self) end
end

function things.wick(object, key)
  local self = spawn(object, "wick", 1, function()
    if not progress.now.has[key] then events.emit("talk", object.name) end
    progress.now.has[key] = true
  end)
  if object.name ~= "queen" then world.set_scale(self, -1, 1) end
  effects.shine(self, { x = -4, y = -18, radius = 70, color = FIRE, intensity = 0.5 }, 0.2)
end

---Something that is taken once.
local function prize(tag, sound, color, give)
  things[tag] = function(object, key)
    if progress.now.has[key] then return end
    local self = spawn(object, tag, 1, function(self)
      progress.now.has[key] = true
      effects.sound(sound)
      effects.burst("fire", 10, self.x, self.y)
      world.destroy(self)
      give(progress.now, object.name)
    end)
    effects.shine(self, { radius = tag == "spark" and 36 or 100, color = color })
  end
end

prize("spark", "spark", FIRE, function(now)
  now.sparks = now.sparks + 1
  if now.sparks % 5 == 0 then hero.health = math.min(hero.health + 1, now.hearts) end
end)

prize("heart", "gift", { 1, 0.3, 0.3 }, function(now)
  now.hearts = now.hearts + 1
  hero.health = now.hearts
  events.emit("talk", "heart")
end)

prize("gift", "gift", COLD, function(now, name)
  now.has[name] = true
  events.emit("talk", name)
end)

function things.spring(object)
  spawn(object, "spring", 1, function(self)
    world.play(self, content.things.spring)
    effects.sound("spring")
    hero.launch(530)
  end)
end

---It goes to and fro along its line, and waits at each end.
function things.lift(object)
  local dx, dy = object.points[3], object.points[4]
  local self = world.spawn { x = object.x, y = object.y, image = content.things.lift,
    origin = { 24, 24 }, tags = "lift", body = { type = "kinematic", box = { 46, 6 },
    one_way = true, layer = "plank" } }
  local trip, time = math.sqrt(dx * dx + dy * dy) / 50, 0
  effects.shine(self, { y = 7, radius = 60, color = COLD })
  world.set_data(self, function(dt)
    time = time + dt
    local along = math.max(0, math.min(1, 0.5 - 0.56 * math.cos(time / trip * math.pi)))
    ghost.physics.move_to(self.body, object.x + dx * along, object.y + dy * along)
  end)
end

function things.gate(object)
  local self = world.spawn { x = object.x, y = object.y, image = content.things.gate,
    origin = { 24, 24 }, enabled = false,
    body = { type = "static", box = { 16, 48 }, layer = "rock" } }
  events.on("queen_woke", function() world.set_enabled(self, true) end, { owner = self })
end

function things.beacon(object)
  world.spawn { x = object.x, y = object.y, tags = "beacon" }
end

return things
