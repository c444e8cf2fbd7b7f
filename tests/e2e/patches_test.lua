-- Priorities, optional paks beside the game, and a pak list's sources.
local e2e = require "e2e"

local function run(words)
  table.move({ "--headless", "--ticks", 0 }, 1, 3, #words + 1, words)
  return e2e.run(words)
end

e2e.case("the highest priority wins, then the newest, and mods and --mount lie above all", function()
  local game = e2e.folder { ["game.json"] = '{"mods": true, "paks": [{"path": "patch", "priority": 10}]}',
    ["a"] = "game", ["b"] = "game", ["c"] = "game", ["d"] = "game", ["e"] = "game",
    ["patch/a"] = "patch", ["patch/d"] = "patch", ["patch/e"] = "patch",
    ["stage/a"] = "stage", ["stage/b"] = "stage", ["later/b"] = "later", ["under/c"] = "under",
    ["top/d"] = "top", ["top/e"] = "top", ["mods/m/d"] = "mod", ["mods/m/e"] = "mod",
    ["main.lua"] = [[
      local pak = ghost.pak
      pak.mount("stage")
      pak.mount("later")
      pak.mount("under", { priority = -1 })
      print(pak.mount("top", { priority = 1000 }).priority, pak.mounts()[1].path)
      print(pak.read "a", pak.read "b", pak.read "c", pak.read "d", pak.read "e")
      return {}]] }
  e2e.equal(run { "run", game, "--mount", e2e.folder { e = "given" } }.out,
    "1000\tunder\npatch\tlater\tgame\tmod\tgiven\n")
end)

local keys = e2e.folder({}, "keys")
e2e.ok { "pak", "keygen", keys .. "/release" }
e2e.ok { "pak", "keygen", keys .. "/other" }

local function pak(path, files, key)
  e2e.shell("mkdir -p " .. e2e.quote(path:match("(.*)/")))
  e2e.ok { "pak", "create", path, e2e.folder(files), key and "--sign", key and keys .. "/" .. key .. ".key" }
end

e2e.case("signed paks are found by pattern beside the executable, and others are skipped", function()
  local game = e2e.folder { ["release.pub"] = e2e.read(keys .. "/release.pub"), word = "game", ["stage/word"] = "stage",
    ["game.json"] = '{"paks": [{"pattern": "dlc/*.pak", "public_key": "release.pub", "priority": 10}]}',
    ["main.lua"] = "ghost.pak.mount('stage') print(ghost.pak.read 'word') return {}" }
  pak(game .. "/dlc/1.pak", { word = "sold apart" }, "release")
  e2e.equal(run { "run", game }.out, "sold apart\n")

  local shop = e2e.folder({}, "shop")
  e2e.lacks(e2e.ok { "export", game, "-o", shop .. "/game", "--list" }.out, "\ndlc/1.pak\n")
  e2e.equal(run { program = shop .. "/game" }.out, "stage\n")
  pak(shop .. "/dlc/1.pak", { word = "first" }, "release")
  pak(shop .. "/dlc/2.pak", { word = "second" }, "release")
  pak(shop .. "/dlc/3.pak", { word = "forged" }, "other")
  pak(shop .. "/dlc/4.pak", { word = "unsigned" })
  e2e.write(shop .. "/dlc/5.pak/word", "a folder")
  e2e.write(shop .. "/dlc/6.pak", "cut")
  e2e.write(shop .. "/release.pub", e2e.read(keys .. "/other.pub"))
  local result = run { program = shop .. "/game", cwd = shop }
  e2e.equal(result.out, "second\n")
  for number = 3, 6 do assert(result.err:find("skipped [^\n]*" .. number .. ".pak"), result.err) end
end)

e2e.case("a mistake in a pattern is named", function()
  for entry, told in pairs {
    ['"pattern": "*.pak"'] = "must be signed",
    ['"pattern": "*/a.pak", "public_key": "k.pub"'] = "wildcards only in its last part",
    ['"pattern": "../*.pak", "public_key": "k.pub"'] = "../*.pak",
    ['"pattern": "*.pak", "public_key": "k.pub"'] = "k.pub: no such file",
    ['"pattern": "*.pak", "path": "a"'] = "not both",
    ['"path": "a", "priority": 1.5'] = "priority",
  } do
    local game = e2e.folder { ["main.lua"] = "return {}", ["game.json"] = '{"paks": [{' .. entry .. "}]}" }
    local result = run { "run", game }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, "game.json:1")
    e2e.contains(result.err, told)
  end
end)

e2e.case("--paks mounts a list's sources in place of its paks, and their edits reload", function()
  local project = e2e.folder {
    ["paks.json"] = [[{"paks": [{"out": "game/paks/stage.pak", "root": "art", "files": ["a/b", "level.json"],
      "encrypt": "secret"}]}]],
    ["art/level.json"] = '{"name": "old"}', ["art/a/b/in.txt"] = "", ["art/a/out.txt"] = "", ["art/out.txt"] = "",
    ["game/main.lua"] = [[
      local function show() print("level " .. ghost.assets.json("s/level.json").name) end
      return { reloaded = show, init = function()
        ghost.pak.preload("paks/stage.pak")
        ghost.pak.mount("paks/stage.pak", { at = "s", key = "secret" })
        print(table.concat(ghost.pak.files "s", " "), ghost.pak.has "s/out.txt")
        show()
      end }]] }
  local process = e2e.start { "run", "game", "--paks", "paks.json", "--headless", "--pace", "realtime", cwd = project }
  process:expect("s/a/b/in.txt s/level.json\tfalse\nlevel old")
  e2e.write(project .. "/art/level.json", '{"name": "new"}')
  process:expect("level new")
  e2e.contains(run { "run", e2e.folder { ["main.lua"] = "" }, "--paks", project .. "/paks.json" }.err,
    "none of its paks")
end)

e2e.finish()
