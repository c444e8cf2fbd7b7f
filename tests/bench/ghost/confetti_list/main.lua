-- The rectangles of `confetti`, from one flat list.
local bench = require "bench"

local count = bench.size(8000)
local numbers = {}
for _, bit in ipairs(bench.scatter(count)) do
  table.move({ bit.x, bit.y, 3, 5, bit.shade, 1 - bit.shade }, 1, 6, #numbers + 1, numbers)
end

local function draw()
  ghost.render.translate(0, ghost.app.tick % 9)
  ghost.render.rects(numbers, "x y width height r g")
end

return bench.run { name = "confetti_list", n = count, draw = draw }
