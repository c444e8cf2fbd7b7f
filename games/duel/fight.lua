-- The rules. The last fighter on the platform wins the round.
local input, physics = ghost.input, ghost.physics
local effects = require "effects"

---@class Fighter
---@field player integer
---@field name string
---@field body ghost.Body
---@field wins integer
---@field aim number The angle in which it dashes.
---@field recharge number Seconds until it can dash.
---@field fallen? number Seconds since it left the platform.

---@class Crate
---@field body ghost.Body
---@field fallen? number

local fight = {
  X = 480, Y = 345, RADIUS = 270, FIGHTER = 22, CRATE = 30, BUMPER = 26, RECHARGE = 1.1,
  WINS = math.tointeger(ghost.app.args[1] or 3) or 3,
  phase = "title", ---@type "title"|"ready"|"fight"|"scored"|"won"|"over"
  clock = 0, -- Seconds in this phase.
  radius = 270, ---@type number
  fighters = {}, ---@type Fighter[]
  crates = {}, ---@type Crate[]
  winner = nil, ---@type Fighter?
}

local THRUST, DASH = 820, 560
local CALM, SHRINK = 6, 13 -- Seconds before the platform shrinks, and pixels a second.
local LASTS = { ready = 1.2, scored = 1.3, won = 2.5 }

---@param phase "ready"|"fight"|"scored"|"won"|"over"
local function enter(phase) fight.phase, fight.clock = phase, 0 end

---@param thing Fighter|Crate
---@param angle number
---@param distance number
local function place(thing, angle, distance)
  local body = thing.body
  physics.configure(body, { enabled = true })
  local x, y = math.cos(angle) * distance, math.sin(angle) * distance
  physics.set_position(body, fight.X + x, fight.Y + y)
  physics.set_velocity(body, 0, 0)
  thing.fallen = nil
end

local function scatter_crates()
  local turn = math.random() * math.pi
  for i, crate in ipairs(fight.crates) do
    place(crate, turn + i * 2 * math.pi / #fight.crates, 100)
  end
end

local function begin_round()
  fight.radius = fight.RADIUS
  scatter_crates()
  for i, fighter in ipairs(fight.fighters) do
    local angle = math.pi + (i - 1) * 2 * math.pi / #fight.fighters
    place(fighter, angle, 175 + math.random() * 10)
    fighter.aim, fighter.recharge = angle + math.pi, 0
  end
  effects.ready()
  enter("ready")
end

function fight.build()
  physics.body { type = "static", x = fight.X, y = fight.Y, circle = fight.BUMPER, bounce = 1.3 }
  for i = 1, 5 do
    local size = { fight.CRATE, fight.CRATE }
    local body = physics.body { box = size, damping = 1.4, angular_damping = 2, bounce = 0.4 }
    fight.crates[i] = { body = body }
  end
  scatter_crates()
  ghost.events.on("contact_hit", function(_, _, x, y, _, _, speed) effects.hit(x, y, speed) end)
end

---@param players integer
function fight.start(players)
  for player = 1, players do
    fight.fighters[player] = {
      player = player, name = ghost.net.name(player) or ("Player " .. player),
      wins = 0, aim = 0, recharge = 0,
      body = physics.body {
        circle = fight.FIGHTER, damping = 1.9, bounce = 0.9, fixed_rotation = true, bullet = true,
      },
    }
  end
  begin_round()
end

---@param fighter Fighter
---@param dt number
local function steer(fighter, dt)
  local body = fighter.body
  local x, y = input.vector("left", "right", "up", "down", fighter.player)
  physics.force(body, x * THRUST * body.mass, y * THRUST * body.mass)
  if x ~= 0 or y ~= 0 then fighter.aim = math.atan(y, x) end
  fighter.recharge = math.max(0, fighter.recharge - dt)
  if fighter.recharge > 0 or not input.pressed("primary", fighter.player) then return end
  fighter.recharge = fight.RECHARGE
  local push = DASH * body.mass
  physics.impulse(body, math.cos(fighter.aim) * push, math.sin(fighter.aim) * push)
  effects.dash(fighter)
end

---@param thing Fighter|Crate
---@param dt number
---@return boolean fell In this tick.
local function drop(thing, dt)
  local body = thing.body
  if thing.fallen then
    thing.fallen = thing.fallen + dt
  elseif (body.x - fight.X) ^ 2 + (body.y - fight.Y) ^ 2 > fight.radius ^ 2 then
    thing.fallen = 0
    physics.configure(body, { enabled = false })
  end
  return thing.fallen == 0
end

---@param last? Fighter
local function score(last)
  fight.winner = last
  if last then last.wins = last.wins + 1 end
  if not last or last.wins < fight.WINS then return enter("scored") end
  enter("won")
  effects.cheer(last)
  print(("%s wins at tick %d"):format(last.name, ghost.app.tick))
end

---@param dt number
function fight.update(dt)
  fight.clock = fight.clock + dt
  local standing, last = 0, nil
  for _, crate in ipairs(fight.crates) do drop(crate, dt) end
  for _, fighter in ipairs(fight.fighters) do
    if drop(fighter, dt) then effects.fall(fighter) end
    if not fighter.fallen then
      standing, last = standing + 1, fighter
      if fight.phase == "fight" then steer(fighter, dt) end
      effects.trail(fighter)
    end
  end
  if fight.phase == "fight" then
    if fight.clock > CALM then fight.radius = math.max(0, fight.radius - SHRINK * dt) end
    if standing <= 1 then score(last) end
  elseif fight.clock >= (LASTS[fight.phase] or math.huge) then
    if fight.phase == "scored" then return begin_round() end
    if fight.phase == "ready" then effects.go() end
    enter(fight.phase == "ready" and "fight" or "over")
  end
end

return fight
