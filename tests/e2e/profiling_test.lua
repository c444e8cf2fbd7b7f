-- The profiler and the log, as a game and its command line reach them.
local e2e = require "e2e"
package.path = package.path .. ";/usr/share/lua/5.4/?.lua"
local json = require "dkjson"

local function game(main, config)
  return e2e.folder { ["main.lua"] = main, ["game.json"] = config }
end

local ZONED = [[
  local profiler, game = ghost.profiler, {}
  function game.update()
    collectgarbage("stop")
    local before = collectgarbage("count")
    profiler.begin_zone('say "hi"')
    profiler.begin_zone("inner")
    profiler.end_zone()
    profiler.end_zone()
    assert(ghost.app.tick == 1 or collectgarbage("count") == before, "zones made garbage")
    print({}, math.random(), ghost.debug.checksum())
  end
  function game.draw() ghost.render.rect(0, 0, 9, 9) end
  return game]]

e2e.case("--profile writes nested slices, and changes nothing in the run", function()
  local folder, path = game(ZONED), e2e.path("trace.json")
  local plain = e2e.ok { "run", folder, "--headless", "--ticks", 5 }
  e2e.equal(e2e.ok { "run", folder, "--headless", "--ticks", 5, "--profile", path }.out, plain.out)
  local counts, last = {}, {}
  for _, event in ipairs(json.decode(e2e.read(path)).traceEvents) do
    if counts["draw calls"] == 5 then break end -- The rest is `quit`.
    counts[event.name], last[event.name] = (counts[event.name] or 0) + 1, event
  end
  for _, name in ipairs { "frame", "inner", 'say "hi"', "draw", "collector", "particles" } do
    e2e.equal(counts[name], 5)
  end
  e2e.equal(last["draw calls"].args.count, 1)
  local nest = { last.frame, last.update, last['say "hi"'], last.inner }
  for i = 2, #nest do
    local outer, inner = nest[i - 1], nest[i]
    assert(inner.ts >= outer.ts and inner.ts + inner.dur <= outer.ts + outer.dur + 1e-4, inner.name)
  end
end)

e2e.case("samples find the hot function, inside a coroutine too", function()
  local folder = game [[
    local function hot()
      local finish = ghost.debug.clock("thread") + 0.3
      repeat for _ = 1, 100000 do end until ghost.debug.clock("thread") > finish
    end
    local game = {}
    function game.update()
      ghost.profiler.set_enabled(true)
      coroutine.wrap(function() hot() end)()
    end
    game.quit = ghost.profiler.report
    return game]]
  local report = e2e.ok { "run", folder, "--headless", "--ticks", 1 }.out
  e2e.equal(report:match("samples:\n[ %d.]+%% +([^\n]+)"), "hot main.lua:1")
end)

e2e.case("an endless loop is still stopped while it is sampled", function()
  local folder = game("return { update = function() while true do end end }",
    '{"limits": {"tick_seconds": 0.1}}')
  local path = e2e.path("trace.json")
  e2e.contains(e2e.run { "run", folder, "--headless", "--profile", path }.err, "endless loop")
  e2e.contains(e2e.read(path), '"update main.lua:1"')
end)

e2e.case("a script switches levels, sinks and prefixes", function()
  local saves = e2e.path("saves")
  local folder = game [[
    local log = ghost.log
    log.info("hidden")
    log.set_level("info")
    log.info("timed")
    log.set_enabled("timestamps", false)
    log.set_file("logs/run.txt")
    log.write("warn", "ai", "lost", 3)
    log.set_enabled("console", false)
    log.error("file only")
    log.set_file(nil)
    log.error("nowhere")
    return {}]]
  local err = e2e.ok { "run", folder, "--headless", "--ticks", 0, "--save-dir", saves }.err
  assert(err:match("^ *%d+%.%d%d%d info  game: timed\nwarn  ai: lost 3\n$"), err)
  e2e.equal(e2e.read(saves .. "/logs/run.txt"), "warn  ai: lost 3\nerror game: file only\n")
end)

e2e.case("a script's log file stays in the save folder", function()
  local saves, outside = e2e.folder({}, "saves"), e2e.folder({}, "outside")
  e2e.shell(("ln -s %s link"):format(e2e.quote(outside)), saves)
  local folder = game [[
    for _, name in ipairs { "../x.log", ghost.app.args[1] .. "/x.log", "slot.save" } do
      assert(not pcall(ghost.log.set_file, name), name)
    end
    ghost.log.set_file("link/x.log")
    return {}]]
  local run = e2e.ok { "run", folder, "--headless", "--ticks", 0, "--save-dir", saves,
    "--", outside }
  e2e.contains(run.err, "symbolic links are not followed")
  e2e.equal(e2e.shell("ls", outside), "")
end)

e2e.case("--log-file appends, and a script cannot take it away", function()
  local folder = game "ghost.log.set_file(nil) ghost.log.warn('kept') return {}"
  local path = e2e.write(e2e.path("run.log"), "before\n")
  e2e.ok { "run", folder, "--headless", "--ticks", 0, "--log-file", path }
  assert(e2e.read(path):match("^before\n.* warn  game: kept\n$"))
  e2e.contains(e2e.run { "run", folder, "--headless", "--log-file", folder }.err, "cannot write")
end)

e2e.case("on a pipe, every line comes before the error report", function()
  local folder = game "for i = 1, 5000 do ghost.log.warn('line', i) end error('the end')"
  local text = e2e.shell(("%s run %s --headless 2>&1 | cat"):format(
    e2e.quote(e2e.ghost), e2e.quote(folder)))
  e2e.equal(select(2, text:gsub("game: line %d+\n", "")), 5000)
  e2e.contains(text, "game: line 5000\nmain.lua:1: the end")
end)

e2e.finish()
