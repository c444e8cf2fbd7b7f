-- The smallest useful game: steer a bouncing ball. Edit a number and save while it runs.
local input, physics, render = ghost.input, ghost.physics, ghost.render

local game = {} ---@type ghost.Game
local PUSH = 900 -- Pixels a second, each second.
local JUMP = 600 -- Pixels a second.
local bounces = 0
local ball ---@type ghost.Body

function game.init()
  physics.set_gravity(0, 980)
  physics.body { type = "static", x = 400, y = 580, box = { 800, 40 } }
  physics.body { type = "static", x = -20, y = 0, box = { 40, 1200 } }
  physics.body { type = "static", x = 820, y = 0, box = { 40, 1200 } }
  ball = physics.body { x = 400, y = 100, circle = 16, bounce = 0.6 }
  ghost.events.on("contact_begin", function() bounces = bounces + 1 end)
end

---@param dt number Seconds in this tick.
function game.update(dt)
  local vy = input.pressed("primary") and -JUMP or ball.vy
  physics.set_velocity(ball, ball.vx + PUSH * input.axis("left", "right") * dt, vy)
end

function game.draw()
  render.clear(0.1, 0.1, 0.15)
  render.color(0.25, 0.27, 0.35)
  render.rect(0, 560, 800, 40)
  render.color(1, 0.5, 0.2)
  render.circle(ball.x, ball.y, 16)
  render.color(1, 1, 1)
  render.text("Arrows steer, space jumps. Bounces: " .. bounces, 8, 8)
end

return game
