-- A steady fountain of particles that fall, shrink and fade.
local bench = require "bench"

local count = bench.size(100000)
local fountain = love.graphics.newParticleSystem(bench.disc(), count)
fountain:setPosition(bench.WIDTH / 2, bench.HEIGHT / 2 - 50)
fountain:setEmissionRate(count / 2)
fountain:setParticleLifetime(1.5, 2.5)
fountain:setSpeed(20, 100)
fountain:setSpread(math.pi * 2)
fountain:setLinearAcceleration(0, 30)
fountain:setColors({ 1, 1, 1, 1 }, { 1, 0.5, 0, 0 })
fountain:setSizes(1, 0.5)

local function update(dt) fountain:update(dt) end
for _ = 1, 3 / bench.DT do update(bench.DT) end

return {
  n = count,
  update = update,
  draw = function() love.graphics.draw(fountain) end,
  extra = function() return ("live=%d"):format(fountain:getCount()) end,
}
