-- Windmills of three sprites each, placed by nested transforms.
local bench = require "bench"

local count = bench.size(2000)
local render, image, mills, turn = ghost.render, bench.disc(), bench.scatter(count), 0

local function update(dt) turn = turn + dt end

local function draw()
  for _, mill in ipairs(mills) do
    render.push()
    render.translate(mill.x, mill.y)
    render.rotate(turn * mill.shade)
    for _ = 1, 3 do
      render.rotate(2.1)
      render.sprite(image, 4, -4)
    end
    render.pop()
  end
end

return bench.run { name = "mills", n = count, update = update, draw = draw }
