local test = ghost.test
local fight = require "fight"

local function wait_for(phase) test.wait(function() return fight.phase == phase end, 3000) end

test.case("a dash knocks the other off, and scores", function()
  fight.start(2)
  wait_for("fight")
  local first, second = table.unpack(fight.fighters)
  ghost.physics.set_position(first.body, fight.X + 150, fight.Y)
  ghost.physics.set_position(second.body, fight.X + 220, fight.Y)
  test.press("primary")
  wait_for("scored")
  test.equal({ first.wins, second.wins }, { 1, 0 })
end)

test.case("the platform shrinks until a round is decided", function()
  fight.start(4)
  wait_for("scored")
  assert(fight.radius < 190)
end)

local THREE = { players = 3, delay = 150, loss = 5 }

test.match("three play online over a bad line, and the one who stays scores", THREE, function()
  test.press("left@1")
  test.press("down@3")
  wait_for("scored")
  test.equal({ fight.winner.name, fight.winner.wins }, { "Player 2", 1 })
end)
