-- A steady fountain of 8 x 8 particles that fall, shrink and fade.
local bench = require "bench"

local count = bench.size(100000)

local function init()
  ghost.particles.emitter {
    x = bench.WIDTH / 2, y = bench.HEIGHT / 2 - 50, image = bench.disc(),
    rate = count / 2, max = count, warm_up = 3,
    lifetime = { 1.5, 2.5 }, speed = { 20, 100 }, gravity = { 0, 30 },
    sizes = { 1, 0.5 }, colors = { { 1, 1, 1, 1 }, { 1, 0.5, 0, 0 } },
  }
end

return bench.run {
  name = "particles", n = count, init = init, draw = ghost.render.particles,
  extra = function() return "live=" .. ghost.particles.count end,
}
