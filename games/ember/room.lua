-- The room that Ember is in, and where the rooms lie in the world.
local effects, music, progress = require "effects", require "music", require "progress"
local things, zones = require "things", require "zones"
local assets, physics, world = ghost.assets, ghost.physics, ghost.world

---@class ember.Place
---@field path string
---@field x number
---@field y number
---@field width number
---@field height number

local room = { places = {} } ---@type { places: ember.Place[], [string]: any }
local bodies = {}

for i, entry in ipairs(assert(ghost.json.decode(assets.text "rooms/ember.world")).maps) do
  entry.path = "rooms/" .. entry.fileName
  room.places[i] = entry
end

local function holds(box, x, y)
  return x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height
end

function room.enter(path)
  world.clear()
  effects.clear()
  for _, body in ipairs(bodies) do physics.destroy(body) end
  if room.motes then ghost.particles.destroy(room.motes) end
  if require("queen").task then ghost.timer.cancel(require("queen").task) end
  local map = assets.map(path)
  room.path, room.map, room.zone, room.pools = path, map, zones[map.properties.zone], {}
  for _, place in ipairs(room.places) do
    if place.path == path then room.place = place end
  end
  ghost.lighting.set_ambient(table.unpack(room.zone.ambient))
  bodies = {
    physics.map_body(map, "solid", { property = "rock", layer = "rock" }),
    physics.map_body(map, "solid", { property = "plank", layer = "plank", one_way = true }),
  }
  for _, object in ipairs(assets.objects(map, "things")) do
    if object.type == "water" then
      table.insert(room.pools, object)
    else
      things[object.type](object, path .. "#" .. object.id)
    end
  end
  local width, height, r, g, b = map.pixel_width, map.pixel_height, table.unpack(room.zone.motes)
  room.motes = ghost.particles.emitter { x = width / 2, y = height / 2, area = { width, height },
    rate = width * height / 9000, warm_up = 5, lifetime = { 3, 6 }, speed = { 2, 10 }, size = 0.25,
    colors = { { r, g, b, 0 }, { r, g, b, 1 }, { r, g, b, 0.3 }, { r, g, b, 1 }, { r, g, b, 0 } } }
  ghost.camera.set_bounds(0, 0, width, height)
  music.enter(room.zone)
  progress.now.has[path] = true
end

---The room that a point of this one lies in, if that is another, and the point in its terms.
---@return string? path, number? x, number? y
function room.beyond(x, y)
  x, y = x + room.place.x, y + room.place.y
  if holds(room.place, x, y) then return nil end
  for _, place in ipairs(room.places) do
    if holds(place, x, y) then return place.path, x - place.x, y - place.y end
  end
end

---@param property "rock"|"plank"|"spikes"
---@return boolean
function room.is(property, x, y)
  local id = assets.tile(room.map, "solid", x // 16, y // 16)
  return id > 0 and assets.tile_property(room.map, id, property) == true
end

---@return number? depth How far under water a point is.
function room.depth_at(x, y)
  for _, pool in ipairs(room.pools) do
    if holds(pool, x, y) then return y - pool.y end
  end
end

return room
