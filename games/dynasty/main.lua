-- Dynasty: settle an island, raise a line of heirs, and outshine or conquer the House of Vask.
--
--   rules/    the game itself, as plain tables and functions that know nothing of the screen
--   view/     what is drawn and heard, and the windows
--   scenes/   the title and the game in play
--   locale/   the Arabic translation, which a language model made
--   tools/    the generators of the pictures, sounds and music
local art = require "view.art"
local play = require "scenes.play"
local profile = require "profile"
local title = require "scenes.title"

local game = { update = ghost.scene.update, draw = ghost.scene.draw }

function game.init()
  art.load()
  profile.load()
  ghost.audio.play_music(ghost.assets.soundtrack("music"), { fade = 1 })
  ghost.scene.push(title)
end

function game.quit()
  if ghost.scene.current == play then play.save() end
end

return game
