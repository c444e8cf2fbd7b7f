-- A pyramid of one-metre boxes that may not sleep. Nothing is drawn. The arguments are the count
-- of boxes at its base and of threads.
local bench = require("bench")
local physics = ghost.physics

local M, FRAMES = 64, 600 -- M is a metre, in pixels.
local BASE = bench.size(60)
local top ---@type ghost.Body

local function init()
  physics.set_threads(tonumber(ghost.app.args[2]) or 1)
  physics.set_gravity(0, 10 * M)
  physics.body { type = "static", y = M, box = { 4 * BASE * M, 2 * M }, friction = 0.6 }
  for row = 0, BASE - 1 do
    for column = 0, BASE - row - 1 do
      local x, y = (column + row / 2 - BASE / 2) * M, -(row + 0.5) * M
      top = physics.body { x = x, y = y, box = { M, M }, friction = 0.6, sleep = false }
    end
  end
end

-- The top box starts at (-0.5, BASE - 0.5): where it ends says whether the stack stood.
---@return string
local function outcome()
  local form = "top_x=%.2f top_y=%.2f checksum=%x"
  return form:format(top.x / M, -top.y / M, ghost.debug.checksum())
end

return bench.run {
  name = "physics_pyramid", n = BASE, frames = FRAMES, warm_up = 0, init = init, extra = outcome,
}
