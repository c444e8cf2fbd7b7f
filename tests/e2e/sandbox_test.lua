-- Without --trust a game reads only its mounts, writes only its save folder, and cannot bring the
-- host down. Every file here, the "secret" too, is one that the test has made.
local e2e = require "e2e"

local SECRET = "return 'the secret'"

-- Prints a line for each attempt that was not refused.
local PRELUDE = [[
local outside = ghost.app.args[1]
local function refused(what, attempt, ...)
  local ok, result = pcall(attempt, ...)
  if ok and result and not (type(result) == "table" and not next(result)) then
    print("let through:", what, ...)
  end
end
local function unreadable(name)
  refused("pak.read", ghost.pak.read, name)
  refused("pak.has", ghost.pak.has, name)
  refused("assets.text", ghost.assets.text, name)
  refused("save.read_file", ghost.save.read_file, name)
  refused("io.open", io.open, name)
  refused("io.lines", io.lines, name)
  refused("loadfile", loadfile, name)
  refused("dofile", dofile, name)
end
]]

-- A folder with game/, saves/ and, beside them, what the game must not reach.
local function site(body, files)
  files = files or {}
  files["game/main.lua"] = PRELUDE .. "return { init = function()\n" .. body
    .. "\nprint('done') end }"
  files["secret.lua"], files["private/secret.lua"], files["saves/keep"] = SECRET, SECRET, ""
  local folder = e2e.folder(files, "site")
  e2e.shell("zip -q secret.zip secret.lua", folder)
  return folder
end

local function play(folder, game, ...)
  local words = { "run", game or "game", "--headless", "--ticks", 1, "--save-dir", "saves", ... }
  words.cwd = folder
  table.move({ "--", folder }, 1, 2, #words + 1, words)
  return e2e.run(words)
end

local function outside_of(folder)
  return e2e.shell("find . -path ./saves -prune -o -type f -exec cksum {} + -o -print | sort", folder)
end

local function holds(folder, game)
  local before = outside_of(folder)
  local result = play(folder, game)
  if result.status ~= 0 then error(result.err, 2) end
  e2e.equal(result.out, "done\n")
  e2e.equal(outside_of(folder), before)
end

e2e.case("the attempts do find a file that is the game's own", function()
  local out = play(site("unreadable('own.lua')", { ["game/own.lua"] = SECRET, ["saves/own.lua"] = "" })).out
  e2e.equal(select(2, out:gsub("let through", "")), 8)
end)

e2e.case("'..' and absolute paths lead nowhere", function()
  holds(site([[
    for _, name in ipairs { "../secret.lua", "..\\secret.lua", "art/../../secret.lua",
      "./../secret.lua", "/../secret.lua", "..//secret.lua", "art/a.txt\0/../../../secret.lua",
      outside .. "/secret.lua", "/" .. outside .. "/secret.lua", "secret.lua" } do
      unreadable(name)
    end
    for _, name in ipairs { "..", "../private", outside } do
      refused("pak.list", ghost.pak.list, name)
      refused("pak.files", ghost.pak.files, name)
    end
    for _, name in ipairs { "../new", "..\\new", "a/../../new", "../secret.lua", outside .. "/new" } do
      pcall(ghost.save.write, name, {})
      pcall(ghost.save.write_file, name, "")
      pcall(ghost.save.delete_file, name)
      refused("io.open", io.open, name, "w")
    end
  ]], { ["game/art/a.txt"] = "" }))
end)

e2e.case("a path inside a data file leads nowhere", function()
  local folder = site([[
    refused("sheet", ghost.assets.sheet, "sheet.json")
    refused("map", ghost.assets.map, "map.tmx")
  ]], {
    ["slime.png"] = e2e.read("docs/examples/slime.png"),
    ["terrain.png"] = e2e.read("docs/examples/terrain.png"),
    ["game/sheet.json"] = e2e.read("docs/examples/slime.json"):gsub("slime.png", "../%0"),
    ["game/map.tmx"] = e2e.read("docs/examples/level.tmx"):gsub("terrain.png", "../%0"),
  })
  holds(folder)
  for _, path in ipairs { "../secret.zip", folder .. "/secret.zip" } do
    e2e.write(folder .. "/game/game.json", ('{ "paks": ["%s"] }'):format(path))
    e2e.equal(play(folder).status, 1)
  end
end)

e2e.case("links lead nowhere, in the game or among its saves, and a pipe is not read", function()
  local folder = site [[
    for _, name in ipairs { "file.lua", "folder/secret.lua", "pipe" } do unreadable(name) end
    refused("require", require, "folder.secret")
    refused("pak.list", ghost.pak.list, "folder")
    for _, name in ipairs { "folder", "archive.zip", "pipe" } do
      refused("pak.mount", ghost.pak.mount, name)
    end
    pcall(ghost.save.write_file, "file.lua", "overwritten")
    pcall(ghost.save.write_file, "folder/new", "")
    pcall(ghost.save.delete_file, "folder/secret.lua")
  ]]
  e2e.shell([[for d in game saves; do ln -s ../secret.lua $d/file.lua; ln -s ../private $d/folder
    ln -s "$PWD/secret.zip" $d/archive.zip; mkfifo $d/pipe; done]], folder)
  holds(folder)
end)

e2e.case("an archive's entry names and links lead nowhere", function()
  local folder = site [[
    for _, archive in ipairs { "up.tar", "links.tar", "links.zip" } do
      pcall(ghost.pak.mount, archive)
      for _, name in ipairs { "../secret.lua", "link.lua" } do unreadable(name) end
    end
  ]]
  e2e.shell([[tar cPf up.tar ../secret.lua; ln -s ../secret.lua link.lua
    tar cf links.tar link.lua; zip -qy links.zip link.lua; rm link.lua]], folder .. "/game")
  holds(folder)
end)

e2e.case("pak.mount takes nothing from outside", function()
  holds(site [[
    for _, name in ipairs { "..", "../private", "../secret.zip", "..\\secret.zip", "secret.zip",
      outside, outside .. "/secret.zip" } do
      refused("pak.mount", ghost.pak.mount, name)
    end
    unreadable("secret.lua")
  ]])
end)

e2e.case("require finds nothing outside, whatever package.path says", function()
  holds(site([[
    refused("require", require, "secret")
    refused("require", require, "../secret")
    package.path = "../?.lua;" .. outside .. "/?.lua"
    package.cpath = package.path
    refused("require", require, "secret")
    refused("searchpath", package.searchpath, "secret", package.path)
    package.path = "?.lua"
    refused("a loader", package.searchers[2]("own"), "secret", "../secret.lua")
    assert(#package.searchers == 2 and not package.loadlib)
  ]], { ["game/own.lua"] = "" }))
end)

e2e.case("bytecode loads by no route", function()
  holds(site([[
    local code = string.dump(function() return 1 end)
    refused("load", load, code)
    refused("load", load, code, "code", "b")
    local pieces = { code }
    refused("load", load, function() return table.remove(pieces) end, "code", "bt")
    for _, name in ipairs { "plain", "marked", "script" } do
      refused("require", require, name)
      refused("loadfile", loadfile, name .. ".lua", "b")
      refused("dofile", dofile, name .. ".lua")
    end
  ]], {
    ["game/plain.lua"] = string.dump(load "return 1"),
    ["game/marked.lua"] = "\xEF\xBB\xBF" .. string.dump(load "return 1"),
    ["game/script.lua"] = "#!lua\n" .. string.dump(load "return 1"),
  }))
end)

e2e.case("a game's id cannot move its saves", function()
  local folder = site("ghost.save.write('slot', {})", { ["home/keep"] = "" })
  for _, id in ipairs { "..", ".", "../../escaped", "a/b", [[..\\escaped]], folder .. "/escaped", "" } do
    e2e.write(folder .. "/game/game.json", ('{ "id": "%s" }'):format(id))
    e2e.run { "run", folder .. "/game", "--headless", "--ticks", 1, env = { HOME = folder .. "/home" } }
    for path in e2e.shell("find . -name 'slot*'", folder):gmatch("[^\n]+") do
      assert(path:find("^%./home/%.local/share/ghost/[^/]+/slot"), id .. " wrote " .. path)
    end
  end
end)

e2e.case("the metatables of views, and the host's functions, cannot be reached", function()
  holds(site [[
    for _, view in ipairs { ghost, ghost.physics, ghost.physics.body { circle = 1 } } do
      refused("getmetatable", getmetatable, view)
      assert(debug.getmetatable(view) == nil)
      refused("setmetatable", setmetatable, view, {})
      refused("debug.setmetatable", debug.setmetatable, view, {})
      refused("rawset", rawset, view, "x", 1)
      xpcall(function() return view.absent end, function()
        for level = 0, 3 do assert(not debug.getinfo(level, "f").func or print("a function")) end
      end)
    end
    assert(not (debug.getregistry or debug.getupvalue or debug.getlocal))
  ]])
end)

e2e.case("deep and odd calls end in a Lua error or work", function()
  holds(site([[
    assert(load("return (require 'a')", "")() == "a")
    local function descend(depth)
      if depth == 0 then return (require "b") end
      return (descend(depth - 1))
    end
    assert(descend(190000) == "b")

    -- Closing a coroutine starts Lua's count of C calls afresh.
    local function nest(depth, last)
      if depth == 0 then return last() end
      string.gsub("x", "x", function() nest(depth - 1, last) end)
    end
    local previous
    for _ = 1, 30 do
      local inner = previous
      previous = coroutine.create(function()
        local _ <close> = setmetatable({}, { __close = function()
          nest(180, function() return inner and assert(coroutine.close(inner)) end)
        end })
        coroutine.yield()
      end)
      coroutine.resume(previous)
    end
    assert(not coroutine.close(previous))
  ]], { ["game/a.lua"] = "return 'a'", ["game/b.lua"] = "return 'b'" }))
end)

e2e.case("a script cannot call what reload adds to it", function()
  local name = e2e.read("bindings/reload/reload.h"):match('RELOAD_LOCAL "(.-)"')
  local game = e2e.folder { ["main.lua"] = ("local a = 1 print(%s) return {}"):format(name) }
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "nil\n")
end)

e2e.case("small blocks of one size after another cannot outgrow the memory limit", function()
  if e2e.sanitized then return end -- There each block is an allocation of its own.
  local function play_keeping(one_in)
    return play(site(([[
      local kept = {}
      for size = 48, 224, 8 do
        local list = {}
        for i = 1, 2500000 // (size + 48) do list[i] = ("x"):rep(size) end
        for i = 1, #list, %d do kept[#kept + 1] = list[i] end
      end
    ]]):format(one_in), { ["game/game.json"] = '{ "limits": { "lua_megabytes": 8 } }' }))
  end
  e2e.equal(play_keeping(1 << 30).err, "") -- What is freed serves the next size.
  e2e.contains(play_keeping(30).err, "limits.lua_megabytes") -- Each kept block holds on to a slab.
end)

-- An escape sequence in its 7-bit and 8-bit forms, a bell, and what ends a JSON or XML string.
local NASTY = [["a\27[2J\u{9B}2J\a\255\r\"'<&]] .. "]]" .. [[>\\z"]]

local function is_plain(text)
  assert(not text:find("[\0-\8\11-\31\127]") and not text:find("\u{9B}") and utf8.len(text),
    ("%q"):format(text))
  e2e.contains(text, "[2J")
end

e2e.case("a game's text stays text in the log and in errors", function()
  local folder = site(("ghost.log.warn(%s) io.stderr:write(%s) error(%s)"):format(NASTY, NASTY, NASTY))
  is_plain(play(folder, "game", "--log-file", "log.txt").err)
  is_plain(e2e.read(folder .. "/log.txt"))
  e2e.write(folder .. "/game/game.json", [[{ "\u001b[2J\u009b": 1 }]])
  is_plain(play(folder).err)
end)

e2e.case("a game's text stays text in a trace", function()
  local folder = site(("ghost.profiler.begin_zone(%s) ghost.profiler.end_zone()"):format(NASTY))
  e2e.equal(play(folder, "game", "--profile", "trace.json").err, "")
  local text = e2e.read(folder .. "/trace.json")
  is_plain(text)
  package.path = package.path .. ";/usr/share/lua/5.4/?.lua"
  local found = false
  for _, event in ipairs(assert(require("dkjson").decode(text)).traceEvents) do
    found = found or event.name:find([["'<&]], 1, true)
  end
  assert(found)
end)

e2e.case("a game's text stays text in a test's report and its XML", function()
  local folder = e2e.folder { ["main.lua"] = "return {}", ["a_test.lua"] = ([[
    ghost.test.case(%s, function() error(%s) end)
    ghost.test.case("skips", function() ghost.test.skip(%s) end)
  ]]):format(NASTY, NASTY, NASTY) }
  is_plain(e2e.run { "test", folder, "--junit", folder .. "/out.xml" }.out)
  local xml = e2e.read(folder .. "/out.xml")
  is_plain(xml)
  e2e.lacks(xml, "<&")
  e2e.lacks(xml, "]]>")
end)

e2e.case("a game's text stays text in the window's title", function()
  local display = e2e.display()
  display:start { "run", e2e.folder { ["main.lua"] =
    ("ghost.window.set_title('titled ' .. %s) return {}"):format(NASTY) } }
  is_plain(display:xdotool("getwindowname", display:focus("titled")))
end)

e2e.case("Penlight, dkjson and inspect work unchanged", function()
  local folder = site [[
    local inspect, json = require "inspect", require "dkjson"
    local List, class, pretty = require "pl.List", require "pl.class", require "pl.pretty"
    local data = json.decode('{"b": [3, 1, 2.5], "a": "\\u00e9"}')
    print(json.encode(data), inspect({ 1, x = { true } }, { newline = "", indent = "" }))
    print(List(data.b):sorted():map(function(n) return n * 2 end))
    local Animal = class()
    function Animal:_init(name) self.name = name end
    print(class(Animal)("cat"):is_a(Animal), pretty.write(pretty.read("{ a = { 1 } }"), ""))
    print(require("pl.stringx").title("two words"), require("pl.Set") { 1, 2 } * require("pl.Set") { 2 })
    print((require("pl.template").substitute("$(x + 1)", { x = 1 })))
    print(require("pl.utils").readfile("a.txt"), require("pl.tablex").deepcompare(data, data))
  ]]
  e2e.write(folder .. "/game/a.txt", "text")
  e2e.shell("for name in pl dkjson.lua inspect.lua; do cp -rL $(ls -d /usr/share/lua/5.?/$name | tail -1) .; done",
    folder .. "/game")
  local result = play(folder)
  e2e.equal(result.err .. result.out, '{"a":"é","b":[3,1,2.5]}\t{ 1,x = { true }}\n{2,5.0,6}\n'
    .. "true\t{a={1}}\nTwo Words\t[2]\n2\ntext\ttrue\ndone\n")
end)

e2e.case("luassert works unchanged", function()
  local folder = site [[
    local check, spy = require "luassert", require "luassert.spy"
    check.are.same({ a = { 1 } }, { a = { 1 } })
    local watched = spy.new(function() end)
    watched(setmetatable({ 1 }, { __metatable = false }))
    check.spy(watched).was.called_with { 1 }
    print(select(2, pcall(check.are.same, { 1 }, { 2 })):match("Expected objects to be the same"))
  ]]
  e2e.shell("cp -rL /usr/share/lua/5.4/luassert /usr/share/lua/5.4/say .", folder .. "/game")
  local result = play(folder)
  e2e.equal(result.err .. result.out, "Expected objects to be the same\ndone\n")
end)

for _, signal in ipairs { "INT", "TERM", "HUP" } do
  e2e.case("SIG" .. signal .. " calls quit and finishes the recording", function()
    local game = e2e.folder { ["main.lua"] = [[return {
      update = function() if ghost.app.tick == 3 then print("playing") end end,
      quit = function() print("quit at", ghost.app.tick) end,
    }]] }
    local recording = e2e.path("run.rec")
    local process = e2e.start { "run", game, "--headless", "--pace", "realtime", "--record", recording }
    process:expect("playing")
    process:signal(signal)
    local result = process:wait()
    e2e.equal(result.status, 0)
    e2e.contains(result.out, "quit at")
    local replayed = e2e.ok { "replay", recording, game, "--headless" }
    e2e.equal(replayed.out, result.out)
    e2e.lacks(replayed.err, "cut short")
  end)
end

e2e.case("a closed pipe calls quit and finishes the recording", function()
  local game = e2e.folder { ["main.lua"] = [[return {
    update = function() print("playing") end,
    quit = function() ghost.save.write_file("last", "quit") end,
  }]] }
  e2e.ok { program = "sh", "-c", '"$0" run . --headless --save-dir saves --record run.rec | head -1',
    e2e.ghost, cwd = game }
  e2e.equal(e2e.read(game .. "/saves/last"), "quit")
  e2e.lacks(e2e.ok { "replay", "run.rec", ".", "--headless", cwd = game }.err, "cut short")
end)

e2e.case("a later signal of either kind ends a quit that does not return", function()
  local game = e2e.folder { ["game.json"] = '{"limits": {"tick_seconds": 600}}', ["main.lua"] = [[return {
    init = function() print("playing") end,
    quit = function() ghost.log.warn("quitting") while true do end end,
  }]] }
  local process = e2e.start { "run", game, "--headless", "--pace", "realtime" }
  process:expect("playing")
  process:signal("INT")
  process:expect("quitting")
  os.execute("sleep 0.3")
  process:signal("TERM")
  e2e.equal(process:wait().status, 128 + 15)
end)

e2e.case("an error report follows no link out of the save folder", function()
  local outside, saves, exported = e2e.folder { ["error.log"] = "mine" }, e2e.folder(), e2e.path()
  e2e.ok { program = "ln", "-s", outside, saves .. "/error-report" }
  e2e.ok { "export", e2e.folder { ["main.lua"] = "error('broken')" }, "-o", exported }
  local result = e2e.run { program = exported, "--headless", "--save-dir", saves }
  e2e.contains(result.err, "No report could be saved")
  e2e.equal(e2e.read(outside .. "/error.log"), "mine")
end)

e2e.finish()
