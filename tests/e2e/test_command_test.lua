-- `ghost test`, as a game maker uses it.
local e2e = require "e2e"

local MAIN = [[
  local game = { x = 0 }
  function game.update() if ghost.input.down("right") then game.x = game.x + 1 end end
  function game.draw() ghost.render.rect(game.x, 0, 4, 4) end
  return game
]]

local function game_with(tests, main)
  return e2e.folder { ["main.lua"] = main or MAIN, ["game.json"] = '{"width": 32, "height": 8}',
    ["tests/play_test.lua"] = 'local test, game = ghost.test, require "main"\n' .. tests }
end

e2e.case("each case has a fresh game and fresh saves, and a failure names its line", function()
  local game, junit = game_with [[
    test.case("moves", function()
      test.press("right") test.wait(function() return game.x == 5 end) ghost.save.write("a", {})
    end)
    test.case("is fresh", function() test.equal({ game.x, ghost.save.read("a") }, { 0 }) end)
    test.case("is <wrong>", function() test.equal({ a = { 1 } }, { a = { 2 } }) end)
    test.case("waits in vain", function() test.wait(function() end, 3) end)
    test.case("is not run", function() test.skip("no need") end)
  ]], e2e.path("junit.xml")
  local result = e2e.run { "test", game, "--junit", junit }
  e2e.equal(result.status, 1)
  e2e.contains(result.out, "tests/play_test.lua:6: ghost.test.equal: at .a[1]: expected 2, got 1")
  e2e.contains(result.out, "tests/play_test.lua:7: ghost.test.wait: the condition is still false")
  e2e.contains(result.out, "\n2 passed, 2 failed, 1 skipped\n")
  e2e.contains(e2e.read(junit), 'tests="5" failures="2" skipped="1"')
  e2e.contains(e2e.read(junit), 'name="is &#60;wrong&#62;"')
  e2e.contains(e2e.ok { "test", game, "--filter", "fresh" }.out, "1 passed, 0 failed")
  e2e.contains(e2e.ok { "test", game .. "/tests/play_test.lua", "--filter", "moves" }.out, "1 passed")
end)

e2e.case("no test, a broken test file and a broken game all fail", function()
  local none = e2e.run { "test", e2e.folder { ["main.lua"] = MAIN } }
  e2e.equal(none.status, 1)
  e2e.contains(none.err, "no test found")
  e2e.contains(e2e.run { "test", game_with "test.case(" }.out, "tests/play_test.lua:2:")
  local broken = e2e.run { "test", game_with('test.case("runs", function() test.ticks(2) end)',
    "return { update = function()\nerror('in the game') end }") }
  e2e.equal(broken.status, 1)
  e2e.contains(broken.out, "main.lua:2: in the game")
end)

e2e.case("a screenshot is compared with its reference, and the difference is written", function()
  local game = game_with [[test.case("looks", function()
    test.press("right", #ghost.app.args) test.ticks(8) test.screenshot("shots/still.png")
  end)]]
  e2e.contains(e2e.run { "test", game }.out, "--update")
  e2e.ok { "test", game, "--update" }
  e2e.ok { "test", game }
  local moved = e2e.run { "test", game, "--", "move" }
  e2e.contains(moved.out, "32 pixels differ from tests/shots/still.png")
  local difference = e2e.image(game .. "/tests/shots/still.diff.png")
  e2e.equal(table.concat({ difference:pixel(9, 1) }, " "), "255 0 0 255")
  e2e.equal(difference:pixel(20, 1), 0)
end)

e2e.case("--compare-draw finds an update that reads what draw wrote", function()
  local tests = 'test.case("runs", function() test.ticks(5) end)'
  e2e.ok { "test", game_with(tests), "--compare-draw" }
  local leaky = game_with(tests, [[
    local frames = 0
    return { draw = function() frames = frames + 1 end,
      update = function() if frames == 2 then math.random() end end }
  ]])
  e2e.ok { "test", leaky }
  local result = e2e.run { "test", leaky, "--compare-draw" }
  e2e.equal(result.status, 1)
  e2e.contains(result.out, "tick 3 differs in random numbers")
  e2e.contains(result.out, "only without draw")
end)

e2e.case("a recording is a test", function()
  local game = game_with [[test.replay("walks", "walk.rec", function() test.equal(game.x, 7) end)]]
  local moves = e2e.write(e2e.path(), "3 right 1\n10 right 0\n")
  e2e.ok { "run", game, "--headless", "--ticks", 20, "--input", moves, "--record", game .. "/tests/walk.rec" }
  e2e.ok { "test", game }
  e2e.write(game .. "/main.lua", (MAIN:gsub("game.x %+ 1", "game.x + math.random(1)")))
  e2e.contains(e2e.run { "test", game }.out, "walk.rec: the replay diverged at tick 3, in random numbers")
end)

e2e.finish()
