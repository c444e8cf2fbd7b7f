-- Ember: a candle carries the last flame on the island to the lighthouse.
local menus, music, title = require "menus", require "music", require "scenes.title"

local game = { draw = ghost.scene.draw }

function game.init()
  ghost.physics.set_gravity(0, 1100)
  menus.dress()
  music.start()
  ghost.scene.push(title)
end

function game.update(dt)
  ghost.scene.update(dt)
  menus.update()
end

return game
