-- --check-rollback, in `ghost run` and `ghost test`.
local e2e = require "e2e"

local KEYS = { "left", "right", "up", "down", "primary", "secondary", "enter", "mouse:left" }

for main in e2e.shell("ls games/*/main.lua"):gmatch("[^\n]+") do
  local game = main:match("(.*)/")
  e2e.case(game .. " passes with 8, and the check does not change its run", function()
    math.randomseed(1)
    local lines, recording = {}, e2e.path("run.rec")
    for tick = 1, 400, 4 do
      local key = KEYS[math.random(#KEYS)]
      lines[#lines + 1] = ("%d %s 1\n%d %s 0"):format(tick, key, tick + math.random(20), key)
    end
    e2e.ok { "run", game, "--headless", "--ticks", 400, "--check-rollback", 8, "--record", recording,
      "--input", e2e.write(e2e.path(), table.concat(lines, "\n")), "--save-dir", e2e.path() }
    e2e.ok { "replay", recording, game, "--headless", "--no-draw" }
  end)
end

-- From tick 20, `update` reads what `draw` wrote.
local function leaky(statement)
  return e2e.folder { ["main.lua"] = ([[
    local frames = 0
    return {
      update = function() if ghost.app.tick >= 20 then %s end end,
      draw = function() frames = frames + 1 end,
    }]]):format(statement),
    ["a_test.lua"] = 'ghost.test.case("waits", function() ghost.test.ticks(30) end)' }
end

e2e.case("a difference exits with 1, and names the tick and the part", function()
  local game = leaky("ghost.debug.watch(frames)")
  e2e.ok { "test", game }
  local run = e2e.run { "run", game, "--headless", "--ticks", 30, "--check-rollback", 8 }
  local test = e2e.run { "test", game, "--check-rollback", 8 }
  for _, result in ipairs { run, test } do
    e2e.equal(result.status, 1)
    e2e.contains(result.out .. result.err, "rolled back from tick 20 to 12: tick 20 differs in watched values")
  end
end)

e2e.case("an error in a tick that is played again is named", function()
  local result = e2e.run { "run", leaky("assert(frames >= 19, 'too few')"), "--headless", "--ticks", 30,
    "--check-rollback", 2 }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "tick 20 fails: ")
  e2e.contains(result.err, "too few")
end)

e2e.case("effects happen once, through restarts and a case's own changes", function()
  local game = e2e.folder { ["main.lua"] = [[
    COUNT = 0
    return { update = function()
      COUNT = COUNT + 1
      ghost.debug.watch(COUNT)
      local saved = (ghost.save.read("n") or { 0 })[1] + 1
      ghost.save.write("n", { saved })
      print(saved)
      if saved == 3 and ghost.app.args[1] then ghost.app.restart() end
    end }]],
    ["a_test.lua"] = [[ghost.test.case("meddles", function()
      for _ = 1, 3 do ghost.test.ticks(2) COUNT = COUNT * 10 end
    end)]] }
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 6, "--check-rollback", 4, "--save-dir", e2e.path(),
    "--", "restart" }.out, "1\n2\n3\n4\n5\n6\n")
  e2e.contains(e2e.ok { "test", game, "--check-rollback", 4 }.out, "1\n2\n3\n4\n5\n6\n")
end)

e2e.case("a bad count, and --trust, are refused", function()
  e2e.contains(e2e.run { "run", "games/minimal", "--check-rollback", 0 }.err, "--check-rollback")
  e2e.contains(e2e.run { "test", "games/minimal", "--check-rollback", 8, "--trust" }.err, "cannot go with --trust")
end)

e2e.finish()
