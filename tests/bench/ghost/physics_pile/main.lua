-- Circles and boxes, half a metre across, fall into a bin 50 metres wide. Sleeping is allowed and
-- nothing is drawn. Arguments: the count of bodies, --threads=N, and --cpu for processor time.
local physics = ghost.physics
local M, TICKS = 64, 600 -- Pixels in a metre.

local args = table.concat(ghost.app.args, " ")
local count = tonumber(ghost.app.args[1]) or 4000
local clock = args:find("--cpu", 1, true) and "cpu" or "wall"
local game, bodies, started = {}, {}, nil

function game.init()
  physics.set_threads(tonumber(args:match("%-%-threads=(%d+)")) or 1)
  physics.set_gravity(0, 10 * M)
  physics.body {
    type = "static",
    friction = 0.6,
    shapes = {
      { box = { 54 * M, 2 * M }, offset = { 0, M } },
      { box = { 2 * M, 100 * M }, offset = { -26 * M, -50 * M } },
      { box = { 2 * M, 100 * M }, offset = { 26 * M, -50 * M } },
    },
  }
  local seed = 1 -- Park-Miller, as in the LÖVE scene.
  for i = 0, count - 1 do
    seed = seed * 16807 % 2147483647
    local column, row = i % 80, i // 80
    local round = (column + row) % 2 == 0
    bodies[i + 1] = physics.body {
      x = ((column - 39.5) * 0.6 + (seed / 2147483647 - 0.5) * 0.08) * M,
      y = -(1 + row * 0.6) * M,
      circle = round and M / 4 or nil,
      box = not round and { M / 2, M / 2 } or nil,
      friction = 0.6,
    }
  end
end

function game.update()
  started = started or ghost.debug.clock(clock)
  if ghost.app.tick <= TICKS then return end
  local mean_ms = (ghost.debug.clock(clock) - started) / TICKS * 1000
  local awake, height = 0, 0
  for _, body in ipairs(bodies) do
    awake, height = awake + (body.awake and 1 or 0), height - body.y / M
  end
  local line = "physics_pile n=%d mean_ms=%.4f awake=%d mean_y=%.2f checksum=%s"
  print(line:format(count, mean_ms, awake, height / count, ghost.debug.checksum()))
  ghost.app.quit(0)
end

return game
