-- Small coloured rectangles, a call each.
local bench = require "bench"

local count = bench.size(8000)
local render, bits = ghost.render, bench.scatter(count)

local function draw()
  local fall = ghost.app.tick % 9
  for _, bit in ipairs(bits) do
    render.color(bit.shade, 1 - bit.shade, 1)
    render.rect(bit.x, bit.y + fall, 3, 5)
  end
end

return bench.run { name = "confetti", n = count, draw = draw }
