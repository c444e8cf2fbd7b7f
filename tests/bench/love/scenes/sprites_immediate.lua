-- Bouncing sprites in tables, drawn with one call each.
local bench = require "bench"

local count, image = bench.size(20000), bench.disc()
local sprites, move, outcome = bench.bouncers(count)

local function draw()
  local put = love.graphics.draw
  for i = 1, count do
    local sprite = sprites[i]
    put(image, sprite.x, sprite.y)
  end
end

return { n = count, update = move, draw = draw, extra = outcome }
