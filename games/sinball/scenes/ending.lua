-- Out of hell at last: a dawn, a lake, and the player's best times.
local diorama = require "diorama"
local profile = require "profile"
local scene = require "scene"
local stages = require "stages"
local ui = require "ui"

local ending = { leave = diorama.close, animate = diorama.update }

---@type sinball.Palette
local DAWN = { sky = { 0.08, 0.2, 0.42 }, fire = { 1, 0.9, 0.7 }, stone = { 0.7, 0.85, 0.8 } }
local SKIP_AFTER = 1.5 -- Seconds.

local age = 0.0

function ending.enter()
  age = 0
  diorama.open("global/ending.txt", #stages, DAWN)
end

---@param dt number
function ending.update(dt)
  age = age + dt
  if age > SKIP_AFTER and (ghost.input.pressed("enter") or ghost.input.pressed("back")) then
    scene.go("splash")
  end
end

local function draw_times()
  local total, stars = 0.0, 0
  ui.panel(110, 160, 580, 220, ui.ease(age - 0.5))
  for number, stage in ipairs(stages) do
    local x, y = number <= 5 and 140 or 425, 176 + (number - 1) % 5 * 30
    local best, shown = profile.best[number], ui.ease((age - 0.8) * 3 - number / 3)
    ui.text(stage.name, x, y, ui.body, ui.BONE, "left", shown)
    ui.text(profile.describe(number), x + 235, y, ui.body, ui.GOLD, "right", shown)
    total, stars = total + (best or 0), stars + (best and best <= stage.par and 1 or 0)
  end
  local summary = ("%.2f seconds in all, and %d of %d stars"):format(total, stars, #stages)
  ui.text(summary, ui.WIDTH / 2, 340, ui.bold, ui.WATER, "center", ui.ease(age - 2))
end

function ending.draw()
  diorama.draw()
  ui.text("ABSOLVED", ui.WIDTH / 2, 56, ui.heading, ui.BONE, "center", ui.ease(age))
  ui.text("The river washes every sin away. Even the bouncing.", ui.WIDTH / 2, 112, ui.body,
    ui.BONE, "center", ui.ease(age - 0.3))
  draw_times()
  local thanks, shown = ui.keys("Thank you for playing. Press {enter}"), ui.ease(age - SKIP_AFTER)
  ui.panel(210, 548, 380, 38, shown)
  ui.text(thanks, ui.WIDTH / 2, 556, ui.body, ui.BONE, "center", shown)
end

return ending
