-- Which files leave the maker's machine, through `export`, `pak create` and `pak build`.
local e2e = require "e2e"

local out = e2e.path("exported")

local function sorted(names)
  table.sort(names)
  return table.concat(names, " ")
end

-- The names that an export holds, and all that was printed.
local function exported(game, ...)
  local result, names = e2e.ok { "export", game, "-o", out, "--list", ... }, {}
  for line in result.out:gmatch("[^\n]+") do
    if not line:find(" ") then names[#names + 1] = line end
  end
  return sorted(names), result.out .. result.err
end

local function names_in(pak)
  return (e2e.ok { "pak", "list", pak }.out:gsub(" *%d+  ([^\n]*)\n", "%1 "):sub(1, -2))
end

local function refused(game, ...)
  local file = e2e.path("refused")
  local result = e2e.run { "export", game, "-o", file, ... }
  e2e.equal(result.status, 1)
  assert(not e2e.exists(file))
  return result.err
end

local function folder_of(files, names)
  for name in names:gmatch("%S+") do files[name] = name:find("%.lua$") and "return {}" or "1" end
  return e2e.folder(files)
end

e2e.case("private files stay out of an export and of a pak, and the summary says so", function()
  local game = folder_of({
    ["paks.json"] = '{"paks": [{"out": "../built.pak", "files": ["."]}]}',
    ["deploy"] = "-----BEGIN RSA PRIVATE KEY-----\n",
  }, [[main.lua art/a.png main.lua.bak main.lua.orig #main.lua# main.lua~ .main.lua.swp art/A.PSD
    art/a.aseprite art/a.blend1 art/Thumbs.db debug.log debug.log.1 release.p12 secrets.env .env
    node_modules/x/index.js .vscode/settings.json id_rsa a_test.lua]])
  e2e.ok { "run", game, "--headless", "--ticks", 1, "--record", game .. "/bug" }
  local names, said = exported(game)
  e2e.equal(names, "art/a.png main.lua paks.json")
  e2e.contains(said, "left out (logs): debug.log, debug.log.1\n")
  e2e.contains(said, "left out (recordings): bug\n")
  local pak = e2e.path("a.pak")
  e2e.contains(e2e.ok { "pak", "create", pak, game }.out, "left out (logs)")
  e2e.equal(names_in(pak), names)
  e2e.ok { "pak", "build", game .. "/paks.json" }
  e2e.equal(names_in(game .. "/../built.pak"), names)
end)

e2e.case("the maker can ask for any file but a signing key", function()
  local game = folder_of({ ["game.json"] = '{"include": ["demos/*.rec", "k*"], "exclude": "*.md"}' },
    "main.lua demos/a.rec b.rec .config/x a.log README.md")
  e2e.ok { "pak", "keygen", "k", cwd = game }
  e2e.write(game .. "/keys.txt", "the key:\n" .. e2e.read(game .. "/k.key"))
  local names, said = exported(game, "--include", ".config")
  e2e.equal(names, ".config/x demos/a.rec game.json k.pub main.lua")
  e2e.contains(said, "k.key: it is a secret signing key")
  local pak = e2e.path("a.pak")
  e2e.ok { "pak", "create", pak, "a.log", "keys.txt", "demos", "--include", "*.rec", cwd = game }
  e2e.equal(names_in(pak), "a.log a.rec")
  local loose = folder_of({}, "a.png a.psd node_modules/b.js")
  e2e.shell(("%s pak create %s *"):format(e2e.quote(e2e.ghost), e2e.quote(pak)), loose)
  e2e.equal(names_in(pak), "a.png")
end)

e2e.case("what the game names goes in, also when it builds the name", function()
  local game = folder_of({
    ["game.json"] = '{"id": "a"}',
    ["list.json"] = '{"door": "doors/red.key", "image": "art/hero.aseprite"}',
    ["unused.lua"] = 'return "release.p12"',
    ["main.lua"] = [[
      local read, dir = ghost.pak.read, "test"
      return { init = function()
        for n = 1, 2 do read("items/" .. tostring(n + 0) .. ".key") end
        read(("story/day%02d.log"):format(1))
        for _, name in ipairs { "crash_test" } do require("levels." .. name) end
        read(dir .. "/room.txt")
        read("levels/" .. ghost.pak.list("levels")[1])
        read(ghost.assets.json("list.json") and ".hidden/a")
        ghost.save.write_file("debug.log", "") -- "notes.bak"
      end }]],
  }, [[items/1.key items/2.key story/day01.log levels/crash_test.lua test/room.txt .hidden/a
    doors/red.key art/hero.aseprite items/1.key.bak levels/z.bak release.p12 debug.log notes.bak]])
  e2e.equal(exported(game), ".hidden/a doors/red.key game.json items/1.key items/2.key "
    .. "levels/crash_test.lua list.json main.lua story/day01.log test/room.txt unused.lua")
  e2e.ok { program = out, "--headless", "--ticks", 1 }
  local pak = e2e.path("items.pak")
  e2e.ok { "pak", "create", pak, game .. "/items" }
  e2e.equal(names_in(pak), "1.key 2.key")
end)

e2e.case("Aseprite files and a Tiled project go in if maps, sheets or manifests need them", function()
  local sprite = e2e.read(e2e.root .. "/tests/lua/formats/art/hero.aseprite")
  local files = {
    ["main.lua"] = 'ghost.assets.map "a.tmx" ghost.assets.sheet "cut.json" ghost.assets.sheet "bat" return {}',
    ["game.json"] = '{"manifest": "list.json"}',
    ["list.json"] = '{"assets": [{"kind": "sheet", "directory": "art", "names": ["bat", "old"]}]}',
    ["cut.json"] = '{"image": "art/cut.ase", "frames": [[0, 0, 1, 1]]}',
    ["art/old.json"] = '{"frames": [{"filename": "old.aseprite", "frame": [0, 0, 1, 1]}], "meta": {}}',
    ["art/old.png"] = e2e.read(e2e.root .. "/tests/lua/assets/white.png"),
    ["a.tmx"] = [[<map width="1" height="1" tilewidth="2" tileheight="2">
      <tileset tilewidth="2" tileheight="2"><image source="art/tiles.aseprite"/></tileset></map>]],
    ["a.tiled-project"] = '{"propertyTypes": [{"type": "class", "members": []}]}',
    ["b.tiled-project"] = '{"propertyTypes": []}',
  }
  for name in ("bat.aseprite cut.ase old.aseprite tiles.aseprite unused.aseprite"):gmatch("%S+") do
    files["art/" .. name] = sprite
  end
  e2e.equal(exported(e2e.folder(files)), "a.tiled-project a.tmx art/bat.aseprite art/cut.ase art/old.json "
    .. "art/old.png art/tiles.aseprite cut.json game.json list.json main.lua")
  e2e.ok { program = out, "--headless", "--ticks", 1 }
end)

e2e.case("a name may be put together from strings that stand apart", function()
  local game = folder_of({ ["main.lua"] = [[
    local ENDING = ".key"
    local function load(dir, name, ending) return ghost.pak.read(dir .. "/" .. name .. "." .. ending) end
    for n = 1, 1 do ghost.pak.read("levels/" .. n .. ENDING) end
    load("logs", "captain", "log")
    ghost.pak.read(table.concat({ "sub", "door.key" }, "/"))
    print("Send debug.log to us")
    return {}]] }, "levels/1.key logs/captain.log sub/door.key debug.log logs/build.log")
  e2e.equal(exported(game), "levels/1.key logs/captain.log main.lua sub/door.key")
  e2e.ok { program = out, "--headless", "--ticks", 1 }
end)

e2e.case("a named file that cannot go in stops the export", function()
  local outside = folder_of({}, "a.txt")
  for code, cause in pairs {
    ['local name = "shared/a.txt"'] = "shared, which cannot go in: a symbolic link leads outside",
    ['local name = "shared/" .. #arg'] = "shared, which cannot go in",
    ['local name = "k.key"'] = "k.key, which cannot go in: it is a secret signing key",
    ['require "extra"'] = "extra.lua, which cannot go in: it is excluded",
  } do
    local game = folder_of({ ["main.lua"] = code }, "extra.lua")
    e2e.shell("ln -s " .. e2e.quote(outside) .. " shared", game)
    e2e.ok { "pak", "keygen", "k", cwd = game }
    e2e.contains(refused(game, "--exclude", "extra.lua"), "main.lua names " .. cause)
  end
  local asks = folder_of({ ["main.lua"] = [[
    if ghost.pak.has("cheats.txt") then print(ghost.pak.read("cheats.txt")) end
    if ghost.pak.has("extra.lua") then require "extra" end]] }, "cheats.txt extra.lua")
  e2e.equal(exported(asks, "--exclude", "cheats.txt", "--exclude", "extra.lua"), "main.lua")
end)

e2e.case("a single script takes what it names, and not its folder", function()
  local desk = folder_of({
    ["lib/init.lua"] = 'return ghost.pak.read("lib/table.csv")',
    ["levels/1.json"] = '{"tiles": "../art/tiles.txt"}',
    ["assets.json"] = '{"assets": [{"kind": "text", "names": ["intro"]}]}',
    ["pong.lua"] = [[
      require "lib"
      return { init = function()
        ghost.assets.load_manifest("assets.json")
        for n = 1, 2 do ghost.assets.json("levels/" .. n .. ".json") end
        for name in ("ball bat"):gmatch("%a+") do ghost.assets.text(name .. ".txt") end
        print("p" .. 1, "taxes")
      end }]],
  }, [[lib/table.csv levels/2.json levels/notes.md art/tiles.txt art/me.png ball.txt bat.txt
    intro.txt passwords.txt taxes/2025.csv main.lua other.lua]])
  local names, said = exported(desk .. "/pong.lua")
  e2e.equal(names, "art/tiles.txt assets.json ball.txt bat.txt intro.txt levels/1.json "
    .. "levels/2.json lib/init.lua lib/table.csv main.lua")
  e2e.contains(said, "passwords.txt")
  e2e.ok { program = out, "--headless", "--ticks", 1 }
end)

e2e.case("patterns take folders, and one that matches nothing is an error", function()
  local game = folder_of({}, "main.lua a.md art/a.md art/old/b.MD art/notes.txt notes/c")
  for pattern, left in pairs {
    ["art/*.md"] = "a.md art/notes.txt art/old/b.MD main.lua notes/c",
    ["art/**/*.md"] = "a.md art/notes.txt main.lua notes/c",
    ["*.md"] = "art/notes.txt main.lua notes/c",
    ["notes*"] = "a.md art/a.md art/old/b.MD main.lua",
    [".\\art\\"] = "a.md main.lua notes/c",
  } do
    e2e.equal(exported(game, "--exclude", pattern), left)
  end
  e2e.contains(refused(game, "--exclude", "old"), "--exclude 'old' matches no file")
  e2e.contains(refused(game, "--include", "*.log"), "--include '*.log' matches no file")
  e2e.write(game .. "/paks.json", '{"paks": [{"out": "a.pak", "files": ["art"]}]}')
  e2e.equal(e2e.run { "pak", "build", "paks.json", "--exclude", "x", cwd = game }.status, 1)
  assert(not e2e.exists(game .. "/a.pak"))
  e2e.write(game .. "/game.json", '{\n"exclude": ["tols"]}')
  e2e.contains(refused(game), "game.json:2: exclude 'tols' matches no file")
end)

e2e.case("a game that cannot run is refused, but not for a script that it never loads", function()
  for code, fault in pairs {
    ['require "boss"'] = "boss.lua:1:",
    ['require("bo" .. "ss" .. arg[1])'] = "boss.lua:1:",
    ['ghost.assets.texture("gone.png")'] = "main.lua:1: gone.png: no such file",
    ['require "rules"'] = "rules.lua:1: module 'gone' not found",
  } do
    local game = e2e.folder { ["main.lua"] = code, ["boss.lua"] = "return {",
      ["rules.lua"] = 'local _ = jit and require "ffi", require "gone"' }
    local said = refused(game)
    e2e.contains(said, fault)
    e2e.lacks(said, "ffi")
  end
  local _, said = exported(e2e.folder { ["main.lua"] = "return {}", ["scratch.lua"] = "return {" })
  e2e.contains(said, "warning: scratch.lua:1:")
end)

e2e.case("a game that saves needs an id, and the one offered keeps its saves", function()
  local game = e2e.folder({ ["main.lua"] = [[
    local save = ghost.save
    return { init = function() print(save.read("a") ~= nil) save.write("a", {}) end }]],
  }, ("あ"):rep(50))
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "false\n")
  local line = refused(game):match('"id": "[^"]*"')
  assert(utf8.len(line))
  e2e.write(game .. "/game.json", "{" .. line .. "}")
  exported(game)
  e2e.equal(e2e.ok { program = out, "--headless", "--ticks", 1 }.out, "true\n")
end)

e2e.case("a name in the wrong case stops a pak, and the right one is offered", function()
  for given, meant in pairs { ["art/Hero.txt"] = "hero.txt", ["Art/hero.txt"] = "art" } do
    local list = ('{"paks": [{"out": "a.pak", "files": ["b", "%s"]}]}'):format(given)
    local folder = folder_of({ ["paks.json"] = list }, "art/hero.txt b")
    local result = e2e.run { "pak", "build", "paks.json", cwd = folder }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, "did you mean '" .. meant .. "'")
  end
end)

e2e.case("the bundled games ship no tools, tests or notes", function()
  for game in e2e.shell("ls -d games/*/"):gmatch("%S+") do
    local names = exported(game)
    e2e.contains(names, "main.lua")
    for _, part in ipairs { "tools/", "test", "README", "paks.json" } do e2e.lacks(names, part) end
  end
end)

e2e.finish()
