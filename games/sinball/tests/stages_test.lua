local bot = require "tests.bot"
local play = require "scenes.play"
local routes = require "tests.routes"
local scene = require "scene"
local stages = require "stages"

local test = ghost.test

for number, route in ipairs(routes) do
  test.case(("stage %d can be finished by input alone"):format(number), function()
    scene.set("play", number)
    bot.play(route)
    test.equal(play.run().board.state, "finished")
    print(number, play.run().time, stages[number].par)
  end)
end
