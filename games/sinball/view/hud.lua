-- What is written over a level in play.
local ui = require "ui"

local render = ghost.render

local hud = {}

local TITLE_SECONDS = 2.2
local HINT_SECONDS = 9

---@param charge number
local function draw_boost(charge)
  ui.panel(310, 12, 180, 34)
  ui.text("BOOST", 322, 20, ui.small, charge < 1 and ui.ASH or ui.GOLD)
  ui.color(ui.ASH, 0.25)
  render.rect(380, 23, 98, 12, 6)
  ui.color(charge < 1 and ui.BLOOD or ui.GOLD)
  render.rect(380, 23, 12 + 86 * charge, 12, 6)
end

---@param age number Seconds since the level began.
---@param seconds number How long the thing stays.
local function fade(age, seconds) return ui.ease(age * 3) * ui.ease((seconds - age) * 2) end

---@param run Run
function hud.draw(run)
  local stage = run.stage
  ui.panel(12, 12, render.measure_text(run.label, ui.body) + 28, 34)
  ui.text(run.label, 26, 18, ui.body, ui.BONE)
  draw_boost(run.board.ball.charge)

  ui.panel(608, 12, 180, 34)
  ui.text(("%.2f"):format(run.time), 776, 16, ui.digits, ui.BONE, "right")
  if stage.par > 0 then
    ui.text("★ " .. stage.par, 620, 20, ui.small, run.time <= stage.par and ui.GOLD or ui.ASH)
  end

  if run.age < TITLE_SECONDS then
    local shown = fade(run.age, TITLE_SECONDS)
    ui.title(stage.name:upper(), 64 + 16 * shown, ui.heading, shown)
  end
  if run.age < HINT_SECONDS and not ghost.app.paused then
    local hint, shown = ui.keys(stage.hint), fade(run.age, HINT_SECONDS)
    local width = render.measure_text(hint, ui.body) + 32
    ui.panel((ui.WIDTH - width) / 2, 548, width, 38, shown)
    ui.text(hint, ui.WIDTH / 2, 556, ui.body, ui.BONE, "center", shown)
  end
end

return hud
