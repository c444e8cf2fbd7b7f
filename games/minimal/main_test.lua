local test = ghost.test

test.case("the ball falls to the floor and rolls to the right wall", function()
  test.press("right")
  local ball = test.wait(function() return ghost.physics.raycast(790, 544, 770, 544) end, 1200)
  test.near(ball.x, 784, 30)
end)
