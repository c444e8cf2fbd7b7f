-- A reload that fails changes nothing.
local t = ...

local source = "\nlocal n = 1\nTitle = 'a'\nfunction game.get() return n end"

t.case("a syntax error changes nothing, and its fix applies", function()
  t.play(source)
  t.contains(t.try_edit("n = 1", "n = 2", "return n", "return n +").problem, "main.lua:4:")
  t.expect("game.get()", "1")
  t.edit("n +", "n + 1")
  t.expect("game.get()", "3")
end)

t.case("an error in a top level undoes all that it made", function()
  t.play(source)
  local report = t.try_edit("Title = 'a'", [[Title, Other, string.extra = 'b', 1, 1 n = 5
    ghost.physics.body { circle = 1 } ghost.events.on("ping", function() Pinged = true end)
    ghost.app.set_paused(true) error({})]])
  t.contains(report.problem, "main.lua:5:")
  t.run "ghost.events.emit 'ping'"
  t.tick()
  t.expect("game.get(), Title, Other, string.extra, ghost.physics.body_count, Pinged, \z
    ghost.app.paused",
    "1 a nil nil 0 nil false")
end)

t.case("a bad argument to a new call fails the reload", function()
  t.play(source)
  t.contains(t.try_edit("n = 1", "n = 2 ghost.physics.set_gravity('down')").problem, "main.lua:2:")
  t.expect("n", "1")
end)

t.case("a setter that fails takes back the setters and saves before it", function()
  t.play "local ball = ghost.physics.body { circle = 1 } --"
  t.contains(t.try_edit("--", [[ghost.physics.set_gravity(0, 9) ghost.save.write("slot", { 1 })
    ghost.physics.destroy(ball) ghost.window.set_scaling("typo")]]).problem, "typo")
  t.expect("ghost.physics.gravity_y, ball.alive, (ghost.save.read 'slot')", "0.0 true nil")
  t.edit('ghost.window.set_scaling("typo")', "")
  t.expect("ghost.physics.gravity_y, ball.alive, ghost.save.read('slot')[1]", "9.0 false 1")
end)

t.case("an empty or cut file is refused", function()
  t.play { ["main.lua"] = t.main "local bag = require 'bag'",
    ["bag.lua"] = "local M = { n = 1 }\nreturn M" }
  t.contains(t.try_save { ["bag.lua"] = " \n" }.problem, "bag.lua:1: the file is empty")
  t.contains(t.try_save { ["bag.lua"] = "local M = { n = 2 }\n" }.problem,
    "no longer returns a table")
  t.expect("bag.n", "1")
end)

t.case("a failure in a file that follows undoes the edit, until that file is fixed", function()
  t.play {
    ["main.lua"] = t.main "function game.init() Config = require 'config' require 'user' end",
    ["config.lua"] = "return { size = 1, list = { 'a' }, name = function() return 'old' end }",
    ["user.lua"] = "\nassert(require('config').size == 1, 'too big')",
  }
  local report = t.try_save(t.edited("config.lua", "= 1", "= 2", "'a'", "'z', 'a'", "old", "new"))
  t.contains(report.problem, "user.lua:2: too big")
  t.expect("Config.size, table.concat(Config.list), Config.name()", "1 a old")
  t.equal(t.edit_file("user.lua", "== 1", "<= 2").reloaded, "config.lua\nuser.lua\n")
  t.expect("Config.size, table.concat(Config.list), Config.name()", "2 za new")
end)

t.case("an edit that requires a missing file applies once the file is there", function()
  t.play(source)
  t.contains(t.try_edit("n = 1", "n = require 'later'").problem, "main.lua:2:")
  t.contains(t.try_save { ["later.lua"] = "return 7 7" }.problem, "later.lua:1:")
  t.save { ["later.lua"] = "return 7" }
  t.expect("n", "7")
end)

t.case("an error that a pcall swallows still fails the reload", function()
  t.play { ["main.lua"] = t.main "local ok, bag = pcall(require, 'bag')",
    ["bag.lua"] = "return { n = 1 }" }
  t.contains(t.try_save { ["bag.lua"] = "error 'oops'" }.problem, "bag.lua:1: oops")
  t.expect("ok, bag.n", "true 1")
end)

t.case("a require that failed in play leaves no trace", function()
  t.play { ["main.lua"] = t.main(source),
    ["bad.lua"] = "local x = ghost.physics.body { circle = 1 } error 'no'" }
  t.run "pcall(require, 'bad') coroutine.resume(coroutine.create(function() require 'bad' end))"
  t.run "Own = ghost.physics.body { circle = 1 }"
  t.edit("n = 1", "n = 2")
  t.expect("n, Own.alive, ghost.physics.body_count", "2 true 3")
end)

t.case("running out of memory at any point leaves the old values or the new", function()
  local failures = 0
  for room = 0, math.huge, 700 do
    t.play "local a, b = { n = 1 }, { 'x' } Title = 1 ghost.physics.body { circle = 1 }"
    local edit = t.edited("main.lua", "n = 1", "n = 2", "'x'", "'w', 'x'", "Title = 1", "Title = 2")
    t.limit_memory(math.floor(room))
    local ran, report = pcall(t.try_save, edit)
    t.limit_memory()
    local applied = not ran or report.problem == ""
    t.expect("a.n, table.concat(b), Title, ghost.physics.body_count",
      applied and "2 wx 2 1" or "1 x 1 1")
    if applied then break end
    failures = failures + 1
  end
  assert(failures > 2)
end)

t.case("a thousand reloads leave memory flat", function()
  t.play [[
    local SPEED, list = 0, { { id = 1 }, { id = 2 } }
    local body = ghost.physics.body { circle = 1 }
    local function speed() return SPEED + 0 end
    function game.init()
      ghost.events.on("ping", function() Seen = speed() - 0 end)
      Go = coroutine.wrap(function() while true do coroutine.yield(speed()) end end) Go()
    end]]
  local scripts, process
  for i = 1, 1000 do
    t.edit("= " .. i - 1 .. ",", "= " .. i .. ",", "+ " .. i - 1, "+ " .. i, "- " .. i - 1,
      "- " .. i)
    if i == 100 then scripts, process = t.memory() end
  end
  t.run "ghost.events.emit 'ping'"
  t.tick()
  t.expect("Go(), Seen", "2000 1000")
  local scripts_after, process_after = t.memory()
  assert(scripts_after - scripts < 2000, scripts_after - scripts)
  assert(process_after - process < 300000, process_after - process)
end)
