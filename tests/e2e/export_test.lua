-- `ghost export`, and the file that it writes.
local e2e = require "e2e"

local function export(game, ...)
  local file = e2e.folder({}, "out") .. "/game"
  return file, e2e.ok { "export", game, "-o", file, ... }
end

local function play(file, words)
  return e2e.run { program = file, env = words.env, cwd = words.cwd, "--headless", "--ticks", 3,
    table.unpack(words) }
end

local function printed(file, words)
  local result = play(file, words or {})
  assert(result.status == 0, result.err)
  return result.out
end

local function copy_changed(file, change)
  local copy = e2e.write(e2e.path("copy"), change(e2e.read(file)))
  e2e.shell("chmod +x " .. e2e.quote(copy))
  return copy
end

local function flip(bytes, at)
  return bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ 1) .. bytes:sub(at + 1)
end

-- Bytes that do not compress, and so can be found in the file.
local function noise(size)
  local bytes = {}
  math.randomseed(1)
  for i = 1, size do bytes[i] = string.char(math.random(0, 255)) end
  return table.concat(bytes)
end

local GAME = [[
local mode = ghost.app.args[1]
local x = 0
return {
  init = function()
    if mode == "read" then print(ghost.pak.read(ghost.app.args[2]):sub(1, 20)) end
    if mode == "files" then print(table.concat(ghost.pak.files(), " ")) end
  end,
  update = function()
    if ghost.input.down("right") then x = x + 10 end
    if mode == "fail" and x >= 20 then
      ghost.log.warn("about to fall")
      error("fell off the world")
    end
  end,
  draw = function()
    ghost.render.clear(0, 0, 1)
    ghost.render.color(1, 0, 0)
    ghost.render.rect(x, 0, 10, 10)
  end,
}
]]

local game = e2e.folder({ ["main.lua"] = GAME, ["data/word.txt"] = "plain" }, "cave")
local plain = export(game)
local right = e2e.write(e2e.path("input"), "1 right 1\n")

e2e.case("the file runs from any folder under any name, and keeps its saves", function()
  local counter = export(e2e.folder { ["game.json"] = '{"id": "counter"}', ["main.lua"] = [[
    return { init = function()
      local runs = (ghost.save.read("runs") or { 0 })[1] + 1
      ghost.save.write("runs", { runs })
      print(runs)
    end }]] })
  local moved = e2e.folder({}, "my spiele: é") .. "/re named.bin"
  e2e.shell(("cp %s %s"):format(e2e.quote(counter), e2e.quote(moved)))
  e2e.equal(printed(counter), "1\n")
  e2e.equal(printed(moved, { cwd = "/" }), "2\n")
  e2e.equal(printed(moved, { "--save-dir", e2e.path() }), "1\n")
end)

e2e.case("it takes input, and writes a screenshot and a recording that replays", function()
  local picture, recording = e2e.path("shot.png"), e2e.path("run.rec")
  printed(plain, { "--input", right, "--screenshot", picture, "--record", recording })
  local image = e2e.image(picture)
  e2e.equal(image:pixel(35, 5), 255)
  e2e.equal(image:pixel(25, 5), 0)
  e2e.equal(e2e.ok { "replay", recording, game, "--headless" }.err, "")
end)

e2e.case("it carries the player, which is linked without the developer's tools", function()
  local player, cache = e2e.ghost .. "-player", e2e.folder({}, "cache")
  printed(plain, { env = { XDG_CACHE_HOME = cache } })
  local unpacked = e2e.shell("find . -name ghost-game", cache):match("[^\n]+")
  assert(e2e.read(cache .. "/" .. unpacked) == e2e.read(player))

  local function symbols(files)
    return e2e.shell("nm --defined-only --extern-only " .. files, e2e.ghost:match("^(.*)/"))
  end
  local in_player, in_ghost, shared = symbols("ghost-player"), symbols("ghost"), {}
  e2e.contains(in_player, " run_frame\n")
  for name in symbols("libghost_tools.a libghost_cli.a"):gmatch(" [TDR] ([%a][%w_]*)\n") do
    if in_player:find(" " .. name .. "\n", 1, true) then shared[#shared + 1] = name end
  end
  e2e.equal(table.concat(shared, " "), "")
  for _, name in ipairs { "timeline_open", "debugger_create", "script_probe", "export_command" } do
    e2e.contains(in_ghost, " " .. name .. "\n")
    e2e.lacks(in_player, " " .. name .. "\n")
  end
end)

e2e.case("without the player, export says what is missing and writes nothing", function()
  local alone = e2e.folder({}, "alone")
  e2e.shell("cp " .. e2e.quote(e2e.ghost) .. " ghost", alone)
  local result = e2e.run { program = alone .. "/ghost", "export", game, "-o", alone .. "/game" }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "ghost-player")
  e2e.contains(result.err, "`cmake --build build`")
  assert(not e2e.exists(alone .. "/game"))
end)

e2e.case("a player of another version or solver is refused", function()
  local version, solver = e2e.read(e2e.ghost:match("^.*/") .. "stamp.txt"):match("(.-)\n(.-)\n")
  local other = e2e.folder({ ["ghost-player"] = "" }, "other")
  e2e.shell("cp " .. e2e.quote(e2e.ghost) .. " ghost", other)
  for _, stamp in ipairs { { "0.0.9", solver }, { version, "Box2D 1.0.0" } } do
    e2e.write(other .. "/stamp.txt", table.concat(stamp, "\n"))
    local result = e2e.run { program = other .. "/ghost", "export", game, "-o", other .. "/game" }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, ("is Ghost %s with %s, but this is Ghost %s with %s")
      :format(stamp[1], stamp[2], version, solver))
    assert(not e2e.exists(other .. "/game"))
  end
end)

e2e.case("an unknown target is a usage error", function()
  local result = e2e.run { "export", game, "--target", "linus", "-o", e2e.path() }
  e2e.equal(result.status, 2)
  e2e.contains(result.err, "did you mean 'linux'?")
end)

e2e.case("an exported game's window has the game's own class and icon", function()
  local folder = e2e.folder { ["cave.lua"] = "return {}",
    ["game.json"] = '{"id": "deep-cave", "title": "Deep", "icon": "icon.png"}' }
  e2e.shell("convert -size 2x1 'xc:#102030' icon.png", folder)
  local display = e2e.display()
  display:start { program = export(folder .. "/cave.lua") }
  local window = display:focus("Deep")
  local function property(...)
    return e2e.ok { program = "xprop", "-display", display.name, "-id", window, ... }.out
  end
  e2e.contains(property("WM_CLASS"), '"deep-cave", "deep-cave"')
  e2e.wait("the icon", function()
    return property("32x", "_NET_WM_ICON"):find("= 0x2, 0x1, 0xff102030, 0xff102030", 1, true)
  end)
end)

e2e.case("a bad icon is named by run, check and export", function()
  local folder = e2e.folder { ["main.lua"] = "return {}", ["text.png"] = "text" }
  e2e.shell("convert -size 1025x1 xc:red wide.png", folder)
  for name, cause in pairs { ["no.png"] = "no such file", ["text.png"] = "an icon must be a PNG",
    ["wide.png"] = "an icon is at most 1024" } do
    e2e.write(folder .. "/game.json", ('{\n"icon": "%s"}'):format(name))
    for _, words in ipairs { { "run", folder, "--headless", "--ticks", 1 }, { "check", folder },
      { "export", folder, "-o", e2e.path() } } do
      local result = e2e.run(words)
      e2e.equal(result.status, 1)
      e2e.contains(result.out .. result.err, "game.json:2: ")
      e2e.contains(result.out .. result.err, name .. ": " .. cause)
    end
  end
end)

e2e.case("the author's options are refused", function()
  for _, words in ipairs { { "--trust" }, { "--debug", 1 }, { "--mount", game }, { "run" } } do
    e2e.equal(play(plain, words).status, 2)
  end
  local help = e2e.ok { program = plain, "--help" }.out
  e2e.contains(help, "--save-dir")
  e2e.lacks(help, "ghost run")
end)

e2e.case("tests, dot files, keys and earlier exports stay out", function()
  local folder = e2e.folder {
    ["main.lua"] = GAME .. "-- dlc.pub", ["main_test.lua"] = "", ["tests/shot.png"] = "x",
    [".env"] = "x", [".git/config"] = "x", ["art/.hidden"] = "x", ["art/a.png"] = "x",
    ["art/a.psd"] = "x", ["notes/todo.txt"] = "x", ["main.lua~"] = "x",
  }
  e2e.ok { "pak", "keygen", "studio", cwd = folder }
  e2e.shell("cp studio.key backup.txt; cp studio.pub dlc.pub; cp " .. plain .. " old", folder)
  local file, result = export(folder, "--exclude", "*.psd", "--exclude", "notes/", "--list")
  e2e.contains(result.out, "art/a.png\ndlc.pub\nmain.lua\n")
  e2e.equal(printed(file, { "--", "files" }), "art/a.png dlc.pub main.lua\n")
end)

e2e.case("a zipped game exports with the paks that it names", function()
  local folder = e2e.folder { ["main.lua"] = GAME, ["game.json"] = '{"paks": ["more.pak"]}' }
  e2e.ok { "pak", "create", folder .. "/more.pak", e2e.folder { ["deep.txt"] = "inside" } }
  local zip = e2e.path("game.zip")
  e2e.shell("zip -qr " .. zip .. " .", folder)
  e2e.equal(printed(export(zip), { "--", "read", "deep.txt" }), "inside\n")
end)

e2e.case("links inside the game are followed, but not in circles nor out of it", function()
  local folder = e2e.folder { ["main.lua"] = GAME, ["d/a.txt"] = "a" }
  e2e.shell("ln -s . loop; ln -s .. d/up; ln -s d/a.txt b.txt; ln -s " .. game .. " out", folder)
  e2e.equal(printed(export(folder), { "--", "files" }), "b.txt d/a.txt main.lua\n")
  e2e.ok { "check", folder }
end)

e2e.case("a single script exports as the game", function()
  local folder = e2e.folder { ["main.lua"] = "error('no')", ["b.lua"] = "print('b') return {}" }
  e2e.equal(printed((export(folder .. "/b.lua"))), "b\n")
end)

e2e.case("a signed game refuses a changed asset, and an encrypted one shows none", function()
  local secret = "TREASURE-IS-UNDER-IT" .. noise(100000)
  local folder = e2e.folder { ["main.lua"] = GAME, ["secret.bin"] = secret }
  e2e.ok { "pak", "keygen", "studio", cwd = folder }
  local read = { "--", "read", "secret.bin" }
  local signed = export(folder, "--sign", folder .. "/studio.key")
  e2e.equal(printed(signed, read), "TREASURE-IS-UNDER-IT\n")
  local changed = play(copy_changed(signed, function(bytes)
    return flip(bytes, assert(bytes:find("TREASURE", 1, true)))
  end), read)
  e2e.equal(changed.status, 1)
  e2e.equal(changed.out, "")
  e2e.contains(changed.err, "secret.bin")

  -- A whole pak with sound checksums, but from another's key, under this file's own table.
  e2e.ok { "pak", "keygen", "other", cwd = folder }
  local other = e2e.read((export(folder, "--sign", folder .. "/other.key")))
  local swapped = play(copy_changed(signed, function(bytes)
    local table_size = string.unpack("<I8", bytes, #bytes - 23) + 24
    return other:sub(1, -table_size - 1) .. bytes:sub(-table_size)
  end), read)
  e2e.equal(swapped.status, 1)
  e2e.contains(swapped.err, "sign")

  local sealed = export(folder, "--sign", folder .. "/studio.key", "--encrypt", "open sesame")
  e2e.equal(printed(sealed, read), "TREASURE-IS-UNDER-IT\n")
  local bytes = e2e.read(sealed)
  for _, word in ipairs { "TREASURE", "secret.bin", "open sesame" } do
    assert(not bytes:find(word, 1, true), word)
  end
  -- The key that it carries is the stretched one, and its pak needs no stretching at each start.
  local table_at = #bytes - 23 - string.unpack("<I8", bytes, #bytes - 23)
  local pak_at, _, _, key = string.unpack("<I8I8s1s1", bytes, table_at)
  e2e.equal(key, "622d4e051850557288ded6e36283e3fa47076e8437688fe615d645bc9642cd23")
  e2e.equal(bytes:sub(pak_at + 1, pak_at + 9), "GHOSTPAK\1")
end)

e2e.case("mods load in order, and only if game.json allows", function()
  local function add_mods(file)
    local mods = file:gsub("game$", "mods")
    e2e.write(mods .. "/a/data/word.txt", "first")
    e2e.write(mods .. "/readme.txt", "not a mod")
    e2e.ok { "pak", "create", mods .. "/b.pak", e2e.folder { ["data/word.txt"] = "second" } }
    return file
  end
  local open = add_mods(export(e2e.folder {
    ["main.lua"] = GAME, ["data/word.txt"] = "plain", ["game.json"] = '{"mods": true}' }))
  e2e.equal(printed(open, { cwd = "/", "--", "read", "data/word.txt" }), "second\n")
  e2e.equal(printed(open, { "--no-mods", "--", "read", "data/word.txt" }), "plain\n")
  e2e.equal(printed(add_mods(plain), { "--", "read", "data/word.txt" }), "plain\n")
end)

e2e.case("an error is told plainly, and saved with the log and a recording", function()
  local saves = e2e.path("saves")
  local result = play(plain, { "--input", right, "--save-dir", saves, "--", "fail" })
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "has stopped because of an error")
  e2e.contains(result.err, saves .. "/error-report")
  e2e.lacks(result.err:lower(), "traceback")
  local log = e2e.read(saves .. "/error-report/error.log")
  e2e.contains(log, "At tick 2: main.lua:12: fell off the world")
  e2e.contains(log, "about to fall")
  local again = e2e.run { "replay", saves .. "/error-report/error.rec", game, "--headless" }
  e2e.contains(again.err, "main.lua:12: fell off the world")
end)

e2e.case("the notices of all that it carries travel with it", function()
  local cache = e2e.path("cache")
  local notices = e2e.ok { program = plain, env = { XDG_CACHE_HOME = cache }, "--licenses" }.out
  for _, part in ipairs { "PUC-Rio", "Erin Catto", "Bitstream", "Sam Lantinga",
    "GNU LESSER GENERAL PUBLIC LICENSE", "SDL2_mixer", "Xiph.org", "David Reid", "Claudio Matsuoka" } do
    e2e.contains(notices, part)
  end
  local unpacked = e2e.shell("ls " .. cache .. "/*/*")
  e2e.contains(unpacked, "libSDL2-")
  for name in unpacked:gmatch("lib%S+") do e2e.contains(notices, name) end
  e2e.lacks(notices, "libreadline")
  e2e.lacks(unpacked, "libX11") -- This machine has its own.
end)

e2e.case("SDL3 travels if it is loaded, as it is where SDL2 is sdl2-compat", function()
  if e2e.sanitized then return end -- A sanitizer's library must be the first that is loaded.
  local folder, cache = e2e.folder({ ["sdl3.c"] = "int stands_for_sdl3;" }, "sdl3"), e2e.path("cache")
  e2e.shell("cc -shared -Wl,-soname,libSDL3.so.0 -o libSDL3.so.0 sdl3.c", folder)
  local file = e2e.path("game")
  e2e.ok { "export", e2e.folder { ["main.lua"] = "return {}" }, "-o", file,
    env = { LD_PRELOAD = folder .. "/libSDL3.so.0" } }
  printed(file, { env = { XDG_CACHE_HOME = cache } })
  e2e.contains(e2e.shell("cat */*/libSDL3.so.0", cache), "stands_for_sdl3")
end)

e2e.case("a damaged cache is mended, and an unfit one passed over", function()
  local cache = e2e.path("cache")
  local env = { XDG_CACHE_HOME = cache }
  printed(plain, { env = env })
  local library = e2e.shell("ls " .. cache .. "/*/*/libphysfs*"):match("[^\n]+")
  local whole = e2e.read(library)
  e2e.write(library, flip(whole, 1))
  printed(plain, { env = env })
  assert(e2e.read(library) == whole)

  e2e.shell(("rm %s; chmod 777 %s/ghost-runtime-*"):format(library, cache))
  printed(plain, { env = env })
  assert(not e2e.exists(library))
  printed(plain, { env = { XDG_CACHE_HOME = plain, HOME = plain } })
end)

e2e.case("bytes may be appended to the file, even another export", function()
  local other = e2e.read((export(e2e.folder { ["main.lua"] = "print('other') return {}" })))
  for _, tail in ipairs { "\0", "GHOSTEX1", noise(65536 - 10), other } do
    local longer = copy_changed(plain, function(bytes) return bytes .. tail end)
    e2e.equal(printed(longer, { "--", "read", "data/word.txt" }), "plain\n")
  end
end)

e2e.case("a runtime that has long gone unused is removed, but none that is in use", function()
  local env = { XDG_CACHE_HOME = e2e.path("cache") }
  printed(plain, { env = env })
  local own = e2e.shell("ls -d " .. env.XDG_CACHE_HOME .. "/*/*"):match("[^\n]+")
  local cache = own:match("(.*)/")
  local old, recent, busy = ("a"):rep(16), ("b"):rep(16), ("c"):rep(16)
  for _, name in ipairs { old, recent, busy, "notes" } do e2e.write(cache .. "/" .. name .. "/file", "") end
  e2e.shell("cp /bin/sh " .. busy, cache)
  e2e.start { program = cache .. "/" .. busy .. "/sh", "-c", "echo up; kill -STOP $$" }:expect("up")
  e2e.shell("touch -d '100 days ago' *; touch -d '80 days ago' " .. recent, cache)
  printed(plain, { env = env })
  assert(not e2e.exists(cache .. "/" .. old))
  for _, name in ipairs { recent, busy, "notes" } do assert(e2e.exists(cache .. "/" .. name .. "/file"), name) end
  e2e.equal(e2e.shell("find " .. own .. " -maxdepth 0 -mtime -1"), own .. "\n")
end)

e2e.case("a file that was cut short says so", function()
  local result = play(copy_changed(plain, function(bytes) return bytes:sub(1, -1000) end), {})
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "damaged or incomplete")
end)

e2e.case("mistakes are refused, and cost no file", function()
  local function refuses(status, part, ...)
    local result = e2e.run { "export", ... }
    e2e.equal(result.status, status)
    e2e.contains(result.err, part)
  end
  local out = e2e.path("out")
  refuses(2, "-o FILE", game)
  refuses(1, "is no game", e2e.folder { ["a.txt"] = "" }, "-o", out)
  refuses(1, "game.json:1:", e2e.folder { ["main.lua"] = "", ["game.json"] = "{" }, "-o", out)
  refuses(1, "not a signing key", game, "-o", out, "--sign", game .. "/main.lua")
  refuses(1, "left alone", game, "-o", game .. "/main.lua")
  e2e.equal(e2e.read(game .. "/main.lua"), GAME)
  assert(not e2e.exists(out))
end)

e2e.finish()
