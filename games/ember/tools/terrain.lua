-- Paints a room's rock and walls, with their normals. A pixel depends only on what is near it and
-- on a
-- pattern that repeats, so that most tiles come out more than once.
local Picture, P = require "tools.picture", require "tools.palette"
local hash, shade, floor, min = Picture.hash, Picture.shade, math.floor, math.min

local terrain = {}
local WIDE, HIGH = 48, 32 -- The pattern's size.

---@alias ember.Pattern table<integer, { dx: integer, dy: integer, tone: number, rise: number }>
---For each pixel: the way to the middle of its stone, the stone's tone, and the pixel's height.
---@return ember.Pattern
local function cobbles(columns, rows, seed)
  local pattern = {}
  for at = 0, WIDE * HIGH - 1 do
    local x, y, best, second, stone = at % WIDE, at // WIDE, math.huge, math.huge, {}
    for row = -1, rows do
      for column = -2, columns + 1 do
        local id = column % columns + row % rows * columns
        local dx = (column + row % 2 / 2 + hash(id, seed) * 0.7) * WIDE / columns - x
        local dy = (row + 0.15 + hash(id, seed + 1) * 0.7) * HIGH / rows - y
        local gap = math.sqrt(dx * dx + dy * dy * 1.6)
        second = min(second, math.max(gap, best))
        if gap < best then
          best, stone = gap, { dx = floor(dx), dy = floor(dy), tone = hash(id, seed + 2) }
        end
      end
    end
    stone.rise = min(math.max(second - best - 1, 0), 3.5)
    pattern[at] = stone
  end
  return pattern
end

---@return ember.Pattern
local function bricks(width, height)
  local pattern = {}
  for at = 0, WIDE * HIGH - 1 do
    local row, y = at // WIDE // height, at // WIDE % height
    local along = (at + row % 2 * width // 2) % WIDE
    local x = along % width
    pattern[at] = { dx = width // 2 - x, dy = height // 2 - y, tone = hash(along // width, row, 3),
      rise = min(x, width - x, y, height - y, 2) * 1.5 - (hash(at) > 0.95 and 0.6 or 0) }
  end
  return pattern
end

local STONE, BOULDER, BLOCK, BRICK = cobbles(4, 4, 1), cobbles(3, 2, 8), bricks(16, 8),
  bricks(12, 8)
local STYLES = {
  wood = { rock = STONE, ramp = P.earth, cap = P.grass, wall = BRICK, wall_ramp = P.brick,
    rough = 2.4 },
  cave = { rock = STONE, ramp = P.slate, cap = P.moss, wall = BOULDER, wall_ramp = P.slate,
    rough = 2.4, lining = 13 },
  tower = { rock = BLOCK, ramp = P.brick, wall = BRICK, wall_ramp = P.brick, rough = 0 },
}
STYLES.sky = STYLES.tower

---The distance from each pixel to the nearest for which `found` is true, up to `most`.
local function distances(width, height, most, found)
  local field = {}
  for at = 0, width * height - 1 do field[at] = found(at % width, at // width) and 0 or most end
  for way = 1, -1, -2 do
    local first, last = 0, width * height - 1
    if way < 0 then first, last = last, first end
    for at = first, last, way do
      local x, before = at % width, at - way * width
      local near = min(field[at], (field[before] or most) + 1)
      if x ~= first % width then
        near = min(near, field[at - way] + 1, (field[before - way] or most) + 1.5)
      end
      if x ~= last % width then near = min(near, (field[before + way] or most) + 1.5) end
      field[at] = near
    end
  end
  return function(x, y)
    return field[math.max(0, min(y, height - 1)) * width + math.max(0, min(x, width - 1))]
  end
end

local function stone_at(pattern, x, y) return pattern[y % HIGH * WIDE + x % WIDE] end

---@return number x, number y Which way a pixel of a pattern faces.
local function slope(pattern, x, y)
  return stone_at(pattern, x - 1, y).rise - stone_at(pattern, x + 1, y).rise,
    stone_at(pattern, x, y - 1).rise - stone_at(pattern, x, y + 1).rise
end

local function normal(x, y)
  local length = math.sqrt(x * x + y * y + 16)
  local function channel(value) return floor(value / length * 7.9 + 8.5) * 16 - 1 end
  return channel(x) + 1 << 16 | channel(-y) + 1 << 8 | channel(4)
end

local function paint_stone(layer, pattern, ramp, x, y, level)
  local across, down = slope(pattern, x, y)
  local bevel = down < -1.2 and 0.9 or down > 1.2 and -0.6 or 0
  layer.picture:set(x, y, shade(ramp, stone_at(pattern, x, y).rise == 0 and min(level - 1.6, 2)
    or level + bevel))
  layer.normals:set(x, y, normal(across, down))
end

---@param solid fun(x: integer, y: integer): boolean By pixel, also outside the room.
function terrain.ground(layer, zone, solid)
  local style, picture = STYLES[zone], layer.picture
  local depth = distances(picture.width, picture.height, 24, function(x, y)
    return not solid(x, y)
  end)
  picture:rect(0, 0, picture.width, picture.height, function(x, y)
    local stone, deep = stone_at(style.rock, x, y), depth(x, y)
    if deep == 0 then
      local blade = floor(hash(x % WIDE, 5) ^ 2.5 * (zone == "wood" and 6 or 3.5))
      return style.cap and blade > 0 and solid(x, y + blade) and not solid(x, y - 12)
        and style.cap[3 + x % 2] or nil
    end
    local below = 1
    while below < 12 and solid(x, y - below) do below = below + 1 end
    if style.cap then
      local turf = 3.5 + Picture.wave(x, WIDE, 14, 2) * (zone == "wood" and 6 or 3)
      if below < turf then
        return shade(style.cap, below == 1 and 4.4 or 4.1 - below / turf * 2.4)
      end
      if below < turf + 1.5 then return style.ramp[2] end
    elseif below < 6 then
      return style.ramp[x % 16 == 0 and below > 1 and 3 or ({ 6, 5, 5, 4, 2 })[below]]
    end
    if deep + stone.rise * 0.7 < style.rough and below > 8 then return nil end
    local level = 5 - math.max(depth(x + stone.dx, y + stone.dy), deep - 6) / 5.2 + stone.tone * 1.1
    if level < 1.5 then return style.ramp[stone.tone > 0.75 and stone.rise > 1.5 and 2 or 1] end
    paint_stone(layer, style.rock, style.ramp, x, y, min(level, 4.6))
  end)
end

---@param walled fun(x: integer, y: integer): boolean
function terrain.wall(layer, zone, solid, walled)
  local style, picture = STYLES[zone], layer.picture
  local dim = {}
  for i, color in ipairs(style.wall_ramp) do
    dim[i] = color - (color >> 2 & 0x3f3f3f) - (color >> 4 & 0x0f0f0f)
  end
  local to_wall = distances(picture.width, picture.height, 24, walled)
  local to_rock = distances(picture.width, picture.height, 24, solid)
  picture:rect(0, 0, picture.width, picture.height, function(x, y)
    local stone = stone_at(style.wall, x, y)
    if to_rock(x, y) == 0 and solid(x - 4, y) and solid(x + 4, y) and solid(x, y + 4) then
      return nil
    end
    local shown = to_wall(x + stone.dx, y + stone.dy) < 1 + stone.tone * 9
      or style.lining and to_rock(x + stone.dx, y + stone.dy) < style.lining * stone.tone
    if shown then paint_stone(layer, style.wall, dim, x, y, 2.7 + stone.tone * 0.55) end
  end)
end

return terrain
