-- Cards that glide to and fro, each on a tween of its own.
local bench = require "bench"

local count = bench.size(2000)
for _, card in ipairs(bench.scatter(count)) do
  ghost.tween.to(card, 0.3 + card.shade, { x = 400, y = 300 },
    { ease = "sine_in_out", yoyo = true, loops = math.huge })
end

return bench.run { name = "cards", n = count }
