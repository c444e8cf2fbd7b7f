-- The card game of docs/examples: its own tests, and its export among broken mods and with DLC.
local e2e = require "e2e"

local GAME = "docs/examples/cards"

e2e.case("it passes its tests, and has no faults", function()
  e2e.contains(e2e.ok { "test", GAME }.out, " 0 failed, 0 skipped")
  e2e.equal(e2e.ok { "check", GAME }.out, "")
end)

local copy, keys, shop = e2e.path("cards"), e2e.folder(), e2e.folder({}, "shop")
e2e.ok { program = "cp", "-r", GAME, copy }
e2e.ok { "pak", "keygen", keys .. "/release" }
e2e.write(copy .. "/release.pub", e2e.read(keys .. "/release.pub"))
e2e.ok { "export", copy, "-o", shop .. "/cards" }

-- A sound mod, which tells what is played.
e2e.write(shop .. "/mods/witness/mod.lua", [[
  local count = 0
  return {
    played = function(card) count = count + 1 print("played", count, card.name) end,
  }]])

-- Taps A until a match is over.
local function play_match()
  local lines, saves = {}, e2e.path()
  for tick = 4, 4000, 4 do lines[#lines + 1] = ("%d pad:a 1\n%d pad:a 0\n"):format(tick, tick + 1) end
  local game = e2e.start { program = shop .. "/cards", "--headless", "--pace", "realtime", "--save-dir", saves,
    "--input", e2e.write(e2e.path(), table.concat(lines)) }
  game:expect("played\t10")
  e2e.wait("the record", function() return e2e.exists(saves .. "/record.save") end)
  game:signal("TERM")
  local result = game:wait()
  e2e.equal(result.status, 0)
  return result
end

e2e.case("a signed pak beside the export adds cards", function()
  local cards = ('{"name": "Unicorn", "power": 5},'):rep(500):sub(1, -2)
  e2e.shell("mkdir dlc", shop)
  e2e.ok { "pak", "create", shop .. "/dlc/beasts.pak", "--sign", keys .. "/release.key",
    e2e.folder { ["cards/beasts.json"] = "[" .. cards .. "]" } }
  local result = play_match()
  e2e.contains(result.out, "Unicorn")
  e2e.equal(result.err, "")
end)

-- Each has a file, its contents, and what the log must say of it.
local BROKEN = {
  { "cut.zip", "PK\3\4 and no more", "cut.zip" },
  { "syntax/mod.lua", "return {{", "syntax/mod.lua:1:" },
  { "bad_card/mod.lua", "add_card { name = 'Blank' }", "a card needs a power" },
  { "endless/mod.lua", "return { update = function() while true do end end }", "endless/mod.lua:1:" },
  { "half_window/mod.lua", [[return { update = function()
      ghost.ui.window("Mine", { modal = true })
      ghost.ui.scroll("list")
    end }]], "end_scroll was not called" },
  { "recursion/mod.lua", "local function f() return 1 + f() end return { played = f }", "recursion/mod.lua:1:" },
  { "timer/mod.lua", "ghost.timer.after(0.1, function() error('too late') end)", "too late" },
  { "usurper/main.lua", "error('took over')", "main.lua" },
  { "replacement/rules.lua", "this is not Lua", "rules.lua:1:" },
  { "texts/locale/texts.csv", 'key,en\nmenu,"unclosed', "texts.csv" },
  { "data/cards/dragon.json", '[{ "name": "Dra', "dragon.json" },
  { "greedy/mod.lua", "return { ('x'):rep(1500 << 20) }", "not enough memory" },
}

e2e.case("the export plays a whole match among broken mods, and reports each", function()
  for _, mod in ipairs(BROKEN) do e2e.write(shop .. "/mods/" .. mod[1], mod[2]) end
  local log = play_match().err
  for _, mod in ipairs(BROKEN) do e2e.contains(log, mod[3]) end
  e2e.lacks(log, "took over")
  e2e.lacks(log, "playing on") -- None of them got as far as game.error.
end)

e2e.finish()
