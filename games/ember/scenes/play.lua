-- Play, one room at a time.
local effects, enemies, hero = require "effects", require "enemies", require "hero"
local hud, progress, room, view = require "hud", require "progress", require "room", require "view"
local camera, events, input, scene, world = ghost.camera, ghost.events, ghost.input, ghost.scene,
  ghost.world

local play = {}
local safe = { x = 0, y = 0 } -- Where spikes put Ember back.

---@class ember.Door
---@field room string
---@field x number
---@field y number
---@field vx? number
---@field vy? number

---@param door ember.Door
function play.go(door, transition)
  scene.reset(play, { data = door, transition = transition or "fade", freeze = true,
    seconds = transition and 1.2 or 0.4 })
end

---Starts from the last brazier.
function play.resume_journey()
  local now = progress.now
  play.go({ room = now.room, x = now.x, y = now.y, healed = true }, "iris")
end

function play:enter(door)
  local first_visit = not progress.now.has[door.room]
  room.enter(door.room)
  if door.healed then hero.health = progress.now.hearts end
  hero.spawn(door.x, door.y, door.vx, door.vy)
  self.door, safe.x, safe.y = door, door.x, door.y
  camera.set_position(door.x, door.y)
  camera.set_smoothing(0.14)
  camera.set_dead_zone(12, 36)
  if first_visit then events.emit("notice", room.map.properties.title) end
end

local function mind_spikes(body)
  local x, y = body.x, body.y
  if room.is("spikes", x, y) then
    hero.hurt()
    if hero.health > 0 then world.set_position(hero.entity, safe.x, safe.y) end
  elseif body.on_ground and room.is("rock", x - 14, y + 12) and room.is("rock", x + 14, y + 12) then
    safe.x, safe.y = x, y
  end
end

function play.update(_, dt)
  local self = hero.entity
  progress.now.seconds = progress.now.seconds + dt
  hud.update(dt)
  if hero.health == 0 then
    effects.burst("fire", 80, self.x, self.y)
    world.set_enabled(self, false)
    return play.resume_journey()
  end
  hero.update(dt, room.depth_at(self.x, self.y))
  if input.pressed("pause") then scene.push((require "scenes.pause")) end
  if input.pressed("map") then scene.push((require "scenes.map")) end
  if dt == 0 then return end
  enemies.update(dt)
  for lift in world.each("lift") do lift.data(dt) end
  mind_spikes(self.body)
  camera.move_to(self.x + hero.facing * 20, self.y - 22 + math.max(0, self.vy - 250) * 0.8)
  local name, x, y = room.beyond(self.x, self.y)
  if name and x and y then
    local inward = x < 16 and 6 or self.x < 0 and -6 or 0
    play.go { room = name, x = x + inward, y = y, vx = self.vx, vy = self.vy }
  elseif self.x < 0 or self.x > room.map.pixel_width then -- Over a wall, with no room beyond.
    world.set_position(self, math.max(0, math.min(self.x, room.map.pixel_width)), self.y)
  end
end

function play.draw()
  view.draw()
  hud.draw()
end

-- The world stands still under another scene.
function play.suspend() ghost.app.set_paused(true) end
function play.resume() ghost.app.set_paused(false) end
function play.leave() ghost.app.set_paused(false) end

events.on("talk", function(name) scene.push(require "scenes.talk", { data = name }) end)
events.on("queen_fell", function()
  scene.reset(require "scenes.ending",
    { transition = "fade", seconds = 2, color = { 1, 0.95, 0.8 } })
end)

return play
