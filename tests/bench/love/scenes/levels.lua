-- Each frame loads another square map of two layers, which `prepare` has written. LÖVE reads it as
-- Tiled exports it for Lua.
local bench = require "bench"

local count = bench.size(256)
local files, tick, last = love.filesystem, 0, 0
local prepared = assert(io.open(bench.args[3] .. "/levels.zip", "rb"))
assert(files.write("levels.zip", prepared:read("*a")) and files.mount("levels.zip", "levels"))
prepared:close()

local function update()
  tick = tick + 1
  last = files.load(("levels/%d.lua"):format(tick))().layers[2].data[count * count]
end

local function extra() return "last=" .. last end

return { n = count, frames = 8, warm_up = 2, update = update, extra = extra }
