-- The game of run.rec, which holds every kind of item and the usual kinds of input.
local input = ghost.input
local game = {}
local sum = 0

function game.init()
  print("init", ghost.app.seed, ghost.app.args[1], ghost.save.read("best").score)
end

function game.update()
  if input.pressed("right") or input.pressed("mouse:left") or input.pressed("pad:a") then
    sum = sum + math.random(100)
    print(ghost.app.tick, sum, input.mouse_x, input.value("pad:leftx+"), ghost.assets.text("word.txt"))
  end
  ghost.debug.watch(sum)
end

function game.reloaded(names) print("reloaded", names[1]) end
function game.quit() print("quit", ghost.save.read("best").score) end

return game
