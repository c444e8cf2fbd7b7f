-- Comments that start with three dashes are this module's description: see api/model.lua.

---Vectors of two numbers, with operators. Nothing changes a vector: each result is a new table.
local vec2 = {}

local atan, cos, sin, sqrt = math.atan, math.cos, math.sin, math.sqrt
local type, getmetatable, setmetatable = type, getmetatable, setmetatable

---A point or a direction. `*` and `/` take a number, or a vector part by part; `==` compares
---parts. The other vector may be anything with `x` and `y`, such as a body.
---@class (private) Vec2
---@field x number # Rightwards.
---@field y number # Downwards.
---@operator add(Vec2): Vec2
---@operator sub(Vec2): Vec2
---@operator mul(number|Vec2): Vec2
---@operator div(number|Vec2): Vec2
---@operator unm: Vec2
local Vec2 = { __name = "ghost.Vec2" }
Vec2.__index = Vec2

-- The host makes vectors, and adds the operators `+`, `-`, `*` and `/`.
---@type fun(x: number, y: number): Vec2
local new = (...)(Vec2)

function Vec2.__unm(a) return new(-a.x, -a.y) end
function Vec2.__tostring(a) return ("(%g, %g)"):format(a.x, a.y) end

function Vec2.__eq(a, b)
  return getmetatable(a) == getmetatable(b) and a.x == b.x and a.y == b.y
end

---Both parts, for a function that takes plain numbers.
---@return number x
---@return number y
function Vec2:unpack() return self.x, self.y end

---How long it is.
---@return number length
function Vec2:length() return sqrt(self.x * self.x + self.y * self.y) end

---How far it is from another point.
---@param other { x: number, y: number }
---@return number distance
function Vec2:distance(other) return sqrt((other.x - self.x) ^ 2 + (other.y - self.y) ^ 2) end

---Its direction in radians, clockwise from the right, from -π to π.
---@return number angle
function Vec2:angle() return atan(self.y, self.x) end

---The dot product.
---@param other { x: number, y: number }
---@return number product
function Vec2:dot(other) return self.x * other.x + self.y * other.y end

---The cross product, which is positive if `other` lies clockwise of it.
---@param other { x: number, y: number }
---@return number product
function Vec2:cross(other) return self.x * other.y - self.y * other.x end

---The same direction with a length of 1. Zero stays zero.
---@return Vec2 vector
function Vec2:normalized()
  local x, y = self.x, self.y
  local length = sqrt(x * x + y * y)
  return length > 0 and new(x / length, y / length) or new(0, 0)
end

---The same direction, no longer than `most`.
---@param most number
---@return Vec2 vector
function Vec2:limited(most)
  local x, y = self.x, self.y
  local length = sqrt(x * x + y * y)
  if length > most then x, y = x * (most / length), y * (most / length) end
  return (new(x, y))
end

---Turned clockwise.
---@param angle number
---@return Vec2 vector
function Vec2:rotated(angle)
  local c, s = cos(angle), sin(angle)
  return new(self.x * c - self.y * s, self.x * s + self.y * c)
end

---Turned clockwise by exactly a quarter turn.
---@return Vec2 vector
function Vec2:perpendicular() return new(-self.y, self.x) end

---Bounced off a surface whose normal has a length of 1.
---@param normal { x: number, y: number }
---@return Vec2 vector
function Vec2:reflected(normal)
  local twice = 2 * self:dot(normal)
  return new(self.x - twice * normal.x, self.y - twice * normal.y)
end

---The point that lies `part` of the way to another.
---@param other { x: number, y: number }
---@param part number
---@return Vec2 vector
function Vec2:lerp(other, part)
  return new(self.x + (other.x - self.x) * part, self.y + (other.y - self.y) * part)
end

---Makes a vector, by default zero.
---@param x? number
---@param y? number
---@return Vec2 vector
local function call(_, x, y)
  if x == nil and y == nil then return new(0, 0) end
  if type(x) ~= "number" or type(y) ~= "number" then
    error(("ghost.vec2: x and y must be numbers, got %s and %s"):format(type(x), type(y)), 2)
  end
  return new(x, y)
end

---Makes a vector from anything with `x` and `y`: a body, an entity, or another vector.
---@param point { x: number, y: number }
---@return Vec2 vector
function vec2.from(point) return new(point.x, point.y) end

---Makes a vector from a direction, clockwise from the right, and a length (1).
---@param angle number
---@param length? number
---@return Vec2 vector
function vec2.from_angle(angle, length)
  return new(cos(angle) * (length or 1), sin(angle) * (length or 1))
end

---Whether a value is a vector.
---@param value any
---@return boolean is
function vec2.is(value) return getmetatable(value) == Vec2 end

return setmetatable(vec2, { __call = call })
