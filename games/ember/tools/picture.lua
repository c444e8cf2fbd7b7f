-- Pictures in memory, and what the art programs paint them with. A colour is 0xRRGGBB, with its
-- transparency in the byte above. A pixel that is nil is clear.
local floor, min, max = math.floor, math.min, math.max

---@class ember.Picture
---@field width integer
---@field height integer
---@field wraps? boolean What passes one side comes in at the other.
---@field [integer] integer
local Picture = {}
Picture.__index = Picture

---@return ember.Picture
function Picture.new(width, height)
  return setmetatable({ width = width, height = height }, Picture)
end

---A number from 0 to 1 that depends only on the whole numbers given.
function Picture.hash(x, y, seed)
  local h = (x * 374761393 + (y or 0) * 668265263 + (seed or 0) * 2147483647) & 0xffffffff
  h = (h ~ h >> 13) * 1274126177 & 0xffffffff
  return (h ~ h >> 16) / 0x100000000
end

---Smooth noise from 0 to 1, with `cells` bumps in each `period` of x.
function Picture.wave(x, period, cells, seed)
  local at = x / period * cells
  local cell, t = floor(at), at % 1
  local from, to = Picture.hash(cell % cells, seed), Picture.hash((cell + 1) % cells, seed)
  return from + (to - from) * t * t * (3 - 2 * t)
end

local BAYER = { [0] = 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---The colour at `level` of a ramp, counted from 1. Given a pixel, it dithers between two.
function Picture.shade(ramp, level, x, y)
  local nudge = x and 0.5 + (BAYER[y % 4 * 4 + x % 4] / 15 - 0.5) * 0.6 or 0.5
  return ramp[max(1, min(#ramp, floor(level + nudge)))]
end

function Picture:get(x, y)
  if x < 0 or y < 0 or x >= self.width or y >= self.height then return nil end
  return self[y * self.width + x]
end

---@param color integer|(fun(x: integer, y: integer): integer?)|nil
function Picture:set(x, y, color)
  x, y = floor(x), floor(y)
  if type(color) == "function" then color = color(x, y) end
  if self.wraps then x = x % self.width end
  if color and x >= 0 and y >= 0 and x < self.width and y < self.height then
    self[y * self.width + x] = color
  end
end

function Picture:rect(left, top, width, height, color)
  for y = floor(top), floor(top + height) - 1 do
    for x = floor(left), floor(left + width) - 1 do self:set(x, y, color) end
  end
end

---With a ramp for its colour, it is shaded as a ball that is lit from the top left.
function Picture:oval(cx, cy, rx, ry, color)
  self:rect(cx - rx, cy - ry, 2 * rx + 2, 2 * ry + 2, function(x, y)
    local u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
    if u * u + v * v > 1 then return nil end
    if type(color) == "function" then return color(x, y) end
    if type(color) == "number" then return color end
    local away = math.sqrt((u + 0.35) ^ 2 + (v + 0.5) ^ 2) / 1.55
    return Picture.shade(color, 0.6 + #color * (1 - away))
  end)
end

function Picture:line(x1, y1, x2, y2, color, from_width, to_width)
  local steps = max(math.abs(x2 - x1), math.abs(y2 - y1), 1)
  from_width = from_width or 1
  for i = 0, math.ceil(steps) do
    local t = min(i / steps, 1)
    local width = floor(from_width + ((to_width or from_width) - from_width) * t + 0.5)
    local x, y = x1 + (x2 - x1) * t - width / 2 + 0.5, y1 + (y2 - y1) * t - width / 2 + 0.5
    self:rect(floor(x), floor(y), width, width, color)
  end
end

---@param points number[] x, y, x, y and so on.
function Picture:polygon(points, color)
  for y = 0, self.height - 1 do
    local crossings = {}
    for i = 1, #points, 2 do
      local ax, ay = points[i], points[i + 1]
      local bx, by = points[(i + 1) % #points + 1], points[(i + 2) % #points + 1]
      if (ay <= y + 0.5) ~= (by <= y + 0.5) then
        crossings[#crossings + 1] = ax + (bx - ax) * (y + 0.5 - ay) / (by - ay)
      end
    end
    table.sort(crossings)
    for i = 1, #crossings, 2 do
      for x = floor(crossings[i] + 0.5), floor(crossings[i + 1] - 0.5) do self:set(x, y, color) end
    end
  end
end

---Paints rows of letters, each of which `colors` names.
function Picture:letters(left, top, rows, colors)
  for row in rows:gmatch("%S+") do
    for x = 1, #row do self:set(left + x - 1, top, colors[row:sub(x, x)]) end
    top = top + 1
  end
end

function Picture:stamp(other, left, top, mirrored)
  for y = 0, other.height - 1 do
    for x = 0, other.width - 1 do
      self:set(left + x, top + y, other:get(mirrored and other.width - 1 - x or x, y))
    end
  end
end

function Picture:outline(color)
  local edge = {}
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local near = self:get(x - 1, y) or self:get(x + 1, y) or self:get(x, y - 1)
        or self:get(x, y + 1)
      if near and not self:get(x, y) then edge[#edge + 1] = y * self.width + x end
    end
  end
  for _, at in ipairs(edge) do self[at] = color end
end

---@return string rgba Of a part, by default the whole.
function Picture:bytes(left, top, width, height)
  local out = {}
  for y = top or 0, (top or 0) + (height or self.height) - 1 do
    for x = left or 0, (left or 0) + (width or self.width) - 1 do
      local color = self:get(x, y)
      out[#out + 1] = (">I4"):pack(color and (color & 0xffffff) << 8 | 255 - (color >> 24) or 0)
    end
  end
  return table.concat(out)
end

return Picture
