-- A game that calls the whole API with hostile values. abuse_test.lua runs it, with the manual's
-- example files and the API's definitions mounted.
local game = {}

function game.init() ghost.mods.load_all() end

function game.update() return game.in_update and game.in_update() end

function game.draw()
  ghost.render.world()
  ghost.physics.draw()
end

return game
