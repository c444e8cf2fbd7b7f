-- The work of the garbage scene, in both engines: many tables that stay, some that last one frame,
-- and a few old ones replaced.
local bench = require "bench"

local SHORT_LIVED, REPLACED = 5000, 100
local count = bench.size(200000)
local live, recent = {}, {} -- luacheck: ignore 241/recent

for i = 1, count do live[i] = { x = i, y = 0, hp = 100 } end

local function update()
  for i = 1, SHORT_LIVED do recent[i] = { x = i, y = i } end
  for _ = 1, REPLACED do
    local i = math.floor(bench.random() * count) + 1
    live[i] = { x = i, y = live[i].y + 1, hp = 100 }
  end
end

local function extra()
  local total = 0
  for i = 1, count do total = total + live[i].y end
  return ("replaced=%d heap_mib=%.0f"):format(total, collectgarbage("count") / 1024)
end

return { name = "garbage", n = count, frames = 900, update = update, extra = extra }
