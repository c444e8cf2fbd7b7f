-- Draws the ball: a small imp whose shader shows the boost's charge.
local RADIUS = require("ball").RADIUS
local content = require "content"
local ui = require "ui"

local render = ghost.render

local view = {}

local SQUASH = 0.3 -- How far the hardest knock flattens it.
local HORN = { 4, -12, 12, -7, 14, -13, 12, -20, 9, -14 }

---@param ball sinball.Ball
---@param side integer -1 or 1.
local function draw_eye(ball, side)
  local x, y = side * 4.6 + ball.look_x * 4, -1.5 + ball.look_y * 4
  local open = (ui.clock() % 3.7 < 0.12 or ball.squash > 0.7) and 0.25 or 1
  ui.color(ui.INK)
  render.ellipse(x, y, 2.3, 3.8 * open)
  render.color(1, 1, 1, open)
  render.circle(x - 0.6, y - 1.5 * open, 0.9)
end

---@param ball sinball.Ball
function view.draw(ball)
  if ball.size <= 0 then return end
  local shader = content.shaders.ball
  render.push()
  render.translate(ball.body.x, ball.body.y)
  render.scale(ui.ease(ball.size))

  render.blend("add")
  render.color(1, 0.55, 0.15, ball.charge < 1 and 0.3 * ball.charge or 0.75)
  render.sprite(content.textures.glow, 0, 0, 0, 1.7, 1.7, 32, 32)
  render.blend()

  render.rotate(ball.squash_angle)
  render.scale(1 - SQUASH * ball.squash, 1 + SQUASH * ball.squash)
  render.rotate(-ball.squash_angle)

  render.color(1, 0.25, 0.2)
  for _ = 1, 2 do
    render.polygon(HORN)
    render.scale(-1, 1)
  end
  ui.color(ui.INK)
  render.circle(0, 0, RADIUS + 1.2)
  render.send(shader, "charge", ball.charge)
  render.send(shader, "roll", ball.roll % (2 * math.pi))
  render.send(shader, "time", ui.clock())
  render.shader(shader)
  render.color(1, 1, 1)
  render.circle(0, 0, RADIUS)
  render.shader()
  draw_eye(ball, -1)
  draw_eye(ball, 1)
  render.pop()
end

return view
