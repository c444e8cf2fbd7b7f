-- `ghost run`, headless.
local e2e = require "e2e"

local function play(source, ...)
  local files = type(source) == "table" and source or { ["main.lua"] = source }
  return e2e.run { "run", e2e.folder(files), "--headless", ... }
end

local function fails(result, status, ...)
  for _, part in ipairs { ... } do e2e.contains(result.err, part) end
  e2e.equal(result.status, status)
end

local CALLS = [[
  local game = {}
  function game.init() print("init", ghost.app.tick, table.unpack(ghost.app.args)) end
  function game.update(dt) print("update", ghost.app.tick, dt) end
  function game.draw() print("draw", ghost.app.alpha) end
  function game.quit() print("quit") end
  return game
]]

e2e.case("--help and --version", function()
  e2e.contains(e2e.ok { "--help" }.out, "ghost run <path>")
  e2e.contains(e2e.ok { "run", "--help" }.out, "--screenshot FILE")
  assert(e2e.ok { "--version" }.out:find("^Ghost %d.*Box2D %d%.%d%.%d"))
end)

e2e.case("callbacks run in order, with the game's arguments and tick rate", function()
  local result = play({ ["main.lua"] = CALLS, ["game.json"] = '{"tick_rate": 50}' },
    "--ticks", 2, "--", "--a", "b c")
  e2e.equal(result.out, "init\t0\t--a\tb c\nupdate\t1\t0.02\ndraw\t1.0\nupdate\t2\t0.02\ndraw\t1.0\nquit\n")
  e2e.equal(result.err, "")
end)

e2e.case("app.quit gives the exit status", function()
  e2e.equal(play("return { update = function() ghost.app.quit(7) end }").status, 7)
  e2e.equal(play("return { init = function() ghost.app.quit() end, update = error }").status, 0)
end)

e2e.case("the seed decides math.random", function()
  local source = "print(math.random(1 << 40)) return {}"
  local function roll(...) return play(source, "--ticks", 0, ...).out end
  e2e.equal(roll(), roll("--seed", 0))
  assert(roll() ~= roll("--seed", 1))
end)

e2e.case("a game is a folder, a file, a link or a zip, from any working directory", function()
  local game = e2e.folder({ ["main.lua"] = 'print((require "lib.word")) return {}',
    ["lib/word.lua"] = 'return "hello"' }, "my gäme")
  local zip, link = e2e.path("game.zip"), e2e.path("link")
  e2e.shell(("zip -qr %s . && ln -s \"$PWD\" %s"):format(e2e.quote(zip), e2e.quote(link)), game)
  for _, form in ipairs { { ".", game }, { "main.lua", game }, { "..", game .. "/lib" },
    { game .. "/", "/" }, { link, "/" }, { zip, "/" } } do
    e2e.equal(e2e.ok { "run", form[1], "--headless", "--ticks", 1, cwd = form[2] }.out, "hello\n")
  end
end)

e2e.case("--mount lies over the game, after a restart too", function()
  local mod = e2e.folder { ["word.txt"] = "mod" }
  local result = play({ ["word.txt"] = "game", ["main.lua"] = [[
    print(ghost.pak.read("word.txt"))
    return { update = function() ghost.app.restart() end }
  ]] }, "--mount", mod, "--ticks", 2)
  e2e.equal(result.out, "mod\nmod\n")
end)

e2e.case("wrong usage exits 2 with one message", function()
  fails(e2e.run {}, 2, "ghost run <path>")
  fails(e2e.run { "rnu" }, 2, "did you mean 'run'?")
  fails(e2e.run { "run" }, 2, "name the game")
  fails(play(CALLS, "--tick", 1), 2, "did you mean '--ticks'?")
  fails(play(CALLS, "--ticks", "ten"), 2, "--ticks takes a whole number", "'ten'")
  fails(play(CALLS, "--ticks"), 2, "needs a value")
  fails(play(CALLS, "--pace", "slow"), 2, "'realtime', 'fast'")
end)

e2e.case("a wrong path, game.json or input script is named, with its line", function()
  fails(e2e.run { "run", "no/such/game", "--headless" }, 1, "no/such/game")
  fails(play { ["mian.lua"] = "" }, 1, "main.lua", "mian.lua")
  local function configured(json) return play { ["main.lua"] = CALLS, ["game.json"] = json } end
  fails(configured '{\n"width": 10,\n}', 1, "game.json:3:")
  fails(configured '{\n\n"widht": 10}', 1, "game.json:3:", "did you mean 'width'?")
  fails(configured '{"title": "x",\n"height": "tall"}', 1, "game.json:2:", "'height'")
  fails(configured '{\n"id": "../x"}', 1, "game.json:2:")
  fails(configured '{"actions": {\n"jump": ["key:spcae"]}}', 1, "game.json:2:", "space")
  fails(configured "[]", 1, "game.json:1:", "an object")
  local script = e2e.write(e2e.path("moves.txt"), "1 left 1\nsoon left 0\n")
  fails(play(CALLS, "--input", script), 1, "moves.txt:2:")
  fails(play(CALLS, "--ticks", 1, "--screenshot", "/no/such/folder/a.png"), 1, "/no/such/folder/a.png")
end)

e2e.case("with no display and no --headless it says so", function()
  fails(e2e.run { "run", "games/minimal" }, 1, "--headless")
end)

e2e.case("an error prints file, line and traceback, and exits 1", function()
  local result = play { ["main.lua"] = 'local foe = require "foe"\nreturn { update = function()\nfoe.hit() end }',
    ["foe.lua"] = "local M = {}\nfunction M.hit()\n  return M.hp - 1\nend\nreturn M" }
  fails(result, 1, "foe.lua:3: attempt to perform arithmetic", "stack traceback", "main.lua:3:")
  fails(play "local x = = 1", 1, "main.lua:1: unexpected symbol")
  fails(play "\nerror { code = 5 }", 1, "main.lua:2: {code = 5}")
  fails(play "coroutine.wrap(function()\nerror('deep', 0) end)()", 1, "main.lua:2: deep")
  fails(play "local function f() return 1 + f() end f()", 1, "stack overflow", "more calls")
end)

e2e.case("a main file in another form is shown the right one", function()
  fails(play "function love.draw() end", 1, "main.lua:1:", "function game.draw()", "return game")
  fails(play "function update() end", 1, "main.lua", "function game.draw()", "return game")
  e2e.contains(play("return { udpate = print }", "--ticks", 1).err, "did you mean game.update?")
  fails(play "local game = {} function game:update(dt) print(dt + 1) end return game", 1,
    "write game.update with a dot")
end)

e2e.case("a BOM, CRLF and UTF-16 keep true line numbers", function()
  local source = "local a = 1\r\n\r\nerror('é')\r\n"
  local wide = source:gsub(utf8.charpattern, function(c) return ("<I2"):pack(utf8.codepoint(c)) end)
  for _, text in ipairs { "\239\187\191" .. source, "\255\254" .. wide } do
    fails(play(text), 1, "main.lua:3: é")
  end
  fails(play(string.dump(load "return {}")), 1, "main.lua", "compiled Lua")
end)

e2e.case("an endless loop is stopped wherever it hides", function()
  for _, loop in ipairs {
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "coroutine.wrap(function() while true do end end)()",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "xpcall(function() while true do end end, function() while true do end end)",
    "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()",
  } do
    fails(play { ["main.lua"] = "return { update = function()\n" .. loop .. " end }",
      ["game.json"] = '{"limits": {"tick_seconds": 0.1}}' }, 1, "main.lua:2:", "endless loop", "traceback")
  end
end)

e2e.case("memory past the limit is refused, naming the limit", function()
  fails(play { ["main.lua"] = "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(9999) .. i end",
    ["game.json"] = '{"limits": {"lua_megabytes": 8}}' }, 1, "not enough memory", "8 MB")
end)

e2e.case("--trust gives the full libraries", function()
  local source = "print(io.open(ghost.app.args[1]) ~= nil, os.execute ~= nil) return {}"
  local outside = e2e.write(e2e.path(), "x")
  e2e.equal(play(source, "--ticks", 0, "--", outside).out, "false\tfalse\n")
  e2e.equal(play(source, "--ticks", 0, "--trust", "--", outside).out, "true\ttrue\n")
end)

e2e.case("a game may restart at its start, but not for ever", function()
  for _, source in ipairs { "return { init = ghost.app.restart }", "ghost.app.restart() return {}" } do
    local endless = play(source, "--ticks", 10)
    e2e.equal(endless.status, 1)
    e2e.contains(endless.err, "main.lua: ghost.app.restart was called before the first tick")
  end
  e2e.equal(play([[
    if not ghost.save.read("made") then ghost.save.write("made", {}) ghost.app.restart() end
    return { update = function() print("tick") end }
  ]], "--ticks", 1, "--save-dir", e2e.path("saves")).out, "tick\n")
end)

e2e.case("the log is quiet by default, and passes no escape sequence", function()
  local source = [[ghost.log.info("fine", 1) ghost.log.warn("odd\27[2J") return {}]]
  local quiet = play(source, "--ticks", 0).err
  e2e.lacks(quiet, "fine")
  e2e.contains(quiet, "odd")
  e2e.lacks(quiet, "\27")
  e2e.contains(play(source, "--ticks", 0, "--log", "info").err, "fine 1")
end)

e2e.case("--screenshot needs no display", function()
  local shot = e2e.path("shot.png")
  play({ ["game.json"] = '{"width": 64, "height": 48}', ["main.lua"] = [[return { draw = function()
    ghost.render.clear(0, 0, 1) ghost.render.rect(ghost.app.tick * 10, 0, 10, 10) end }]] },
    "--ticks", 3, "--screenshot", shot)
  local image = e2e.image(shot)
  e2e.equal(image.width .. "x" .. image.height, "64x48")
  e2e.equal(table.concat({ image:pixel(35, 5) }, " "), "255 255 255 255")
  e2e.equal(table.concat({ image:pixel(25, 5) }, " "), "0 0 255 255")
end)

e2e.case("a stall of five seconds brings no leap, and draw interpolates", function()
  local game = e2e.start { "run", e2e.folder { ["main.lua"] = [[
    local game, ticks, mover = {}, 0, ghost.world.spawn { x = 0, y = 0, vx = 60 }
    function game.update()
      ticks = ticks + 1
      if ghost.app.tick % 5 == 0 then print("going") end
    end
    function game.draw()
      assert(ticks <= 12, "a leap")
      assert(math.abs(mover.x - (ghost.app.tick - 1 + ghost.app.alpha)) < 0.01)
      if ticks >= 11 then print("caught up") end
      ticks = 0
    end
    return game
  ]] }, "--headless", "--pace", "realtime" }
  game:expect("going")
  game:signal("STOP")
  e2e.shell("sleep 5")
  game:signal("CONT")
  game:expect("caught up")
  game:signal("TERM")
  e2e.equal(game:wait().status, 0)
end)

e2e.finish()
