-- Plays the whole game by input alone. With the argument `script` it prints what it pressed, for
-- `ghost run --input`.
local bot, progress, room = require "tests.bot", require "progress", require "room"
local routes = require "tests.routes"
local scene, test = ghost.scene, ghost.test

test.case("the game can be finished", function()
  bot.tap("enter", "enter")
  test.wait(function() return scene.current == require "scenes.play" end)
  bot.settle()
  local failures = {}
  while scene.current ~= require "scenes.ending" do
    failures[#failures + 1] = bot.follow(routes[room.name:match("(%a+)%.tmx")])
    assert(#failures < 20 and ghost.app.tick < 60000, table.concat(failures, "\n"))
  end
  for name in pairs(room.maps) do assert(progress.now.has[name], name) end
  test.equal(progress.peek(1).has.beacon, true)
  if ghost.app.args[1] == "script" then print(table.concat(bot.script, "\n")) end
end)
