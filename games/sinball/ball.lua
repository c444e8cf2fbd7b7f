-- How the ball moves. Try changing these numbers while you play.
local input, physics = ghost.input, ghost.physics

local ball = {
  RADIUS = 14,
  GRAVITY = 1400, -- Pixels a second, each second.
}

local PUSH = 1100 -- The same, from left and right.
local ROLL_SPEED = 320 -- Pixels a second. Only throws and boosts go faster.
local DRAG = 3 -- How quickly it stops on a floor when left alone.
local BOOST_SPEED = 580
local RECHARGE = 2.5 -- Seconds. Longer than a boost stays in the air, so boosts cannot climb.

-- Diving and then floating multiplies a bounce's height by BOUNCE² × DIVE / FLOAT. Keep that
-- under 1, or the ball can pump itself up without end.
local BOUNCE = 0.5
local FLOAT = 0.65 -- Gravity's share while up is held.
local DIVE = 1.6 -- And while down is held.
local GLIDE_SPEED = 380 -- Holding up slows a fall to this.

---@class sinball.Ball
---@field body ghost.Body
---@field charge number 0 to 1. At 1 it can boost.
---@field grounded boolean
---@field roll number Radians. Only for show: the body itself does not turn.
---@field look_x number Where its eyes point, -1 to 1.
---@field look_y number
---@field squash number 1 just after a knock, fading to 0.
---@field squash_angle number
---@field size number 1, but for when it is being swallowed or born.

---@param x number
---@param y number
---@return sinball.Ball
function ball.new(x, y)
  local body = physics.body {
    x = x, y = y, circle = ball.RADIUS, bounce = BOUNCE, friction = 0,
    fixed_rotation = true, sleep = false, max_speed = 1000,
  }
  return {
    body = body, charge = 1, grounded = false,
    roll = 0, look_x = 0, look_y = 0, squash = 0, squash_angle = 0, size = 0,
  }
end

---@param self sinball.Ball
---@param angle number The direction of the blow.
---@param amount number 0 to 1.
function ball.squash(self, angle, amount) self.squash, self.squash_angle = amount, angle end

---Replaces the ball's velocity. A throw never adds to it, so no two throws can build up speed.
---@param self sinball.Ball
---@param dx number
---@param dy number A direction, of any length but 0.
---@param speed number
function ball.throw(self, dx, dy, speed)
  local length = math.sqrt(dx * dx + dy * dy)
  physics.set_velocity(self.body, dx / length * speed, dy / length * speed)
  ball.squash(self, math.atan(dy, dx) + math.pi / 2, 1)
end

---Applies the held directions.
---@param self sinball.Ball
---@param dt number
function ball.steer(self, dt)
  local x, y = input.axis("left", "right"), input.axis("up", "down")
  local vx, vy = self.body.vx, self.body.vy
  if x * vx < ROLL_SPEED * x * x then vx = vx + PUSH * x * dt end
  if x == 0 and self.grounded and math.abs(vx) < ROLL_SPEED * 1.2 then
    vx = vx * math.exp(-DRAG * dt)
  end
  vy = vy + ball.GRAVITY * (y < 0 and (1 - FLOAT) or (DIVE - 1)) * y * dt
  if y < 0 and vy > GLIDE_SPEED then vy = vy + ball.GRAVITY * y * dt end
  physics.set_velocity(self.body, vx, vy)
  self.look_x = self.look_x + (x - self.look_x) * 12 * dt
  self.look_y = self.look_y + (y - self.look_y) * 12 * dt
end

---Fires the ball in the held direction, or upwards if none is held.
---@param self sinball.Ball
---@return boolean fired False while it is recharging.
function ball.boost(self)
  if self.charge < 1 then return false end
  local x, y = input.vector("left", "right", "up", "down")
  ball.throw(self, x, x == 0 and y == 0 and -1 or y, BOOST_SPEED)
  self.charge = 0
  return true
end

---@param self sinball.Ball
---@param dt number
---@return boolean recharged Whether the boost came back in this tick.
function ball.update(self, dt)
  local body, was_empty = self.body, self.charge < 1
  self.grounded = physics.raycast(body.x, body.y, body.x, body.y + ball.RADIUS + 2) ~= nil
  self.roll = self.roll + body.vx / ball.RADIUS * dt
  self.squash = math.max(0, self.squash - 6 * dt)
  self.charge = math.min(1, self.charge + dt / RECHARGE)
  return was_empty and self.charge == 1
end

return ball
