-- Moons that move by vector arithmetic.
local bench = require "bench"

local count = bench.size(2000)
local Vector = {}
Vector.__index = Vector
local function vec2(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vec2(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vec2(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, b) return vec2(a.x * b, a.y * b) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local sun, moons = vec2(400, 300), {}
for i, one in ipairs(bench.scatter(count)) do moons[i] = { at = vec2(one.x, one.y), speed = vec2(one.vx, one.vy) } end

local function update(dt)
  for _, moon in ipairs(moons) do
    local way = sun - moon.at
    moon.speed = moon.speed + way * (90 * dt / (way:length() + 1))
    moon.at = moon.at + moon.speed * dt
  end
end

local function extra() return ("x=%.1f"):format(moons[1].at.x) end

return { n = count, update = update, extra = extra }
