-- Six-sided polygons, each turning inside a push and a pop.
local bench = require "bench"

local count = bench.size(1500)
local OUTLINE = { -7, -3, -2, -8, 5, -6, 8, 1, 3, 7, -5, 6 }
local graphics, rocks, time = love.graphics, bench.scatter(count), 0

local function draw()
  time = time + bench.DT
  for _, rock in ipairs(rocks) do
    graphics.push()
    graphics.translate(rock.x, rock.y)
    graphics.rotate(time * rock.shade)
    graphics.polygon("fill", OUTLINE)
    graphics.pop()
  end
end

return { n = count, draw = draw }
