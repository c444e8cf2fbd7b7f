-- The picture. Only here does the game know which player sits at this machine.
local net, render = ghost.net, ghost.render
local fight = require "fight"

local view = { COLORS = require("effects").COLORS }

local WIDTH, HEIGHT, X, Y = 960, 640, fight.X, fight.Y
local FALL = 0.6 -- Seconds until what has fallen is out of sight.
local TITLE, BANNER = ghost.assets.font("sans", 110), ghost.assets.font("sans", 54)
local NAME, SMALL = ghost.assets.font("sans", 18), ghost.assets.font("sans", 14)
local EDGE, DANGER, WHITE = { 0.45, 0.5, 1 }, { 1, 0.35, 0.3 }, { 1, 1, 1 }

---@param color number[]
---@param alpha? number
---@param shade? number
local function tint(color, alpha, shade)
  shade = shade or 1
  render.color(color[1] * shade, color[2] * shade, color[3] * shade, alpha or 1)
end

---@param x number
---@param y number
---@param radius number
---@param color number[]
---@param reach number
local function glow(x, y, radius, color, reach)
  for i = 1, 8 do
    tint(color, 0.035)
    render.circle(x, y, radius + reach * (i / 8) ^ 2)
  end
end

local function draw_stars()
  for i = 1, 90 do
    render.color(0.7, 0.75, 1, 0.3 + 0.25 * math.sin(ghost.app.time * (1 + i % 3) + i))
    local x, y = (i * i * 73 + i * 211) % WIDTH, (i * i * 37 + i * 149) % HEIGHT
    render.circle(x, y, 0.8 + i % 3 * 0.4)
  end
end

local function draw_platform()
  local radius = fight.radius
  local edge = radius < fight.RADIUS and DANGER or EDGE
  glow(X, Y + 4, radius, edge, 50)
  render.color(0.04, 0.04, 0.11)
  render.circle(X, Y + 12, radius)
  render.color(0.09, 0.1, 0.21)
  render.circle(X, Y, radius)
  render.color(0.15, 0.17, 0.33)
  for ring = 70, radius, 50 do render.circle_outline(X, Y, ring, 1) end
  for spoke = 1, 12 do
    local angle = spoke * math.pi / 6
    render.line(X, Y, X + math.cos(angle) * radius, Y + math.sin(angle) * radius)
  end
  tint(edge, 1, 1.2)
  render.circle_outline(X, Y, radius, 4)
  glow(X, Y, fight.BUMPER, EDGE, 22)
  tint(EDGE, 1, 0.45)
  render.circle(X, Y, fight.BUMPER)
  tint(WHITE, 0.9)
  render.circle_outline(X, Y, fight.BUMPER - 2, 3)
  render.circle(X, Y, 7 + 2 * math.sin(ghost.app.time * 4))
end

-- Moves the pen to a thing, which shrinks as it falls. Pop afterwards.
---@param thing Fighter|Crate
---@param angle number
local function push_at(thing, angle)
  render.push()
  render.translate(thing.body.x, thing.body.y)
  render.rotate(angle + (thing.fallen or 0) * 9)
  render.scale(math.max(0, 1 - (thing.fallen or 0) / FALL))
end

---@param crate Crate
local function draw_crate(crate)
  local half = fight.CRATE / 2
  push_at(crate, crate.body.angle)
  render.color(0.62, 0.56, 0.95)
  render.rect(-half, -half, fight.CRATE, fight.CRATE, 5)
  render.color(0.24, 0.21, 0.46)
  render.rect(3 - half, 3 - half, fight.CRATE - 6, fight.CRATE - 6, 3)
  render.pop()
end

---@param fighter Fighter
local function draw_fighter(fighter)
  local color, size = view.COLORS[fighter.player], fight.FIGHTER
  local charge = 1 - fighter.recharge / fight.RECHARGE
  push_at(fighter, fighter.aim)
  glow(0, 0, size, color, 8 + 20 * charge)
  tint(color)
  render.circle(0, 0, size)
  tint(color, 1, 0.22)
  render.circle(0, 0, size - 4)
  tint(color, 0.55)
  render.circle(0, 0, (size - 6) * charge)
  tint(WHITE)
  render.polygon { 13, 0, -6, -9, -2, 0, -6, 9 }
  render.pop()
  if net.players and fighter.player == net.local_player and fight.phase == "ready" then
    render.text("You", fighter.body.x, fighter.body.y - 52, NAME, nil, "center")
  end
end

---@param fighter Fighter
local function draw_score(fighter)
  local right, y = fighter.player % 2 == 0, fighter.player > 2 and HEIGHT - 74 or 22
  local x, color = right and WIDTH - 28 or 28, view.COLORS[fighter.player]
  local away = net.players and not net.name(fighter.player)
  tint(color, away and 0.4 or 1)
  local name = fighter.name .. (away and " (away)" or "")
  render.text(name, x, y, NAME, nil, right and "right" or "left")
  for i = 1, math.min(fight.WINS, 9) do
    local at = x + (right and -1 or 1) * (i * 24 - 15)
    render.circle_outline(at, y + 40, 8, 2)
    if i <= fighter.wins then render.circle(at, y + 40, 8) end
  end
end

---@param text string
---@param color number[]
local function draw_banner(text, color)
  render.color(0.02, 0.02, 0.07, 0.7 * math.min(1, fight.clock * 6))
  render.rect(0, 130, WIDTH, 86)
  tint(color, math.min(1, fight.clock * 6))
  render.text(text, X, 141, BANNER, nil, "center")
end

local function draw_title()
  render.color(0.02, 0.02, 0.07, 0.45)
  render.rect(0, 0, WIDTH, HEIGHT)
  for i, color in ipairs { view.COLORS[1], view.COLORS[2], WHITE } do
    tint(color)
    render.text("DUEL", X + (i == 1 and -4 or i == 2 and 4 or 0), 105, TITLE, nil, "center")
  end
  tint(WHITE, 0.6)
  local help = "W A S D and Space, or the arrows and right Shift, or gamepads"
  render.text(help, X, HEIGHT - 19, SMALL, nil, "center")
end

function view.draw()
  render.clear(0.02, 0.02, 0.07)
  draw_stars()
  render.push()
  render.camera()
  draw_platform()
  render.particles()
  for _, crate in ipairs(fight.crates) do draw_crate(crate) end
  for _, fighter in ipairs(fight.fighters) do draw_fighter(fighter) end
  render.pop()
  for _, fighter in ipairs(fight.fighters) do draw_score(fighter) end
  local phase, winner = fight.phase, fight.winner
  if phase == "title" then
    draw_title()
  elseif phase == "ready" then
    draw_banner("Get ready", WHITE)
  elseif phase ~= "fight" then
    local text = winner and winner.name .. (phase == "scored" and " scores" or " wins!") or "A draw"
    draw_banner(text, winner and view.COLORS[winner.player] or WHITE)
  end
end

return view
