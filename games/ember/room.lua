-- The room that Ember is in, and where the rooms lie in the world.
local effects, music, progress = require "effects", require "music", require "progress"
local things, zones = require "things", require "zones"
local assets, physics, world = ghost.assets, ghost.physics, ghost.world

local WORLD = "rooms/ember.world"
local room = {}

---@type table<string, ghost.Map> By the name of its file.
room.maps = {}
for _, name in ipairs(assets.map(WORLD).levels) do room.maps[name] = assets.map(WORLD, name) end

local function holds(x, y, width, height) return x >= 0 and x < width and y >= 0 and y < height end

---@param name string A room of the world, or another map in its folder.
function room.enter(name)
  world.clear()
  effects.clear()
  local map = room.maps[name] or assets.map("rooms/" .. name)
  local owner = world.spawn() -- What it owns ends with the next `clear`.
  room.name, room.map, room.zone, room.pools = name, map, zones[map.properties.zone], {}
  ghost.lighting.set_ambient(table.unpack(room.zone.ambient))
  physics.map_body(map, "solid", { property = "rock", layer = "rock", owner = owner })
  physics.map_body(map, "solid", { property = "plank", layer = "plank", one_way = true,
    owner = owner })
  for _, object in ipairs(assets.objects(map, "things")) do
    if object.type == "water" then
      table.insert(room.pools, object)
    else
      things[object.type](object, name .. "#" .. object.id)
    end
  end
  local width, height, r, g, b = map.pixel_width, map.pixel_height, table.unpack(room.zone.motes)
  ghost.particles.emitter { owner = owner, x = width / 2, y = height / 2, area = { width, height },
    rate = width * height / 9000, warm_up = 5, lifetime = { 3, 6 }, speed = { 2, 10 }, size = 0.25,
    colors = { { r, g, b, 0 }, { r, g, b, 1 }, { r, g, b, 0.3 }, { r, g, b, 1 }, { r, g, b, 0 } } }
  ghost.camera.set_bounds(0, 0, width, height)
  music.enter(room.zone)
  progress.now.has[name] = true
end

---The room that a point of this one lies in, if that is another, and the point in its terms.
---@return string? name, number? x, number? y
function room.beyond(x, y)
  if holds(x, y, room.map.pixel_width, room.map.pixel_height) then return nil end
  for name, map in pairs(room.maps) do
    local its_x, its_y = x + room.map.world_x - map.world_x, y + room.map.world_y - map.world_y
    if holds(its_x, its_y, map.pixel_width, map.pixel_height) then return name, its_x, its_y end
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
    if holds(x - pool.x, y - pool.y, pool.width, pool.height) then return y - pool.y end
  end
end

return room
