-- Each frame loads another square map of two layers, which `prepare` has written. LÖVE reads it as
-- Tiled exports it for Lua.
local bench = require "bench"

local count = bench.size(256)
local last = 0
ghost.pak.mount("levels.zip", { at = "levels" })

local function update()
  local map = ghost.assets.map(("levels/%d.tmx"):format(ghost.app.tick))
  last = ghost.assets.tile(map, 2, count - 1, count - 1)
end

local function extra() return "last=" .. last end

return bench.run { name = "levels", n = count, frames = 8, warm_up = 2, update = update, extra = extra }
