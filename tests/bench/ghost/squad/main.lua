-- Soldiers of 24 kinds, each a sprite with a shadow, a bar and a number.
local bench = require "bench"

local count = bench.size(800)
local render, soldiers, kinds = ghost.render, bench.scatter(count), {}
for i = 1, 24 do kinds[i] = bench.disc() end

local function draw()
  local sway = ghost.app.tick % 5
  for i, one in ipairs(soldiers) do
    local x = one.x + sway
    render.color(0, 0, 0, 0.4)
    render.rect(x, one.y + 8, 8, 2)
    render.color(1, 1, 1)
    render.sprite(kinds[i % 24 + 1], x, one.y)
    render.color(1 - one.shade, one.shade, 0)
    render.rect(x, one.y - 3, 1 + one.shade * 7, 2)
    render.text("12", x + 9, one.y)
  end
end

return bench.run { name = "squad", n = count, draw = draw }
