-- `ghost test` runs each case in a fresh game, with no window.
local chase = require "chase"

local test = ghost.test

test.case("walking into the coin scores, and moves it", function()
  test.press("right")
  test.wait(function() return chase.score == 1 end, 600)
  assert(chase.coin.x ~= 600 or chase.coin.y ~= 300)
end)

test.case("the player stops at the edge of the screen", function()
  test.press("left")
  test.ticks(600)
  test.equal(chase.player.x, chase.player.radius)
end)
