-- The island: a list of hexes, row after row, and how a new one is made.
local data = require "rules.data"
local hex, random = ghost.hex, ghost.random

local map = { WIDTH = 19, HEIGHT = 13 }
local WIDTH, HEIGHT = map.WIDTH, map.HEIGHT
local RUINS = 7

---@class dynasty.Tile
---@field x integer Its column, from 0.
---@field y integer Its row, from 0.
---@field terrain string
---@field seen boolean[] By house: it has been explored.
---@field watched boolean[] By house: it is in sight now.
---@field resource? string
---@field ruins? boolean
---@field unit? dynasty.Unit
---@field city? dynasty.City
---@field owner? dynasty.City

---@param tiles dynasty.Tile[]
---@return dynasty.Tile?
function map.at(tiles, x, y)
  return x >= 0 and x < WIDTH and tiles[y * WIDTH + x + 1] or nil
end

---@return dynasty.Tile[] tiles Those of the cells that lie on the map.
function map.tiles_of(tiles, cells)
  local found = {}
  for _, cell in ipairs(cells) do found[#found + 1] = map.at(tiles, cell.x, cell.y) end
  return found
end

---@return dynasty.Tile[] tiles The tile itself first, then all within `radius` of it.
function map.around(tiles, tile, radius)
  return map.tiles_of(tiles, hex.range(tile.x, tile.y, radius))
end

function map.distance(a, b) return hex.distance(a.x, a.y, b.x, b.y) end

---@param cost fun(tile: dynasty.Tile): number|false|nil
---@return ghost.PathGrid
function map.grid(tiles, cost)
  return { width = WIDTH, height = HEIGHT, layout = "odd_rows",
    cost = function(x, y) return cost(tiles[y * WIDTH + x + 1]) end }
end

---@generic T
---@param list T[]
---@param score fun(item: T): number|false|nil Gives no number for an item that will not do.
---@return T? item, number score The first with the highest score.
function map.best(list, score)
  local found, highest = nil, -math.huge
  for _, item in ipairs(list) do
    local value = score(item)
    if value and value > highest then found, highest = item, value end
  end
  return found, highest
end

local function walkable(tile) return data.terrain[tile.terrain].cost end

local function terrain_at(x, y, seed)
  local across, down = (x + y % 2 / 2) / (WIDTH - 0.5) * 2 - 1, y / (HEIGHT - 1) * 2 - 1
  local shore = (across ^ 4 + down ^ 4) * 0.42
  local rim = x == 0 or y == 0 or x == WIDTH - 1 or y == HEIGHT - 1
  if rim or ghost.noise.at(x / 5, y / 5, 0, seed) - shore < 0.2 then return "sea" end
  local rock = ghost.noise.at(x / 2.6, y / 2.6, 10, seed)
  if rock > 0.83 then return "mountain" end
  if rock > 0.68 then return "hills" end
  return ghost.noise.at(x / 3, y / 3, 20, seed) > 0.62 and "forest" or "plain"
end

---Gives each house the same land next to its capital, turned at random.
local function make_home(tiles, stream, x)
  local home = tiles[random.integer(stream, 3, HEIGHT - 4) * WIDTH + x + 1]
  local ring = random.shuffle(stream, map.tiles_of(tiles, hex.ring(home.x, home.y, 1)))
  for i, terrain in ipairs { "plain", "plain", "plain", "plain", "forest", "hills" } do
    ring[i].terrain, ring[i].resource = terrain, i == 1 and "wheat" or nil
  end
  home.terrain, home.resource = "plain", nil
  return home
end

---Raises a land bridge, or cuts a pass, wherever the way between the homes needs one.
local function join(tiles, from, to)
  local grid = map.grid(tiles, function(tile) return walkable(tile) or 6 end)
  for _, tile in ipairs(map.tiles_of(tiles, ghost.path.find(grid, from.x, from.y, to.x, to.y))) do
    if not walkable(tile) then tile.terrain, tile.resource = "plain", nil end
  end
end

local function scatter_ruins(tiles, stream, homes)
  local land = ghost.path.reach(map.grid(tiles, walkable), homes[1].x, homes[1].y)
  local taken = { homes[1], homes[2] }
  for _, tile in ipairs(random.shuffle(stream, map.tiles_of(tiles, land))) do
    local crowded = map.best(taken, function(other) return map.distance(tile, other) < 3 and 1 end)
    if not crowded and tile.terrain == "plain" and not tile.resource and #taken < RUINS + 2 then
      tile.ruins, taken[#taken + 1] = true, tile
    end
  end
end

---@param stream ghost.RandomStream
---@return dynasty.Tile[] tiles, dynasty.Tile[] homes
function map.generate(stream)
  local tiles, seed = {}, random.integer(stream, 1 << 30)
  local by_terrain = {}
  for name, resource in pairs(data.resources) do by_terrain[resource.on] = name end
  for y = 0, HEIGHT - 1 do
    for x = 0, WIDTH - 1 do
      local tile = { x = x, y = y, terrain = terrain_at(x, y, seed), seen = {}, watched = {} }
      local name = by_terrain[tile.terrain]
      if name and random.chance(stream, data.resources[name].share) then tile.resource = name end
      tiles[#tiles + 1] = tile
    end
  end
  local homes = { make_home(tiles, stream, 3), make_home(tiles, stream, WIDTH - 4) }
  join(tiles, homes[1], homes[2])
  scatter_ruins(tiles, stream, homes)
  return tiles, homes
end

return map
