-- Notes what each player does. `game.each_tick` and `game.each_frame` are the test file's.
local input = ghost.input
local game = { jumps = { 0, 0, 0, 0 }, events = {}, drawn = 0 }

function game.init()
  for _, name in ipairs { "player_joined", "player_left" } do
    ghost.events.on(name, function(player) game.events[#game.events + 1] = name .. " " .. player end)
  end
end

function game.update()
  for player = 1, 4 do
    if input.pressed("jump", player) then game.jumps[player] = game.jumps[player] + 1 end
  end
  game.each_tick()
end

function game.draw()
  game.drawn = ghost.net.local_player
  game.each_frame()
end

return game
