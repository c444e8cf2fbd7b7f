-- Bouncing sprites in tables, drawn through a SpriteBatch that is filled each frame.
local bench = require "bench"

local count = bench.size(100000)
local batch = love.graphics.newSpriteBatch(bench.disc(), count, "stream")
local sprites, move, outcome = bench.bouncers(count)

local function draw()
  batch:clear()
  local put = batch.add
  for i = 1, count do
    local sprite = sprites[i]
    put(batch, sprite.x, sprite.y)
  end
  love.graphics.draw(batch)
end

return { n = count, update = move, draw = draw, extra = outcome }
