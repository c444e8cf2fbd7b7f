-- Games exported for Windows.
local e2e = require "e2e"
local wine = require "wine"
local display = wine.display

local function export(game)
  local file = e2e.path("game.exe")
  e2e.ok { "export", game, "--target", "windows", "-o", file }
  return file
end

local keys = e2e.folder({}, "keys")
e2e.shell("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -addext extendedKeyUsage=codeSigning"
  .. " -keyout key.pem -out certificate.pem", keys)

local function sign(file, ...)
  local signed = e2e.path("signed.exe")
  e2e.ok { program = "osslsigncode", cwd = keys, "sign", "-certs", "certificate.pem", "-key", "key.pem",
    "-in", file, "-out", signed, ... }
  e2e.ok { program = "osslsigncode", cwd = keys, "verify", "-CAfile", "certificate.pem", "-in", signed }
  return signed
end

local cave = e2e.folder {
  ["game.json"] = ([[{"id": "test-%d", "title": "Höhle 😀", "version": "v1.20.3-beta", "author": "Ana",
    "icon": "icon.png"}]]):format(math.random(1 << 40)),
  ["main.lua"] = [[return { init = function()
    local runs = (ghost.save.read("runs") or { 0 })[1] + 1
    ghost.save.write("runs", { runs })
    print("run " .. runs)
  end }]],
}
e2e.shell("convert -size 20x10 xc:#ff8000 icon.png", cave)
local exported = export(cave)

e2e.case("it is one small file with a window, which imports only Windows' own DLLs", function()
  assert(#e2e.read(exported) < 5e6, #e2e.read(exported))
  local headers = e2e.ok { program = "x86_64-w64-mingw32-objdump", "-p", exported }.out
  e2e.contains(headers, "(Windows GUI)")
  e2e.contains(headers, "DLL Name: KERNEL32.dll")
  local own = " advapi32 bcrypt gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32"
    .. " version winmm ws2_32 "
  for name in headers:gmatch("DLL Name: (%S+)%.") do e2e.contains(own, " " .. name:lower() .. " ") end
end)

e2e.case("it has the game's title, version and icon, from Linux and from Windows", function()
  local from_windows = e2e.path("game.exe")
  wine.ok { "export", cave, "-o", from_windows }
  for _, file in ipairs { sign(exported), from_windows } do
    e2e.equal(wine.ok { program = wine.probe, "details", wine.path(file) }.out, "number=1.20.3;"
      .. "ProductName=Höhle 😀;FileVersion=v1.20.3-beta;CompanyName=Ana;icon=00000000,ffff8000;")
  end
end)

e2e.case("it saves under %APPDATA%, and runs with a signature of any size", function()
  local signed = sign(exported, "-n", ("long "):rep(15000))
  e2e.equal(wine.ok { program = exported, "--headless", "--ticks", 1 }.out, "run 1\n")
  e2e.equal(wine.ok { program = signed, "--headless", "--ticks", 1 }.out, "run 2\n")
  local id = e2e.read(cave .. "/game.json"):match("test%-%d+")
  e2e.shell(('cd "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/ghost && test -f %s/runs.save && rm -r %s')
    :format(id, id))
  e2e.contains(wine.ok { program = signed, "--licenses" }.out, "Sam Lantinga")
end)

e2e.case("a failure to start shows in a message box", function()
  local cut = e2e.write(e2e.folder({}, "cut") .. "/Cut short.exe", e2e.read(exported):sub(1, -30))
  local game = wine.start { program = cut }
  game:expect("damaged or incomplete")
  display:focus("Cut short.exe")
  display:xdotool("key", "Return")
  e2e.equal(game:wait().status, 1)
end)

e2e.case("a name that Windows would not run is refused", function()
  local result = e2e.run { "export", cave, "--target", "windows", "-o", e2e.path("cave") }
  e2e.contains(result.err, "cave.exe")
end)

for main in e2e.shell("ls games/*/main.lua"):gmatch("[^\n]+") do
  local game = main:match("(.*)/")
  e2e.case(game .. ", signed, is played with real keys, and the run replays on Linux", function()
    local recording = e2e.path("run.rec")
    local run = wine.start { program = sign(export(game)), "--record", recording, "--seed", 1,
      "--save-dir", e2e.path("saves") }
    local title = e2e.read(game .. "/game.json"):match('"title": "(.-)"') or game:match("[^/]+$")
    local window = display:focus(title)
    e2e.wait("the first picture", function() return display:screenshot(window).bytes:find("[^\0\255]") end)
    for _, key in ipairs { "Return", "Return", "Right", "space" } do
      display:xdotool("keydown", key, "sleep", 0.2, "keyup", key, "sleep", 0.2)
    end
    wine.ok { program = wine.probe, "close", title }
    e2e.equal(run:wait().status, 0)

    local played, idle, sound = e2e.path("played.png"), e2e.path("idle.png"), e2e.path("run.wav")
    e2e.ok { "replay", recording, game, "--headless", "--no-draw", "--screenshot", played, "--audio-out", sound }
    local ticks = #e2e.read(sound) // (48000 * 4 // 60)
    e2e.ok { "run", game, "--headless", "--no-draw", "--seed", 1, "--ticks", ticks, "--screenshot", idle,
      "--save-dir", e2e.path("saves") }
    assert(e2e.read(played) ~= e2e.read(idle), "the keys changed nothing")
  end)
end

e2e.finish()
