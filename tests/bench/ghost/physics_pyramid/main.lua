-- A pyramid of one-metre boxes that may not sleep. Nothing is drawn. Arguments: the count of boxes
-- at its base, --threads=N, and --cpu for processor time.
local physics = ghost.physics
local M, TICKS = 64, 600 -- Pixels in a metre.

local args = table.concat(ghost.app.args, " ")
local base = tonumber(ghost.app.args[1]) or 60
local clock = args:find("--cpu", 1, true) and "cpu" or "wall"
local game, top, started = {}, nil, nil

function game.init()
  physics.set_threads(tonumber(args:match("%-%-threads=(%d+)")) or 1)
  physics.set_gravity(0, 10 * M)
  physics.body { type = "static", y = M, box = { 4 * base * M, 2 * M }, friction = 0.6 }
  for row = 0, base - 1 do
    for column = 0, base - row - 1 do
      local x, y = (column + row / 2 - base / 2) * M, -(row + 0.5) * M
      top = physics.body { x = x, y = y, box = { M, M }, friction = 0.6, sleep = false }
    end
  end
end

function game.update()
  started = started or ghost.debug.clock(clock)
  if ghost.app.tick <= TICKS then return end
  local mean_ms = (ghost.debug.clock(clock) - started) / TICKS * 1000
  -- The top box starts at (-0.5, base - 0.5): where it ends says whether the stack stood.
  local line = "physics_pyramid n=%d mean_ms=%.4f top_x=%.2f top_y=%.2f checksum=%s"
  print(line:format(base, mean_ms, top.x / M, -top.y / M, ghost.debug.checksum()))
  ghost.app.quit(0)
end

return game
