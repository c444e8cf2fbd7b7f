-- `--record` and `ghost replay`.
local e2e = require "e2e"

local function record(game, ...)
  local recording = e2e.path("run.rec")
  return recording, e2e.ok { "run", game, "--headless", "--record", recording, ... }
end

local function replay(recording, game, ...)
  return e2e.run { "replay", recording, game, "--headless", ... }
end

-- A game in which `fault` runs on tick 75.
local function with_fault(fault)
  return ([[
    local game, score = {}, 0
    local ball = ghost.physics.body { circle = 8, vx = 10 }
    local dot = ghost.world.spawn { x = 0, y = 0, vx = 10 }
    function game.update()
      if ghost.app.tick == 75 then %s end
      if ghost.input.pressed("right") then score = score + math.random(100) end
      ghost.debug.watch({ score = score })
    end
    function game.quit() print(ghost.app.tick, score, ball.x, dot.x, ghost.app.args[1]) end
    return game
  ]]):format(fault)
end

local MOVES = e2e.write(e2e.path("moves.txt"), "10 right 1\n11 right 0\n90 key:right 1\n")

e2e.case("a replay has the run's seed, arguments and input", function()
  local game = e2e.folder { ["main.lua"] = with_fault "" }
  local recording, live = record(game, "--ticks", 130, "--seed", 9, "--input", MOVES, "--", "hard")
  assert(live.out:find("^130\t%d+\t.*\thard\n$"), live.out)
  for _, pace in ipairs { "--no-draw", "--no-reload" } do
    local again = replay(recording, game, pace)
    e2e.equal(again.status .. again.out .. again.err, "0" .. live.out)
  end
end)

for part, fault in pairs {
  physics = "ghost.physics.set_velocity(ball, 11, 0)",
  world = "ghost.world.set_velocity(dot, 11, 0)",
  ["random numbers"] = "math.random()",
  ["watched values"] = "score = score + 1",
} do
  e2e.case("a divergence in " .. part .. " is named with its tick, after the changed file", function()
    local game = e2e.folder { ["main.lua"] = with_fault "" }
    local recording = record(game, "--ticks", 130, "--input", MOVES)
    e2e.write(game .. "/main.lua", with_fault(fault))
    local result = replay(recording, game)
    e2e.equal(result.status, 1)
    assert(result.err:find("main.lua has changed.*diverged at tick 75, in " .. part .. "\n"), result.err)
  end)
end

e2e.case("a replay reads saves and clocks from the recording, and touches no save", function()
  local saves = e2e.path("saves")
  local game = e2e.folder { ["main.lua"] = [[return { init = function()
    local runs = (ghost.save.read("runs") or { 0 })[1] + 1
    ghost.save.write("runs", { runs })
    print(runs, ghost.save.read("runs")[1], ghost.debug.clock())
  end }]] }
  record(game, "--ticks", 1, "--save-dir", saves)
  local recording, second = record(game, "--ticks", 1, "--save-dir", saves)
  record(game, "--ticks", 1, "--save-dir", saves)
  e2e.equal(replay(recording, game, "--save-dir", saves).out, second.out)
  e2e.contains(select(2, record(game, "--ticks", 1, "--save-dir", saves)).out, "4\t4\t")
end)

e2e.case("a background load ends on the same tick", function()
  local names, files = {}, {}
  for i = 1, 200 do names[i], files[("texts/%d.txt"):format(i)] = ('"%d"'):format(i), "line" end
  files["stage.json"] = ('{"assets": [{"kind": "lines", "directory": "texts", "names": [%s]}]}')
    :format(table.concat(names, ","))
  files["main.lua"] = [[
    local load = ghost.assets.load_manifest("stage.json", { background = true })
    return { update = function()
      ghost.debug.watch(load.loaded)
      if load.done then print(ghost.app.tick) ghost.app.quit() end
    end }
  ]]
  local game = e2e.folder(files)
  local recording, live = record(game)
  local again = replay(recording, game)
  e2e.equal(again.status .. again.out, "0" .. live.out)
end)

e2e.case("edits replay on their ticks, from the files as they first were", function()
  local function version(step)
    return ([[
      local game, sum = {}, 0
      function game.update() sum = sum + %d ghost.debug.watch(sum, ghost.assets.text("word.txt")) end
      function game.init() print("started") end
      function game.reloaded(names) print("reloaded", names[1], ghost.app.tick, sum) end
      function game.quit() print(sum) end
      return game
    ]]):format(step)
  end
  local game, recording = e2e.folder { ["main.lua"] = version(1), ["word.txt"] = "a" }, e2e.path()
  local run = e2e.start { "run", game, "--headless", "--pace", "realtime", "--record", recording }
  run:expect("started")
  e2e.write(game .. "/main.lua", version(1000))
  run:expect("reloaded\tmain.lua")
  e2e.write(game .. "/word.txt", "b")
  run:expect("reloaded\tword.txt")
  run:signal("INT")
  local live = run:wait()
  local again = replay(recording, game)
  e2e.equal(again.status .. again.out .. again.err, "0" .. live.out)
end)

e2e.case("a replay goes on past an error in draw that an edit fixed", function()
  local main = [[return { update = function() if ghost.app.tick == 9 then ghost.app.quit(7) end end,
    draw = function() %s end }]]
  local game, recording = e2e.folder { ["main.lua"] = main:format("error('oops')") }, e2e.path()
  local run = e2e.start { "run", game, "--headless", "--keep-going", "--record", recording }
  run:expect("oops")
  e2e.write(game .. "/main.lua", main:format(""))
  e2e.equal(run:wait().status, 7)
  local again = replay(recording, game)
  e2e.contains(again.err, "oops")
  e2e.equal(again.status, 7)
end)

e2e.case("an error in draw that was never fixed ends its replay too", function()
  local game = e2e.folder { ["main.lua"] = "return { draw = function() error('oops') end }" }
  local recording = e2e.path()
  e2e.run { "run", game, "--headless", "--record", recording }
  local again = replay(recording, game)
  e2e.equal(again.status, 1)
  e2e.equal(select(2, again.err:gsub("oops", "")), 1)
end)

e2e.case("a replay gets past a draw error that the run never met, or mended", function()
  local function version(fault)
    return ([[return { init = function() print("started") end,
      update = function() if ghost.app.tick == 5 then print("five") end end,
      draw = function() if ghost.app.tick == 3 then %s end end,
      reloaded = function() print("reloaded") ghost.app.quit() end }]]):format(fault)
  end
  local game, recording = e2e.folder { ["main.lua"] = version "error('unseen')" }, e2e.path()
  local run = e2e.start { "run", game, "--headless", "--no-draw", "--pace", "realtime", "--record", recording }
  run:expect("five")
  e2e.write(game .. "/main.lua", version "")
  local live, again = run:wait(), replay(recording, game)
  e2e.equal(again.status .. again.out, "0" .. live.out)
  e2e.contains(again.err, "unseen")
end)

e2e.case("an error keeps the recording, and prints the command that shows it again", function()
  local game = e2e.folder({ ["main.lua"] = [[return { update = function()
    if math.random(200) == 1 then error("unlucky at " .. ghost.app.tick) end end }]] }, "it's here")
  local live = e2e.run { "run", game, "--headless", "--seed", 5 }
  local command = live.err:match("ghost (replay [^\n]*)")
  local again = e2e.run { program = "sh", "-c", e2e.quote(e2e.ghost) .. " " .. command .. " --headless" }
  e2e.equal(again.status, 1)
  e2e.contains(again.err, live.err:match("unlucky at %d+\n"))
end)

e2e.case("a recording cut short by a crash plays up to the cut", function()
  local game, recording = e2e.folder { ["main.lua"] = [[return { update = function()
    math.random()
    if ghost.app.tick % 60 == 1 then print(ghost.app.tick) end
  end }]] }, e2e.path()
  local run = e2e.start { "run", game, "--headless", "--record", recording }
  run:expect("\n601\n")
  run:signal("KILL")
  run:wait()
  e2e.write(recording, e2e.read(recording):sub(1, 2600))
  local result = replay(recording, game)
  e2e.equal(result.status, 0)
  e2e.contains(result.err, "cut short")
  e2e.contains(result.out, "\n421\n")
end)

e2e.case("what is no recording, or a damaged or later one, is refused", function()
  local game = e2e.folder { ["main.lua"] = with_fault "" }
  local whole = e2e.read((record(game, "--ticks", 200)))
  for cause, bytes in pairs {
    ["not a Ghost recording"] = "hello",
    ["format version 99"] = whole:sub(1, 8) .. "\99" .. whole:sub(10),
    ["damaged"] = whole:sub(1, -9) .. string.char(whole:byte(-8) ~ 1) .. whole:sub(-7),
    ["ends before the game starts"] = whole:sub(1, 14),
  } do
    local result = replay(e2e.write(e2e.path("bad.rec"), bytes), game)
    e2e.equal(result.status, 1)
    e2e.contains(result.err, "bad.rec: ")
    e2e.contains(result.err, cause)
  end
end)

e2e.case("only the latest ten recordings of errors are kept", function()
  local game, temp = e2e.folder { ["main.lua"] = with_fault "error('a slip')" }, e2e.folder()
  local kept = {}
  for i = 1, 12 do
    local failed = e2e.run { "run", game, "--headless", "--no-draw", env = { TMPDIR = temp } }
    kept[i] = assert(failed.err:match("ghost replay (%S+)"), failed.err)
  end
  e2e.equal(e2e.shell("find " .. temp .. " -type f | sort"), table.concat(kept, "\n", 3) .. "\n")
  e2e.contains(replay(kept[12], game).err, "a slip")
end)

e2e.case("the sample of format version 2 plays, and a save that is read again takes no room", function()
  local sample = "tests/samples/recording-v2"
  local expected = "first\t60\nsecond\t40\n"
  local result = replay(sample .. "/reads.rec", sample)
  e2e.equal(result.status .. result.out, "0" .. expected)

  local recording = e2e.path("open.rec")
  local run = e2e.start { "run", sample, "--headless", "--pace", "realtime", "--record", recording }
  run:expect(expected)
  local ticks_and_saves = #e2e.read(recording)
  assert(ticks_and_saves > 20000 and ticks_and_saves < 60000, ticks_and_saves)
end)

e2e.case("the sample of format version 1 plays, and names another solver first", function()
  local sample = "tests/samples/recording-v1"
  local result = replay(sample .. "/run.rec", sample)
  e2e.equal(result.status .. result.out, "0" .. e2e.read(sample .. "/output.txt"))
  local same_solver = e2e.ok { "--version" }.out:find("Box2D 2.4.1", 1, true) ~= nil
  e2e.equal(result.err:find("another solver, Box2D 2.4.1", 1, true) == nil, same_solver)
end)

e2e.case("pairs over objects, sort ties and tostring replay whatever the collector does", function()
  local game = e2e.folder { ["main.lua"] = [[
    local game, set, words = {}, {}, {}
    local makers = { function() return {} end, function() return function() return set end end,
      function() return coroutine.create(print) end, function() return ghost.timer.after(9, print) end }
    function game.update()
      set[makers[math.random(#makers)]()] = math.random(3)
      words["w" .. math.random(40)] = math.random(2) == 1 or nil
      local list = {}
      for key, rank in pairs(set) do
        list[#list + 1] = key
        if math.random(150) == rank then set[key] = nil end
      end
      table.sort(list, function(a, b) return (set[a] or 0) < (set[b] or 0) end)
      for word in next, words do list[#list + 1] = word end
      for i, key in ipairs(list) do list[i] = ("%s %p"):format(key, key) end
      ghost.debug.watch(table.concat(list), next(set) and tostring((next(set))))
    end
    function game.draw()
      local mode = ghost.pak.read("collector.txt")
      for _ = 1, #mode * 20 do local _ = { next(set), pairs(words), tostring {} } end
      collectgarbage(mode)
    end
    return game
  ]], ["collector.txt"] = "count" }
  local recording = record(game, "--ticks", 300, "--seed", 3)
  e2e.equal(replay(recording, game, "--no-draw").status, 0)
  for _, mode in ipairs { "collect", "step", "stop" } do
    e2e.equal(replay(recording, game, "--mount", e2e.folder { ["collector.txt"] = mode }).status, 0)
  end
end)

e2e.finish()
