-- What keeps a player's progress and a maker's data: quit, limits, the clock and repeated keys.
local e2e = require "e2e"

local function play(game, ...) return e2e.run { "run", game, "--headless", "--ticks", 1, ... } end

local function saving(update)
  return e2e.folder { ["game.json"] = '{"id": "saving", "title": "Saving", "width": 160, "height": 120}',
    ["main.lua"] = [[return {
      update = function() if ghost.app.tick == 5 then print("playing") end ]] .. (update or "") .. [[ end,
      draw = function() ghost.render.rect(ghost.app.tick % 100, 0, 9, 9) end,
      quit = function() ghost.save.write("progress", {}) end,
    }]] }
end

e2e.case("quit runs when the X server ends, or the window is destroyed", function()
  for _, loss in ipairs { "server", "windowkill", "windowclose" } do
    local display, saves = e2e.display(), e2e.path()
    local game = display:start { "run", saving(), "--save-dir", saves }
    local window = display:focus("Saving")
    game:expect("playing")
    if loss == "server" then display.server:signal("TERM") else display:xdotool(loss, window) end
    game:expect("has gone")
    e2e.equal(game:wait().status, 0)
    assert(e2e.exists(saves .. "/progress.save"), loss)
  end
end)

e2e.case("after an error the log says that quit did not run, if there is one", function()
  e2e.contains(play(saving("error('oops')")).err, "quit did not run")
  e2e.lacks(play(e2e.folder { ["main.lua"] = "return { update = error }" }).err, "quit")
end)

e2e.case("closing while rewound says that nothing is saved", function()
  local display, saves = e2e.display(), e2e.path()
  local game = display:start { "run", e2e.folder { ["game.json"] = '{"title": "Rewound"}', ["main.lua"] = [[
    return {
      update = function() if ghost.app.tick == 30 then print("playing") end end,
      quit = function() ghost.save.write("progress", {}) end,
    }]] }, "--save-dir", saves, "--log", "info" }
  display:focus("Rewound")
  game:expect("playing")
  display:xdotool("key", "F6", "comma")
  game:expect("at tick ")
  game:signal("TERM")
  e2e.contains(game:wait().err, "nothing that quit saves is written")
  assert(not e2e.exists(saves .. "/progress.save"))
end)

e2e.case("a limit on file size is an error, in a game and in a command", function()
  local game = e2e.folder { ["main.lua"] = [[return { init = function()
    print(pcall(ghost.save.write, "big", { ("x"):rep(3000000) }))
  end }]] }
  local function limited(...)
    return e2e.run { program = "sh", "-c", 'ulimit -f 1000; exec "$@"', "sh", e2e.ghost, ... }
  end
  local result = limited("run", game, "--headless", "--ticks", 1, "--save-dir", e2e.path())
  e2e.contains(result.out, "big.save: File too large")
  e2e.equal(result.status, 0)
  result = limited("export", "games/minimal", "-o", e2e.path())
  e2e.contains(result.err, "File too large")
  e2e.equal(result.status, 1)
end)

e2e.case("the kept sample of a version 2 save reads with its vector and its object", function()
  local saves = e2e.folder { ["a.save"] = e2e.read("tests/samples/save/version2.save") }
  local game = e2e.folder { ["main.lua"] = [[local data = ghost.save.read("a")
    print(data.place * 2, ghost.json.encode(data.options)) return {}]] }
  e2e.equal(play(game, "--save-dir", saves).out, "(6, 8)\t{}\n")
end)

e2e.case("a key given twice in game.json or a manifest is an error that names it", function()
  local function fault(files)
    files["main.lua"] = "return {}"
    local result = play(e2e.folder(files))
    e2e.equal(result.status, 1)
    return result.err
  end
  e2e.contains(fault { ["game.json"] = '{"width": 9,\n"width": 8}' },
    "game.json:2: the key 'width' is given twice")
  local long = "jump_with_a_very_long_name_indeed"
  e2e.contains(fault { ["game.json"] = ('{"actions": {"%s": [],\n\n  "%s": []}}'):format(long, long) },
    "game.json:3: the key '" .. long .. "' is given twice")
  e2e.contains(fault { ["game.json"] = '{"manifest": "a.json"}', ["a.json"] = '{"assets": [], "assets": []}' },
    "a.json:1: the key 'assets' is given twice")
end)

e2e.case("decoding stops at the limit on memory, by every way in", function()
  local json = "[" .. ("{},"):rep(3000000) .. "{}]"
  local game = e2e.folder { ["big.json"] = json, ["big.tmj"] = json,
    ["big.tmx"] = "<map>" .. ("<a/>"):rep(8000000) .. "</map>",
    ["game.json"] = '{"limits": {"total_megabytes": 256, "tick_seconds": 600}}',
    ["main.lua"] = "return { init = load(ghost.app.args[1]) }" }
  -- Without the limit, each would run into this cap and report that instead.
  local cap = e2e.sanitized and "" or "ulimit -d 460000; "
  for _, call in ipairs { "ghost.json.decode(ghost.pak.read('big.json'))", "ghost.assets.json('big.json')",
    "ghost.assets.map('big.tmj')", "ghost.assets.map('big.tmx')" } do
    local result = e2e.run { program = "sh", "-c", cap .. 'exec "$@"', "sh", e2e.ghost, "run", game,
      "--headless", "--no-draw", "--ticks", 1, "--", call }
    e2e.contains(result.err, "the game may use 256 MB in all")
    if not e2e.sanitized then e2e.contains(result.err, call:match("assets.*'(.*)'") or "text: ") end
  end
end)

e2e.case("os.time follows the wall clock across a sleep, and a replay sees the same", function()
  local recording = e2e.path("run.rec")
  local folder = e2e.folder { ["main.lua"] = [[local start = os.time()
    print("awake")
    return { update = function()
      local ahead = os.time() - start - os.clock()
      if ahead > 1 then print("slept", os.time(), ghost.app.tick) ghost.app.quit() end
    end }]] }
  local game = e2e.start { "run", folder, "--headless", "--pace", "realtime", "--record", recording }
  game:expect("awake")
  game:signal("STOP")
  os.execute("sleep 2.5")
  game:signal("CONT")
  game:expect("slept")
  e2e.equal(game:wait().out, e2e.ok { "replay", recording, folder, "--headless" }.out)
end)

e2e.case("a loop that waits for the clock is told that it stands still", function()
  local function fault(loop)
    return play(e2e.folder { ["game.json"] = '{"limits": {"tick_seconds": 0.1}}',
      ["main.lua"] = "return { update = function() " .. loop .. " end }" }).err
  end
  e2e.contains(fault("while os.clock() < 9 do end"), "os.clock and os.time stand still within a tick")
  e2e.lacks(fault("while true do end"), "os.clock")
end)

e2e.case("an exported game has no time limit, until the player closes it", function()
  local program = e2e.path("slow")
  e2e.ok { "export", e2e.folder {
    ["game.json"] = '{"id": "slow", "title": "Slow", "limits": {"tick_seconds": 0.1}}',
    ["main.lua"] = [[return { update = function()
      local start = ghost.debug.clock("cpu")
      while ghost.debug.clock("cpu") - start < 2.5 do end
      ghost.log.warn("level ready")
      while true do pcall(os.clock) end
    end }]] }, "-o", program }
  local game = e2e.start { program = program, "--headless", "--save-dir", e2e.path() }
  game:expect("level ready")
  game:signal("TERM")
  e2e.contains(game:wait().err, "still busy 2 seconds after the game was closed")

  local display = e2e.display()
  game = display:start { program = program, "--save-dir", e2e.path() }
  local window = display:focus("Slow")
  game:expect("level ready")
  display:xdotool("windowkill", window)
  game:expect("after the game was closed")
  game:wait()
end)

e2e.finish()
