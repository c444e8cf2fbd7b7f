-- Moons that move by vector arithmetic.
local bench = require "bench"

local count = bench.size(2000)
local vec2 = ghost.vec2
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

return bench.run { name = "orbits", n = count, update = update, extra = extra }
