local game = { laps = 0 }

local function walk(count, ...)
  for lap = 1, count do
    coroutine.yield(lap)
    game.laps = lap
  end
  return ...
end

local walker = coroutine.create(function()
  walk(3, "north", nil)
end)

game.sleeper = coroutine.wrap(function(secret)
  coroutine.yield(secret)
end)
game.sleeper(99)

function game.update()
  coroutine.resume(walker)
end

return game
