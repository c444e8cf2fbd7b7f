-- Plain Lua and no engine: each thing keeps away from every other.
local bench = require "bench"

local count = bench.size(150)
local things = bench.scatter(count)

local function update(dt)
  for _, a in ipairs(things) do
    for _, b in ipairs(things) do
      local dx, dy = a.x - b.x, a.y - b.y
      if dx * dx + dy * dy < 900 then a.x, a.y = a.x + dx * dt, a.y + dy * dt end
    end
  end
end

return { n = count, update = update }
