-- Draws the land, the borders and the fog.
local art = require "view.art"
local lens = require "view.lens"
local map = require "rules.map"
local render, window = ghost.render, ghost.window

local board = {}
local GROUND = { plain = { "plain", "meadow" }, forest = { "moss" }, hills = { "heath" },
  mountain = { "heath" } }
local RELIEF = { forest = { "forest", "thicket" }, hills = { "hills" }, mountain = { "mountain" } }

-- For each hex, the place in the list of its neighbour on each side. Off the map it holds nil.
local SIDES = {}
for row = 0, map.HEIGHT - 1 do
  for column = 0, map.WIDTH - 1 do
    local sides = {}
    for side = 1, 6 do
      local x, y = ghost.hex.neighbor(column, row, side)
      sides[side] = x >= 0 and x < map.WIDTH and y * map.WIDTH + x + 1 or 0
    end
    SIDES[#SIDES + 1] = sides
  end
end

local function sides_of(tile) return SIDES[tile.y * map.WIDTH + tile.x + 1] end

local function on_coast(tiles, tile)
  for _, place in ipairs(sides_of(tile)) do
    if tiles[place] and tiles[place].terrain == "sea" then return true end
  end
end

local function variant(names, tile) return names[(tile.x * 7 + tile.y * 3) // 2 % #names + 1] end

---Dims what the house remembers but does not see.
local function light(tile, id)
  if tile.watched[id] then render.color(1, 1, 1) else render.color(0.66, 0.68, 0.8) end
end

local function water(tile, _, x, y, tiles)
  if tile.terrain == "sea" then
    local swell = math.sin(ghost.app.time * 1.2 + tile.x * 2.1 + tile.y * 1.3)
    render.color(1, 1, 1, 0.16 + 0.14 * swell)
    art.draw("wave", x + swell * 3 + tile.y % 3 * 8 - 8, y + tile.x % 3 * 9 - 9)
  elseif on_coast(tiles, tile) then
    render.color(1, 1, 1)
    art.draw("shoal", x, y, 2)
  end
end

local function ground(tile, id, x, y)
  light(tile, id)
  if GROUND[tile.terrain] then art.draw(variant(GROUND[tile.terrain], tile), x, y) end
end

local function border(tile, _, x, y, tiles)
  if not tile.owner then return end
  local sides = sides_of(tile)
  for side = 1, 6 do
    local beyond = tiles[sides[side]]
    if not (beyond and beyond.owner and beyond.owner.house == tile.owner.house) then
      local x1, y1, x2, y2 = table.unpack(lens.CORNERS, side * 2 - 1, side * 2 + 2)
      art.color(art.HOUSES[tile.owner.house.id], 0.9)
      render.line(x + x1 * 0.96, y + y1 * 0.96, x + x2 * 0.96, y + y2 * 0.96, 2.5)
    end
  end
end

local function scenery(tile, id, x, y)
  light(tile, id)
  local city = tile.city
  if city then
    local look = city.capital and "palace" or city.size >= 4 and "town" or "village"
    if city.has.wonder then art.draw("tower", x + 17, y - 20) end
    art.draw(look .. city.house.id, x, y - 2)
    if city.has.walls then art.draw("walls" .. city.house.id, x, y - 2) end
    return
  end
  if RELIEF[tile.terrain] then art.draw(variant(RELIEF[tile.terrain], tile), x, y) end
  if tile.resource or tile.ruins then art.draw(tile.resource or "ruins", x, y) end
end

---@return integer left, integer top, integer right, integer bottom The cells on the screen.
local function view()
  local left, top = lens.cell_at(0, 0)
  local right, bottom = lens.cell_at(window.width, window.height)
  return left - 1, top - 1, right + 1, bottom + 1
end

local function layer(tiles, id, paint)
  local left, top, right, bottom = view()
  for row = math.max(top, 0), math.min(bottom, map.HEIGHT - 1) do
    for column = math.max(left, 0), math.min(right, map.WIDTH - 1) do
      local tile = tiles[row * map.WIDTH + column + 1]
      if tile.seen[id] then
        local x, y = lens.centre(tile)
        paint(tile, id, x, y, tiles)
      end
    end
  end
end

---@param tiles dynasty.Tile[]
---@param id integer The house through whose eyes it is seen.
---@param marks? function Draws what lies on the ground, under the trees.
function board.draw_land(tiles, id, marks)
  render.clear(0.16, 0.42, 0.6)
  layer(tiles, id, water)
  layer(tiles, id, ground)
  layer(tiles, id, border)
  if marks then marks() end
  layer(tiles, id, scenery)
end

---Clouds cover what is unexplored, and all that lies past the map's edge.
---@param tiles dynasty.Tile[]
function board.draw_fog(tiles, id)
  local left, top, right, bottom = view()
  local cell, time = {}, ghost.app.time
  for row = top, bottom do
    for column = left, right do
      local tile = map.at(tiles, column, row)
      if not (tile and tile.seen[id]) then
        cell.x, cell.y = column, row
        local x, y = lens.centre(cell)
        local shade = 0.86 + 0.14 * ghost.noise.at(column / 4, row / 4, time / 12)
        local drift = math.sin(time * 0.7 + column * 1.7 + row * 2.3)
        render.color(shade, shade, shade * 0.5 + 0.5)
        local flip = (column * 5 + row) % 3 == 0 and -1 or 1
        render.sprite(art.frames.cloud, x + drift * 2, y, 0, flip * 0.56, 0.54)
      end
    end
  end
end

return board
