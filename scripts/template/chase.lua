-- The rules, apart from input and drawing.
local window = ghost.window

local chase = {
  player = { x = 200, y = 300, radius = 20 },
  coin = { x = 600, y = 300, radius = 12 },
  score = 0,
}

---Moves the player, who stays on the screen and takes the coin by touching it.
---@param dx number
---@param dy number
function chase.move(dx, dy)
  local player, coin = chase.player, chase.coin
  player.x = math.max(player.radius, math.min(player.x + dx, window.width - player.radius))
  player.y = math.max(player.radius, math.min(player.y + dy, window.height - player.radius))
  local distance = math.sqrt((player.x - coin.x) ^ 2 + (player.y - coin.y) ^ 2)
  if distance < player.radius + coin.radius then
    chase.score = chase.score + 1
    coin.x, coin.y = math.random(50, window.width - 50), math.random(50, window.height - 50)
  end
end

return chase
