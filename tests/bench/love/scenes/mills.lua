-- Windmills of three sprites each, placed by nested transforms.
local bench = require "bench"

local count = bench.size(2000)
local graphics, image, mills, turn = love.graphics, bench.disc(), bench.scatter(count), 0

local function update(dt) turn = turn + dt end

local function draw()
  for _, mill in ipairs(mills) do
    graphics.push()
    graphics.translate(mill.x, mill.y)
    graphics.rotate(turn * mill.shade)
    for _ = 1, 3 do
      graphics.rotate(2.1)
      graphics.draw(image, 4, -4)
    end
    graphics.pop()
  end
end

return { n = count, update = update, draw = draw }
