-- LineSweeper: fill rows to sweep them away, and dive as deep as you can.
--
--   dive.lua, well.lua, pieces.lua   the rules, which know nothing of keys, pictures or sound
--   scenes/                          the screens
--   effects.lua                      what is seen and heard when the rules send an event
local effects = require "effects"
local records = require "records"
local sea = require "sea"
local title = require "scenes.title"

---@type ghost.Game
local game = {}

function game.init()
  records.load()
  sea.start()
  effects.start()
  ghost.scene.push(title)
end

function game.update(dt)
  ghost.scene.update(dt)
end

function game.draw()
  sea.draw()
  ghost.scene.draw()
end

return game
