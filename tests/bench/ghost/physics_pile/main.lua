-- Circles and boxes, half a metre across, fall into a bin 50 metres wide. Sleeping is allowed and
-- nothing is drawn. The arguments are the count of bodies and of threads. For more than 4,000 the bin
-- is wider, so that the pile is as deep.
local bench = require("bench")
local physics = ghost.physics

local M, FRAMES = 64, 600 -- M is a metre, in pixels.
local COUNT = bench.size(4000)
local BINS = math.ceil(COUNT / 4000)
local COLUMNS, WALL = 80 * BINS, 24 * BINS + 2
local bodies = {}

local function init()
  physics.set_threads(tonumber(ghost.app.args[2]) or 1)
  physics.set_gravity(0, 10 * M)
  physics.body {
    type = "static",
    friction = 0.6,
    shapes = {
      { box = { (2 * WALL + 2) * M, 2 * M }, offset = { 0, M } },
      { box = { 2 * M, 100 * M }, offset = { -WALL * M, -50 * M } },
      { box = { 2 * M, 100 * M }, offset = { WALL * M, -50 * M } },
    },
  }
  for i = 0, COUNT - 1 do
    local column, row = i % COLUMNS, i // COLUMNS
    local round = (column + row) % 2 == 0
    bodies[i + 1] = physics.body {
      x = ((column - (COLUMNS - 1) / 2) * 0.6 + (bench.random() - 0.5) * 0.08) * M,
      y = -(1 + row * 0.6) * M,
      circle = round and M / 4 or nil,
      box = not round and { M / 2, M / 2 } or nil,
      friction = 0.6,
    }
  end
end

---@return string
local function outcome()
  local awake, height = 0, 0
  for _, body in ipairs(bodies) do
    awake, height = awake + (body.awake and 1 or 0), height - body.y / M
  end
  local form = "awake=%d mean_y=%.2f checksum=%x"
  return form:format(awake, height / COUNT, ghost.debug.checksum())
end

return bench.run {
  name = "physics_pile", n = COUNT, frames = FRAMES, warm_up = 0, init = init, extra = outcome,
}
