-- Collect the coins. Edit a number or a colour, save, and see the running game change.
local chase = require "chase"

local input, render = ghost.input, ghost.render

local game = {} ---@type ghost.Game
local SPEED = 300 -- Pixels a second.
local SETTINGS = { actions = { "left", "right", "up", "down" } }
local in_settings = false

---@param dt number Seconds in this tick.
function game.update(dt)
  if in_settings then
    in_settings = ghost.settings.menu(SETTINGS)
    return
  end
  in_settings = input.pressed("back")
  chase.move(input.axis("left", "right") * SPEED * dt, input.axis("up", "down") * SPEED * dt)
end

function game.draw()
  render.clear(0.09, 0.1, 0.16)
  render.color(1, 0.8, 0.2)
  render.circle(chase.coin.x, chase.coin.y, chase.coin.radius)
  render.color(0.55, 0.8, 1)
  render.circle(chase.player.x, chase.player.y, chase.player.radius)
  render.color(1, 1, 1)
  render.text("Arrow keys move, Esc opens the settings. Coins: " .. chase.score, 16, 16)
end

return game
