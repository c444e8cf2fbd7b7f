local game = {}

---@param dt number
function game.update(dt)
  print(ghost.window.width, dt, ghost.input.down("jump"), ghost.pak.read("data-pak/word.txt"))
end

return game
