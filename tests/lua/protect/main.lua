local game = {}

return game
