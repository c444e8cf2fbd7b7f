-- ghost.exe, as a maker on Windows uses it.
local e2e = require "e2e"
local wine = require "wine"

e2e.case("every command works on a long path with spaces, backslashes and any Unicode", function()
  local top = e2e.folder({}, "My Games é日本😀")
  local game = top .. ("/" .. ("long "):rep(20) .. "name"):rep(3) .. "/пещера"
  local path = wine.path(game)
  e2e.contains(wine.ok { "new", path }.out, "пещера")
  assert(e2e.exists(game .. "/main.lua"))
  wine.ok { "check", path }
  wine.ok { "test", path }
  wine.ok { "run", path, "--headless", "--ticks", 9, "--save-dir", path .. "-saves",
    "--record", path .. ".rec", "--screenshot", path .. ".png", "--audio-out", path .. ".wav" }
  assert(e2e.image(game .. ".png").width > 0 and e2e.exists(game .. ".wav"))
  wine.ok { "replay", path .. ".rec", path, "--headless", "--no-draw" }
  wine.ok { "pak", "create", path .. ".pak", path }
  wine.ok { "pak", "extract", path .. ".pak", path .. "-again" }
  e2e.equal(e2e.read(game .. "-again/main.lua"), e2e.read(game .. "/main.lua"))
  wine.ok { "export", path, "-o", "out\\洞.exe", cwd = top }
  wine.ok { program = top .. "/out/洞.exe", "--headless", "--ticks", 3, "--save-dir", path .. "-saves" }
  e2e.contains(wine.run { "export", path, "-o", "game", "--target", "linux" }.err, "only on Linux")
end)

e2e.case("the zip has all that it takes to run a game, and to export for Windows and the web", function()
  local folder = e2e.folder({}, "unpacked")
  e2e.shell(("unzip -q %s/ghost-*-windows.zip && mv ghost-* ghost"):format(e2e.quote(wine.ghost:match("(.*)/"))),
    folder)
  local function ghost(...) wine.ok { program = "ghost.exe", cwd = folder .. "/ghost", ... } end
  ghost("export", "games\\linesweeper", "-o", "..\\game.exe")
  wine.ok { program = folder .. "/game.exe", "--headless", "--ticks", 3, "--save-dir", e2e.path("saves") }
  ghost("export", "games\\linesweeper", "--target", "web", "-o", "..\\site")
  assert(e2e.exists(folder .. "/site/index.html") and e2e.exists(folder .. "/ghost/docs/tutorial.md"))
end)

e2e.case("a name in the wrong case is refused in the same words as on Linux", function()
  local game = e2e.folder { ["art/hero.txt"] = "", ["main.lua"] = [[
    print(select(2, pcall(ghost.pak.read, "Art/Hero.txt")))
    return {}]] }
  local words = { "run", game, "--headless", "--ticks", 1 }
  local refusal = wine.ok(words).out
  e2e.contains(refusal, "art/hero.txt")
  e2e.equal(refusal, e2e.ok(words).out)
end)

-- Wine makes no junctions, and shows a link to a folder as one.
e2e.case("no name that a script gives, and no junction, leads out of the game or its saves", function()
  local outside, saves = e2e.folder({ secret = "hidden" }, "outside"), e2e.folder({}, "saves")
  local game = e2e.folder { ["a.txt"] = "hidden", ["main.lua"] = [[
    for _, name in ipairs(ghost.app.args) do
      for _, read in ipairs { ghost.pak.read, ghost.save.read_file } do
        local ok, text = pcall(read, name)
        if ok and text then print("reached " .. name) end
      end
    end
    print((pcall(ghost.save.write_file, "out/planted", "x")), ghost.pak.read("a.txt"))
    return {}]] }
  e2e.shell(("ln -s %s %s/out && ln -s %s %s/out"):format(outside, game, outside, saves))
  local secret = wine.path(outside .. "/secret")
  local result = wine.ok { "run", game, "--headless", "--ticks", 1, "--save-dir", saves, "--",
    secret, "\\\\?\\" .. secret, "./" .. secret, "Z:a.txt", "out/secret", "a.txt.", "a.txt ",
    "a.txt::$DATA", "CON", "NUL", "aux.txt" }
  e2e.equal(result.out, "false\thidden\n")
  e2e.equal(e2e.shell("ls", outside), "secret\n")
end)

e2e.case("an archive's entries become files in the folder, and none replaces another", function()
  local names = { "CON", "C:x", "a.txt", "a.txt.", "a.txt:stream", "b", "B" }
  local files, pak, out = {}, e2e.path("odd.pak"), e2e.path("out")
  for _, name in ipairs(names) do files[name] = name .. "\n" end
  e2e.shell("zip -q " .. e2e.quote(pak) .. " *", e2e.folder(files))
  local result = wine.run { "pak", "extract", pak, out }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "names another file")
  e2e.equal(e2e.shell("cat * | LC_ALL=C sort | xargs", out), "B C:x CON a.txt a.txt. a.txt:stream\n")
end)

e2e.case("the debugger stops at a breakpoint that is set by a Windows path", function()
  local game = e2e.folder { ["main.lua"] = "return { update = function()\n  local here = 1\nend }" }
  local run = wine.start { "run", game, "--headless", "--pace", "realtime", "--debug", 0 }
  local port = e2e.wait("the port", function() return (run:err() .. run:out()):match("127%.0%.0%.1:(%d+)%D") end)
  local path = wine.path(game .. "/main.lua"):gsub("^Z", "z"):gsub("\\", "\\\\")
  local requests = ""
  for number, request in ipairs {
    '"initialize", "arguments": {}', '"attach", "arguments": {}',
    '"setBreakpoints", "arguments": {"source": {"path": "' .. path .. '"}, "breakpoints": [{"line": 2}]}',
    '"configurationDone"',
  } do
    local body = ('{"seq": %d, "type": "request", "command": %s}'):format(number, request)
    requests = requests .. ("Content-Length: %d\r\n\r\n%s"):format(#body, body)
  end
  local editor = e2e.start { program = "bash", "-c",
    'exec 3<>/dev/tcp/127.0.0.1/$0; printf %s "$1" >&3; exec cat <&3', port, requests }
  editor:expect('"stopped"')
end)

e2e.case("text in every script has the same sizes and pixels as on Linux", function()
  local game = require("typeset").game()
  local function draw(system, name)
    local out = system.ok { "run", game, "--headless", "--ticks", 1, "--screenshot", game .. name }.out
    return out:match("sizes [^\r\n]*") .. e2e.image(game .. name).bytes
  end
  assert(draw(wine, "-windows.png") == draw(e2e, "-linux.png"), "they differ")
end)

e2e.finish()
