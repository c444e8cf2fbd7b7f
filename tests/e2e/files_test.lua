-- Games that mount paks and keep saves.
local e2e = require "e2e"

local function game(body, files)
  files = files or {}
  files["main.lua"] = "local pak, save = ghost.pak, ghost.save\n"
    .. "return { init = function() " .. body .. " end }"
  return e2e.folder(files)
end

local function play(path, ...)
  return e2e.ok { "run", path, "--headless", "--ticks", 1, ... }
end

local function pack(out, files, ...)
  e2e.ok { "pak", "create", out, e2e.folder(files), ... }
  return out
end

e2e.case("a game and the paks inside it act alike in a folder and in every archive", function()
  local folder = game([[
    local stage = pak.mount("stage.pak", { scope = "stage" })
    local mod = pak.mount("mods/red", { at = "art" })
    print(pak.read("art/a.txt"), pak.source("art/a.txt"), stage.format, stage.scope)
    print(table.concat(pak.list("art"), " "), table.concat(pak.files("mods"), " "))
    pak.unmount(mod)
    print(pak.read("art/a.txt"), mod.alive, #pak.read("big"), require "enemies.bat")
    print(pak.unmount_scope("stage"), pak.read("art/a.txt"), pak.has("big"), #pak.mounts())
  ]], { ["art/a.txt"] = "base", ["mods/red/a.txt"] = "red", ["mods/red/b.txt"] = "" })
  local parts = {}
  for i = 1, 10000 do parts[i] = string.pack("i8", math.random(0)) end
  pack(folder .. "/stage.pak",
    { ["art/a.txt"] = "stage", big = table.concat(parts), ["enemies/bat.lua"] = "return 'bat'" })
  local parent, name = folder:match("(.*)/(.*)")
  e2e.write(parent .. "/__MACOSX/" .. name .. "/._main.lua", "")
  e2e.shell(("zip -qr g.zip %s __MACOSX; tar cf g.tar ./%s; 7z a g.7z %s"):format(name, name, name),
    parent)
  e2e.ok { "pak", "create", parent .. "/g.pak", folder }
  local expected = play(folder).out
  e2e.contains(expected,
    "red\tmods/red\tghost\tstage\na.txt b.txt\tmods/red/a.txt mods/red/b.txt\n")
  e2e.contains(expected, "stage\tfalse\t80000\tbat")
  e2e.contains(expected, "1\tbase\tfalse\t1\n")
  for _, archive in ipairs { "g.zip", "g.tar", "g.7z", "g.pak" } do
    e2e.equal(play(parent .. "/" .. archive).out, expected)
  end
end)

-- The folder, and the same as a zip, a tar, a 7z and a Ghost pak.
local function in_every_form(folder)
  local out = e2e.folder({}, "archives")
  e2e.shell(("zip -qr %s/g.zip .; tar cf %s/g.tar .; 7z a %s/g.7z ."):format(out, out, out), folder)
  e2e.ok { "pak", "create", out .. "/g.pak", folder }
  return { folder, out .. "/g.zip", out .. "/g.tar", out .. "/g.7z", out .. "/g.pak" }
end

-- Runs `body` with `files` in every form: as the game itself, and mounted by another game.
local function prints_everywhere(body, files, expected)
  local bare = game(body)
  for _, form in ipairs(in_every_form(game(body, files))) do
    e2e.equal(form .. ": " .. play(form).out, form .. ": " .. expected)
    e2e.equal(form .. ": " .. play(bare, "--mount", form).out, form .. ": " .. expected)
  end
end

e2e.case("dots and slashes name one module, and init.lua is found, in every archive", function()
  prints_everywhere([[
    local bat, swarm = require "enemies/bat", require "enemies.swarm"
    print(bat.file, require "enemies.bat" == bat)
    print(swarm.file, require "enemies/swarm" == swarm, swarm.leader == bat)
  ]], {
    ["enemies/bat.lua"] = "print('bat runs') return { file = select(2, ...) }",
    ["enemies/swarm/init.lua"] = "print('swarm runs') return { file = select(2, ...), leader = require 'enemies.bat' }",
  }, "bat runs\nswarm runs\nenemies/bat.lua\ttrue\nenemies/swarm/init.lua\ttrue\ttrue\n")
end)

e2e.case("a name in the wrong case gets the same error in every archive", function()
  local advice = "Hero.png: no such file; did you mean 'hero.png'? Case matters.\n"
  prints_everywhere([[
    print(ghost.assets.texture("hero.png").alive, pak.has("Hero.png"))
    print((select(2, pcall(ghost.assets.texture, "Hero.png"))))
    print((select(2, pcall(pak.read, "Hero.png"))))
  ]], { ["hero.png"] = e2e.read("tests/lua/text/blocks.png") },
    "true\tfalse\nmain.lua:3: ghost.assets.texture: " .. advice .. "main.lua:4: ghost.pak.read: " .. advice)
end)

e2e.case("a script mounts with a passphrase, or a public key's name or text", function()
  local folder = game [[
    print(pak.mount("signed.pak", { key = "k.pub" }).alive, pak.read("a"))
    print(pak.mount("signed.pak", { key = pak.read("k.pub") }).alive)
    print(pak.mount("both.pak", { key = "sesame", public_key = "k.pub" }).alive, pak.read("a"))
    print(pcall(pak.mount, "forged.pak", { key = "k.pub" }))
    print(pcall(pak.unmount, pak.mounts()[1]))
  ]]
  e2e.ok { "pak", "keygen", folder .. "/k" }
  pack(folder .. "/signed.pak", { a = "signed" }, "--sign", folder .. "/k.key")
  pack(folder .. "/both.pak", { a = "both" }, "--sign", folder .. "/k.key", "--encrypt", "sesame")
  pack(folder .. "/forged.pak", { a = "forged" })
  local out = play(folder).out
  e2e.contains(out, "true\tsigned\ntrue\ntrue\tboth\nfalse")
  e2e.contains(out, "forged.pak: it is not signed")
  e2e.contains(out, "cannot be unmounted")
end)

e2e.case("game.json, the save folder and --mount lie in that order", function()
  local saves = e2e.folder()
  local folder = game([[
    print(pak.read("a"), pak.read("b"))
    pak.mount("download.pak")
    print(pak.read("a"), pak.read("b"))
  ]], { ["game.json"] = '{ "paks": ["data.pak"] }' })
  pack(folder .. "/data.pak", { a = "data", b = "data" }, "--format", "classic")
  pack(saves .. "/download.pak", { a = "download", b = "download" })
  local mod = pack(e2e.path("mod.pak"), { a = "mod" })
  e2e.equal(play(folder, "--mount", mod, "--save-dir", saves).out, "mod\tdata\nmod\tdownload\n")
end)

local COUNT_RUNS = [[
  local data, problem = save.read("runs")
  data = data or { count = 0 }
  data.count = data.count + 1
  save.write("runs", data)
  print(data.count, problem ~= nil)
]]

e2e.case("saves go under the game's id in the user's data folder, and survive damage", function()
  local folder = game(COUNT_RUNS, { ["game.json"] = '{ "id": "counter" }' })
  local words = { "run", folder, "--headless", "--ticks", 1 }
  words.env = { HOME = e2e.folder({}, "hö me") }
  e2e.equal(e2e.ok(words).out .. e2e.ok(words).out, "1\tfalse\n2\tfalse\n")
  local slot = words.env.HOME .. "/.local/share/ghost/counter/runs.save"
  e2e.write(slot, e2e.read(slot):sub(1, -2))
  local result = e2e.ok(words)
  e2e.equal(result.out, "2\ttrue\n")
  e2e.contains(result.err, "using the previous copy")
end)

e2e.case("a replay sees the saves as they were, and changes none", function()
  local folder, saves, recording = game(COUNT_RUNS), e2e.folder(), e2e.path("run.rec")
  play(folder, "--save-dir", saves)
  play(folder, "--save-dir", saves, "--record", recording)
  play(folder, "--save-dir", saves)
  e2e.contains(e2e.ok { "replay", recording, folder, "--headless", "--save-dir", saves }.out, "2\t")
  e2e.equal(play(folder, "--save-dir", saves).out, "4\tfalse\n")
end)

e2e.case("the kept sample of a version 1 save still reads", function()
  local saves = e2e.folder { ["a.save"] = e2e.read("tests/samples/save/version1.save") }
  local folder = game [[
    local data = save.read("a")
    print(data[1], data[2], data[4], data.name, data.ratio, data.bag.owner == data)
  ]]
  e2e.equal(play(folder, "--save-dir", saves).out, "true\tfalse\t-300\tAda\t0.5\ttrue\n")
end)

e2e.finish()
