-- Circles and boxes half a metre across fall into a bin 50 metres wide, and may sleep.
local bench = require "bench"
local physics = love.physics

local count = bench.size(4000)
local bins = math.ceil(count / 4000)
local columns, wall = 80 * bins, 24 * bins + 2
local world, add = bench.physics(2 * wall + 2, true)
for x = -wall, wall, 2 * wall do add("static", x, 50, physics.newRectangleShape(2, 100)) end

local shapes = { [0] = physics.newCircleShape(0.25), physics.newRectangleShape(0.5, 0.5) }
local pile = {}
for i = 1, count do
  local row, column = math.floor((i - 1) / columns), (i - 1) % columns
  local nudge = (bench.random() - 0.5) * 0.08
  local x = (column - (columns - 1) / 2) * 0.6 + nudge
  pile[i] = add("dynamic", x, row * 0.6 + 1, shapes[(row + column) % 2])
end

local function extra()
  local total = 0
  for _, body in ipairs(pile) do total = total + body:getY() end
  return ("mean_y=%.2f"):format(total / count)
end

return {
  n = count, frames = 600, warm_up = 0, extra = extra,
  update = function(dt) world:update(dt, 8, 3) end,
}
