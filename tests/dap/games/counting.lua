local maths = require "lib.maths"

local game = {}
local total = 0
local ball
local odd = setmetatable({ 10, text = "é\xff\0\n", ["a b"] = true }, {
  __index = function() error("a look ran __index") end,
  __tostring = function() error("a look ran __tostring") end,
})

function game.init()
  ball = ghost.physics.body { x = 30, y = 40, circle = 5 }
  _G.LONG = {}
  for i = 1, 500 do _G.LONG[i] = i end
  print("begun")
end

function game.update(dt)
  -- Adds twice the tick.
  local tick = ghost.app.tick
  local twice = maths.double(tick)
  total = total + twice
  ghost.debug.watch(total, dt, ghost.debug.clock() > 0, tostring({}), math.random())
end

function game.draw()
  ghost.render.circle(ball.x, ball.y, #odd)
end

function game.quit()
  print(total, {}, math.random(), ghost.debug.checksum())
end

return game
