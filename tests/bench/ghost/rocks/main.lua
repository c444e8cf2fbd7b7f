-- Six-sided polygons, each turning inside a push and a pop.
local bench = require "bench"

local count = bench.size(1500)
local OUTLINE = { -7, -3, -2, -8, 5, -6, 8, 1, 3, 7, -5, 6 }
local render, rocks = ghost.render, bench.scatter(count)

local function draw()
  for _, rock in ipairs(rocks) do
    render.push()
    render.translate(rock.x, rock.y)
    render.rotate(ghost.app.time * rock.shade)
    render.polygon(OUTLINE)
    render.pop()
  end
end

return bench.run { name = "rocks", n = count, draw = draw }
