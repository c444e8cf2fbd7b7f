-- A broken mod never takes the game down, and a run with mods replays.
local e2e = require "e2e"

local GAME = [[
local mods, game = ghost.mods, {}
local rules = require "rules"
local function show()
  for _, mod in ipairs(mods.list()) do
    print(("%s|%s|%s|%s|%s"):format(mod.name, mod.title, mod.enabled, mod.active, mod.problem))
  end
end
function game.init()
  game.deck = ghost.json.decode(ghost.pak.read("deck.json"))
  assert(#game.deck > 0)
  print("start", rules.name, ghost.assets.json("data.json").from, ghost.pak.read("word.txt"))
  mods.load_all { deck = game.deck }
  local command = ghost.app.args[1]
  if command == "off" then mods.set_enabled("b", false) end
  if command == "order" then mods.set_order { "b", "a" } end
end
function game.update(dt)
  rules.update()
  mods.call("update", dt)
  if ghost.app.tick == 20 then
    show()
    print("alive", ("x"):upper(), string.rep("y", 2), #game.deck)
  end
end
function game.draw() mods.call("draw") end
return game
]]

local function new_game(config, main)
  return e2e.folder {
    ["main.lua"] = main or GAME,
    ["game.json"] = config or '{"id": "modded", "mods": true, "limits": {"lua_megabytes": 32}}',
    ["rules.lua"] = "return { name = 'own', update = function() end }",
    ["deck.json"] = "[1]", ["data.json"] = '{"from": "game"}', ["word.txt"] = "plain",
  }
end

local function export(game)
  local folder = e2e.folder({}, "shop")
  e2e.ok { "export", game, "-o", folder .. "/game" }
  return folder .. "/game", folder .. "/mods"
end

local function play(words, saves)
  table.move({ "--headless", "--ticks", 20, "--save-dir", saves or e2e.path() }, 1, 5, #words + 1, words)
  if words.command then table.move({ "--", words.command }, 1, 2, #words + 1, words) end
  return e2e.ok(words)
end

local function write_all(folder, files)
  for name, text in pairs(files) do e2e.write(folder .. "/" .. name, text) end
end

local game = new_game()
local exported, beside = export(game)

-- Each has its files, and part of its problem.
local BROKEN = {
  main = { { ["main.lua"] = "print('taken over') return {}" }, "main.lua is ignored" },
  config = { { ["game.json"] = "{", ["mod.json"] = "[oops" }, "mod.json is not a JSON object" },
  asset = { { ["data.json"] = "{oops" }, "its data.json is not used" },
  syntax = { { ["rules.lua"] = "return {" }, "its rules.lua is not used" },
  hangs = { { ["rules.lua"] = "while true do type(1) end" }, "ran too long" },
  deck = { { ["deck.json"] = "[]" }, "the game fails with it: main.lua:10" },
  entry = { { ["mod.lua"] = "return }" }, "mods/entry/mod.lua:1" },
  loop = { { ["mod.lua"] = "function update() while true do pcall(type, 1) end end" }, "ran too long" },
  painter = { { ["mod.lua"] = "function draw() ghost.render.push() error('wet') end" }, "wet" },
  timer = { { ["mod.lua"] = "ghost.timer.after(0, function() while true do type(1) end end)" }, "ran too long" },
  task = { { ["mod.lua"] = "ghost.timer.run(function() ghost.timer.wait(0.05) error('late') end)" }, "late" },
  handler = { { ["mod.lua"] = "ghost.events.on('x', function() error('deaf') end) ghost.events.emit('x')" }, "deaf" },
  target = { { ["mod.lua"] = [[ghost.tween.to(setmetatable({}, { __index = { x = 0 },
    __newindex = function() error("stuck") end }), 1, { x = 1 })]] }, "stuck" },
  vandal = { { ["mod.lua"] = "string.rep, print = nil getmetatable('').__index = nil" }, "attempt to index" },
  quitter = { { ["mod.lua"] = "ghost.app.quit(3)" }, "may not call ghost.app.quit" },
  hoarder = { { ["mod.lua"] = "hoard = {} while true do hoard[#hoard + 1] = ('x'):rep(9999) end" }, "too much memory" },
  deep = { { ["mod.lua"] = "local function f() return 1 + f() end f()" }, "mods/deep/mod.lua:1" },
}

local function add_broken(folder)
  for name, mod in pairs(BROKEN) do write_all(folder .. "/" .. name, mod[1]) end
  e2e.write(folder .. "/cut.zip", "PK\3\4 and no more")
  local pak = folder .. "/rotten.pak"
  e2e.ok { "pak", "create", pak, e2e.folder { ["word.txt"] = "fresh words" } }
  e2e.write(pak, (e2e.read(pak):gsub("fresh words", "stale words")))
  write_all(folder .. "/zgood", { ["mod.json"] = '{"title": "Good"}', ["cards/init.lua"] = "return 7",
    ["mod.lua"] = "deck[#deck + 1] = require 'cards'" })
end

local function check_survival(result)
  e2e.contains(result.out, "start\town\tgame\tplain\n")
  e2e.contains(result.out, "alive\tX\tyy\t2\n")
  e2e.lacks(result.out, "taken over")
  e2e.contains(result.out, "zgood|Good|true|true|nil\n")
  for name, mod in pairs(BROKEN) do e2e.contains(result.out:match("\n" .. name .. "|[^\n]*"), mod[2]) end
  e2e.contains(result.out, "cut|cut|true|false|skipped: ")
  e2e.contains(result.out, "rotten|rotten|true|true|its word.txt is not used")
  e2e.contains(result.err, "mods: cut: skipped")
end

e2e.case("an export survives every kind of broken mod, and its recording replays", function()
  add_broken(beside)
  local recording = e2e.path("run.rec")
  local result = play { program = exported, "--record", recording }
  check_survival(result)
  local replay = e2e.ok { "replay", recording, game, "--mods", beside, "--headless", "--no-draw" }
  e2e.equal(replay.out, result.out)
  e2e.contains(play { program = exported, "--no-mods" }.out, "alive\tX\tyy\t1\n")
  e2e.shell("rm -r " .. e2e.quote(beside))
end)

e2e.case("ghost run takes the game's own mods folder, which an export leaves out", function()
  local own = new_game()
  add_broken(own .. "/mods")
  check_survival(play { "run", own })
  local listing = e2e.ok { "export", own, "-o", e2e.path(), "--list" }
  e2e.lacks(listing.out, "\nmods/")
end)

e2e.case("a replaced script that fails in play is left out of a new start", function()
  write_all(beside, { ["late/rules.lua"] = "return { name = 'late', update = function() error('no') end }" })
  local result = e2e.ok { program = exported, "--headless", "--ticks", 21, "--save-dir", e2e.path() }
  e2e.contains(result.out, "start\tlate")
  e2e.contains(result.out, "late|late|true|false|skipped, as the game fails with it: rules.lua:1: no\nalive")
  e2e.shell("rm -r " .. e2e.quote(beside))
end)

e2e.case("so is one that never returns, and an asset that fails in play", function()
  local file, mods = export(new_game('{"id": "modded", "mods": true, "limits": {"tick_seconds": 0.5}}',
    (GAME:gsub("rules.update%(%)", "%0 if ghost.pak.has 'ship.json' then ghost.assets.sheet 'ship.json' end"))))
  write_all(mods, { ["busy/rules.lua"] = "return { name = 'busy', update = function() while true do end end }",
    ["ships/ship.json"] = "{" })
  local out = e2e.ok { program = file, "--headless", "--ticks", 22, "--save-dir", e2e.path() }.out
  assert(out:find("\nbusy|busy|true|false|[^\n]*ran too long.*\nships|ships|true|false|[^\n]*ship.json.*\nalive"), out)
end)

e2e.case("two mods that break the start alike are both skipped, but no mod for the game's own fault", function()
  local mods = e2e.folder { ["a/deck.json"] = "[]", ["b/deck.json"] = "[]", ["c/unread.txt"] = "" }
  local out = play { "run", game, "--mods", mods }.out
  assert(out:find("a|a|true|false|skipped.*b|b|true|false|skipped.*c|c|true|true|nil"), out)
  local faulty = new_game(nil, "ghost.pak.read('deck.json') error('mine')")
  local result = e2e.run { "run", faulty, "--mods", mods, "--headless" }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "main.lua:1: mine")
  e2e.lacks(result.err, "skipped")
end)

e2e.case("order and switches are kept, and a recording carries them", function()
  local mods = e2e.folder { ["a/word.txt"] = "first", ["b/word.txt"] = "second", ["b/mod.json"] = '{"title":"B"}' }
  local saves, recording = e2e.path(), e2e.path("run.rec")
  e2e.contains(play({ "run", game, "--mods", mods, command = "order" }, saves).out, "second\nb|B|true|true|nil\na|")
  e2e.contains(play({ "run", game, "--mods", mods, "--record", recording }, saves).out, "first\nb|")
  e2e.contains(e2e.ok { "replay", recording, game, "--mods", mods, "--headless" }.out, "first\nb|")
  e2e.contains(play({ "run", game, "--mods", mods, command = "off" }, saves).out, "b|B|false|true|nil")
  e2e.equal(e2e.read(saves .. "/mod-choices.json"), e2e.read("tests/samples/mods/choices-v1.json"))
  e2e.contains(play({ "run", game, "--mods", mods }, saves).out, "b|B|false|false|nil")
  e2e.write(saves .. "/mod-choices.json", "{")
  local result = play({ "run", game, "--mods", mods }, saves)
  e2e.contains(result.out, "second\n")
  e2e.contains(result.err, "mod-choices.json:1")
end)

e2e.case("a game may let a mod replace main.lua, and an archive may hold the mod's folder", function()
  local mods = e2e.folder()
  e2e.ok { "pak", "create", mods .. "/total.pak",
    e2e.folder { ["total/mod.json"] = "{}", ["total/main.lua"] = "print('taken over') return {}" } }
  e2e.equal(play { "run", new_game('{"mods": {"replace_main": true}}'), "--mods", mods }.out, "taken over\n")
end)

e2e.case("a loop that the clock stops replays and rolls back exactly", function()
  local slow = e2e.folder { ["main.lua"] = [[
    local count = 0
    return { update = function()
      if ghost.app.tick ~= 2 then return end
      print(ghost.app.protect(function()
        while true do count = count + 1 end
      end, { steps = 1 << 60, seconds = 0.01 }) and "ended" or count)
      ghost.debug.watch(count)
    end }]] }
  local recording = e2e.path("run.rec")
  local out = e2e.ok { "run", slow, "--headless", "--ticks", 3, "--record", recording, "--check-rollback", 2 }.out
  assert(tonumber(out) > 0, out)
  e2e.equal(e2e.ok { "replay", recording, slow, "--headless" }.out, out)
end)

e2e.case("game.error halts unless it returns true, and may fail itself", function()
  for body, told in pairs { ["return 1"] = "main.lua:1: first", ["error('second')"] = "game.error failed too" } do
    local main = "return { update = function() error('first') end, error = function() " .. body .. " end }"
    local result = e2e.run { "run", e2e.folder { ["main.lua"] = main }, "--headless", "--ticks", 2 }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, told)
  end
end)

e2e.case("an edit reloads a mod in its own environment, and revives a stopped one", function()
  local own = new_game()
  local function edit(text) e2e.write(own .. "/mods/live/mod.lua", text) end
  local function say(word)
    return "local mod, told = {}, {} function mod.update() local word = " .. word
      .. " if not told[word] then told[word] = true print(word, #deck) end end return mod"
  end
  edit("return {")
  local process = e2e.start { "run", own, "--headless", "--pace", "realtime", "--save-dir", e2e.path() }
  process:expect("alive")
  edit(say("'one'"))
  process:expect("one\t1")
  edit(say("error('two')"))
  process:expect("mods/live/mod.lua:1: two")
  edit(say("'three'"))
  process:expect("three\t1")
  e2e.lacks(process:err(), "warn  reload")
end)

e2e.finish()
