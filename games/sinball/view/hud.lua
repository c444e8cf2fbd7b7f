-- What is written over a level in play.
local ui = require "ui"

local render = ghost.render

local hud = { HEIGHT = 44 } -- Of the bar along the top.

local TITLE_SECONDS = 2.2
local HINT_SECONDS = 6 -- From the first move.
local COMPASS = { 10, 0, 0, -8, 2, 0, 0, 8 }

---@param charge number
local function draw_boost(charge)
  ui.text("BOOST", 322, 13, ui.small, charge < 1 and ui.ASH or ui.GOLD)
  ui.color(ui.ASH, 0.25)
  render.rect(380, 16, 98, 12, 6)
  ui.color(charge < 1 and ui.BLOOD or ui.GOLD)
  render.rect(380, 16, 12 + 86 * charge, 12, 6)
end

---Points to the water from the edge of the screen, while it is out of sight.
---@param water sinball.Piece
local function draw_compass(water)
  local x, y = ghost.camera.to_screen(water.x, water.y)
  local dx, dy = x - ui.WIDTH / 2, y - ui.HEIGHT / 2
  local beyond = math.max(math.abs(dx) / 372, math.abs(dy) / 226)
  if beyond < 1.3 then return end
  render.push()
  render.translate(ui.WIDTH / 2 + dx / beyond, ui.HEIGHT / 2 + dy / beyond)
  render.rotate(math.atan(dy, dx))
  ui.color(ui.WATER, 0.9 * ui.ease((beyond - 1.3) * 4))
  render.circle(-3, 0, 6)
  render.translate(6 + 2 * math.sin(ui.clock() * 5), 0)
  render.polygon(COMPASS)
  render.pop()
end

---@param age number Seconds since the thing appeared.
---@param left number Seconds until it has gone.
local function fade(age, left) return ui.ease(age * 3) * ui.ease(left * 2) end

---@param run sinball.Run
function hud.draw(run)
  local stage = run.stage
  draw_compass(run.board.water)
  ui.color(ui.INK)
  render.rect(0, 0, ui.WIDTH, hud.HEIGHT)
  ui.color(ui.GOLD, 0.45)
  render.rect(0, hud.HEIGHT - 1.5, ui.WIDTH, 1.5)
  ui.text(run.label, 18, 11, ui.body, ui.BONE)
  draw_boost(run.board.ball.charge)

  ui.text(("%.2f"):format(run.time), 782, 9, ui.digits, ui.BONE, "right")
  if stage.par > 0 then
    ui.text("★ " .. stage.par, 630, 13, ui.small, run.time <= stage.par and ui.GOLD or ui.ASH)
  end

  if run.age < TITLE_SECONDS then
    local shown = fade(run.age, TITLE_SECONDS - run.age)
    ui.title(stage.name:upper(), 64 + 16 * shown, ui.heading, shown)
  end
  if run.time < HINT_SECONDS and run.board.state ~= "finished" and not ghost.app.paused then
    local hint, shown = ui.keys(stage.hint), fade(run.age, HINT_SECONDS - run.time)
    local width = render.measure_text(hint, ui.body) + 32
    ui.panel((ui.WIDTH - width) / 2, 548, width, 38, shown)
    ui.text(hint, ui.WIDTH / 2, 556, ui.body, ui.BONE, "center", shown)
  end
end

return hud
