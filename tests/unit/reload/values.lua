-- What you edited changes, and everything else stays.
local t = ...

t.case("a running local stays and an edited one changes", function()
  t.play "local score = 0 local SPEED = 100 function game.update() score = score + SPEED end"
  t.tick(2)
  local report = t.edit("100", "200")
  t.equal(report.reloaded, "main.lua\n")
  t.equal(report.notices, "")
  t.tick()
  t.expect("score, SPEED", "400 200")
end)

t.case("an edited field changes while its table and the other fields stay", function()
  t.play "local player = { x = 0, speed = 100 } function game.init() Held = player end"
  t.run "player.x = 7"
  t.edit("100", "150")
  t.expect("player.x, player.speed, Held == player", "7 150 true")
end)

t.case("globals and module fields follow the rule", function()
  t.play "Lives, Limit = 3, 5 game.level, game.name = 1, 'a'"
  t.run "Lives, game.level = 1, 4"
  t.edit("5", "6", "'a'", "'b'")
  t.expect("Lives, Limit, game.level, game.name", "1 6 4 b")
end)

t.case("a global that the top level sets to nil keeps its running value", function()
  t.play "Hero = nil local n = 1 function game.init() Hero = 'here' end"
  t.edit("1", "2")
  t.expect("Hero, n", "here 2")
end)

t.case("an edited const reaches functions and closures made in init", function()
  t.play [[
    local BASE <const> = 10
    local STEP <const> = BASE * 2
    function game.step() return STEP end
    function game.init()
      local EXTRA <const> = STEP + 1
      Read = function() return EXTRA end
    end]]
  t.equal(t.edit("10", "20").notices, "")
  t.expect("game.step(), Read(), STEP", "40 41 40")
end)

t.case("a random value is not rerolled, and the game's stream is untouched", function()
  local source = "local seed = math.random(1 << 40) local n = 1"
  t.play(source)
  local expected = t.run "math.random() return seed, math.random(1 << 40)"
  t.play(source)
  t.run "math.random()"
  t.edit("n = 1", "n = math.random(2, 2)")
  t.expect("seed, math.random(1 << 40)", expected)
end)

t.case("the clock and other readings are no edit", function()
  t.play [[
    local started, now, bodies = ghost.app.time, os.time(), ghost.physics.body_count
    local n = 1
    function game.init() ghost.physics.body { circle = 1 } end]]
  local before = t.run "return started, now, bodies"
  t.tick(130)
  t.edit("n = 1", "n = 2")
  t.expect("started, now, bodies", before)
  t.edit("n = 2", "n = ghost.app.tick")
  t.expect("n", "0")
end)

t.case("added locals, fields and functions appear and share the old state", function()
  t.play "local count = 0 local box = { a = 1 } function game.update() count = count + 1 end"
  t.tick(3)
  t.edit("a = 1 }", "a = 1, b = 2 } local bonus = 10 function game.total() return count + bonus \z
    end")
  t.tick()
  t.expect("game.total(), box.b", "14 2")
end)

t.case("a deleted field goes and one that the game added stays", function()
  t.play "local box = { a = 1, b = 2 } Gone = 1"
  t.run "box.c, box.b = 3, 20"
  t.edit(", b = 2", "", "Gone = 1", "")
  t.expect("box.a, box.b, box.c, Gone", "1 nil 3 nil")
end)

t.case("a field that changes type takes the new value", function()
  t.play "local box = { a = { 1 }, b = 2, c = function() end }"
  t.edit("{ 1 }", "5", "b = 2", "b = { x = 3 }", "function() end", "'text'")
  t.expect("box.a, box.b.x, box.c", "5 3 text")
end)

t.case("NaN is no edit, and 1 to 1.0 is one", function()
  t.play "local odd, one = 0 / 0, 1"
  t.run "odd, one = 5, 6"
  t.edit(", 1", ", 1.0")
  t.expect("odd, one", "5 1.0")
end)

t.case("an overwritten running value is named", function()
  t.play "\nlocal player = { hp = 10 }\nScore = 0"
  t.run "player.hp, Score = 3, 70"
  t.equal(t.edit("10", "20", "Score = 0", "Score = 1").notices,
    "main.lua:2: the edit overwrote the running value of 'player.hp', 3\n" ..
    "main.lua:3: the edit overwrote the running value of 'Score', 70\n")
  t.expect("player.hp, Score", "20 1")
end)

t.case("a table is edited wherever the game has moved it", function()
  t.play "local bag = { sword = { damage = 1 } } local hand = {}"
  t.run "hand.item, bag.sword = bag.sword, nil"
  t.edit("= 1", "= 9")
  t.expect("hand.item.damage, bag.sword", "9 nil")
end)

t.case("cycles and shared tables stay so", function()
  t.play "local a = { n = 1 } a.me = a local b = { one = a, two = a }"
  t.run "Held = a"
  t.edit("n = 1", "n = 2", "two = a", "two = a, three = { a }")
  t.expect("a == Held, a.me == a, b.two == a, b.three[1] == a, a.n", "true true true true 2")
end)

t.case("an edited alias points elsewhere and merges nothing", function()
  t.play [[
    game.states = { idle = { t = 0 }, walk = { t = 0 } }
    game.current = game.states.idle
    local first = game.states.idle]]
  t.run "game.states.idle.t, game.states.walk.t = 1, 2"
  t.edit("current = game.states.idle", "current = game.states.walk")
  t.expect("game.current == game.states.walk, game.current.t, first.t", "true 2 1")
end)

t.case("a variable that nothing captures is kept", function()
  t.play "local n = 0 function game.update() n = n + 1 end"
  t.tick(2)
  t.edit("n = n + 1", "")
  t.edit("update()", "update() n = n + 10")
  t.tick()
  t.expect("n", "12")
end)

t.case("shadowed locals and those of blocks and factories keep their own values", function()
  t.play [[
    local n = 0
    function game.first() n = n + 1 return n end
    local n = 0
    function game.second() n = n + 10 return n end
    do local n = 0 function game.third() n = n + 100 return n end end
    local function counter() local c = 0 return function() c = c + 1 return c end end
    game.fourth = counter()]]
  t.run "game.first() game.second() game.third() game.fourth()"
  t.edit("n + 1 ", "n + 2 ", "n + 100", "n + 200", "c + 1", "c + 5")
  t.expect("game.first(), game.second(), game.third(), game.fourth()", "3 20 300 6")
end)

t.case("locals survive a tail call and an early return", function()
  t.play { ["main.lua"] = [[
    local n, STEP = 0, 1
    if n then return setmetatable({ update = function() n = n + STEP end }, {}) end
    local never]] }
  t.tick(2)
  t.edit("0, 1", "0, 5")
  t.tick()
  t.expect("n", "7")
end)

t.case("a file with as many locals as Lua allows reloads", function()
  local names = {}
  for i = 1, 198 do names[i] = "v" .. i end
  t.play("local " .. table.concat(names, ",") ..
    " local n = 0 function game.update() n = n + 1 N = n end")
  t.tick(2)
  t.edit("n + 1", "n + 10")
  t.tick()
  t.expect("N", "12")
end)

t.case("weak tables and finalizers see no copies", function()
  t.play [[
    local kept = setmetatable({}, { __gc = function() Finalized = true end })
    local cache = setmetatable({ [kept] = 1, [{}] = 2 }, { __mode = "k" })]]
  t.edit("= 1", "= 5")
  t.memory()
  t.tick(2)
  t.expect("cache[kept], next(cache, kept), Finalized", "5 nil nil")
end)

local show = [[
  function Show(list)
    local parts = {}
    for i, item in ipairs(list) do
      parts[i] = type(item) == "table" and item.name .. item.hp or item
    end
    return table.concat(parts, ",")
  end
]]
local enemies = show .. [[
  local enemies = { { name = "bat", hp = 5 }, { name = "orc", hp = 5 }, { name = "imp", hp = 5 } }
  function game.init() for i, enemy in ipairs(enemies) do enemy.hp = i end end]]

t.case("an item inserted in a list takes no other's running values", function()
  t.play(enemies)
  t.edit('{ name = "orc"', '{ name = "rat", hp = 5 }, { name = "orc"')
  t.expect("Show(enemies)", "bat1,rat5,orc2,imp3")
  t.edit('{ name = "bat", hp = 5 }, ', "")
  t.expect("Show(enemies)", "rat5,orc2,imp3")
end)

t.case("an item can be edited while another is inserted beside it", function()
  t.play(enemies)
  t.edit('{ name = "orc", hp = 5', '{ name = "rat", hp = 5 }, { name = "orc", big = true, hp = 5')
  t.expect("Show(enemies), enemies[3].big", "bat1,rat5,orc2,imp3 true")
end)

t.case("reordered items keep their identity", function()
  t.play(enemies)
  t.edit('"bat"', '"?"', '"imp"', '"bat"', '"?"', '"imp"')
  t.expect("Show(enemies)", "imp3,orc2,bat1")
end)

t.case("a list edit respects what the game has removed and added", function()
  t.play(enemies)
  t.run "table.remove(enemies, 1) table.insert(enemies, { name = 'own', hp = 9 })"
  t.edit('{ name = "imp"', '{ name = "rat", hp = 5 }, { name = "imp"', '"bat", hp = 5',
    '"bat", hp = 6')
  t.expect("Show(enemies)", "orc2,rat5,imp3,own9")
end)

t.case("a plain list of the same length merges by index", function()
  t.play(show .. "local list = { 1, 2, 3 }")
  t.run "list[1] = 10"
  t.edit("2, 3", "3, 4")
  t.expect("Show(list)", "10,3,4")
  t.edit("{ 1, 3", "{ 0, 1, 3")
  t.expect("Show(list)", "0,10,3,4")
end)

t.case("a table with chosen integer keys merges by key", function()
  t.play "local tiles = { [1] = 'a', [2] = 'b', [3] = 'c' }"
  t.run "tiles[3] = 'C'"
  t.edit("[2] = 'b', ", "")
  t.expect("tiles[1], tiles[2], tiles[3]", "a nil C")
end)

t.case("a long list takes edits at both ends", function()
  t.play "local list = {} for i = 1, 3000 do list[#list + 1] = { id = i } end"
  t.run "for _, item in ipairs(list) do item.seen = item.id end"
  t.edit("1, 3000", "0, 2999")
  t.expect("#list, list[1].id, list[1].seen, list[2].seen, list[3000].seen", "3000 0 nil 1 2999")
end)

t.case("a game cannot tell whether reload is on", function()
  local files = {
    ["main.lua"] = t.main [[
      local a, b = {}, require "other"
      local body = ghost.physics.body { circle = 1 }
      local x = body.x
      Seen = table.concat({ tostring(a), tostring(b), tostring({}), select("#", ...) }, " ")
      function game.init() Seen = Seen .. tostring(require "late") .. tostring({}) end]],
    ["other.lua"] = "local name, path = ... return { name, path }",
    ["late.lua"] = "local f = function() end return f",
  }
  t.play(files, { no_reload = true })
  local expected = t.run "return Seen"
  t.play(files)
  t.expect("Seen", expected)
end)

t.case("every form of Lua's syntax is read, with true line numbers", function()
  t.play { ["main.lua"] = "\239\187\191#!/usr/bin/env ghost\r\n" .. ([==[
    local game = {} --[=[ local fake = function() ]=]
    local s, h = [[
    end]] .. 'it\'s \z
      "end"', 0x4p-2 + 1e+3 // 2 ~ 1 << 2 == 1
    ;]==]):gsub("\n", "\r\n") .. [[
    for i = 1, 2 do
      if i == 1 then goto next elseif i then local _ <close> = nil else break end ::next::
    end
    repeat local done = true until done
    function game.init()
      Line = function(...) return select(2, pcall(function() error "x" end)), 1 end
    end
    return game;]] }
  t.edit(", 1 end", ", 2 end", "local s", "\n\nlocal s")
  t.expect("Line()", "main.lua:13: x 2")
end)

t.case("the text of a top level's own object is no edit", function()
  t.play [[local key = {}
    local id, twice, n = tostring({}) .. ("%p"):format({}), ("%s %s"):format(key, key), 1]]
  local before = t.run "return id .. twice"
  t.equal(t.edit("local key", "local extra = {} local key", ", 1", ", 2").notices, "")
  t.edit(", 2", ", 3")
  t.expect("id .. twice .. n", before .. 3)
  t.expect("twice == tostring(key) .. ' ' .. tostring(key)", "true")
end)

t.case("a new random call shifts no other, whatever it shares with them", function()
  t.play { ["dice.lua"] = "math.random() return function() return math.random(1 << 40) end",
    ["main.lua"] = t.main [[
    local first = math.random(1 << 40)
    local roll = require "dice"
    local hero = { gold = roll(), speed = 1 }
    local map = {}
    for i = 1, 3 do map[i] = math.random(1 << 40) end]] }
  local values = "first, hero.gold, table.concat(map, ' ')"
  local before = t.run("return " .. values)
  t.equal(t.edit("local hero", "local wind, rain = roll(), math.random(1 << 40)\nlocal hero",
    "speed = 1", "speed = 2").notices, "")
  t.edit("local first", "local sun = math.random(9) local first")
  t.edit("local wind, rain = roll(), math.random(1 << 40)", "local wind")
  t.expect(values, before)
end)

t.case("an edited seed gives the numbers that a restart would", function()
  local source = "math.randomseed(%d)\nlocal a, b = math.random(1 << 40), math.random(1 << 40)"
  t.play(source:format(2))
  local expected = t.run "return a, b"
  t.play(source:format(1))
  t.edit("(1)", "(2)")
  t.expect("a, b", expected)
end)

t.case("an edit to what init has used is named", function()
  t.play [[
    local SPEED, SIZE, config, hero = 1, 2, { hp = 3, name = "a" }
    local LIVES <const> = 4
    local function make() return { hp = config.hp } end
    function game.init()
      hero = make() hero.speed, hero.lives, hero.name = SPEED, LIVES, "b"
      ghost.timer.after(1, function() print(SIZE) end) type "bye"
    end]]
  t.equal(t.edit("1, 2", "1, 5", '"a"', '"c"', ' type "bye"', "").notices, "")
  t.contains(t.edit("= 1,", "= 6,").notices, "main.lua:4: init has already used 'SPEED'")
  t.contains(t.edit("hp = 3", "hp = 7").notices, "main.lua:3: init has already used 'hp'")
  t.contains(t.edit("= 4", "= 8").notices, "main.lua:4: this function has changed")
  t.contains(t.edit("local LIVES", "local stars local LIVES", "make() hero.",
    "make() stars = {} hero.").notices, "main.lua:4: this function has changed")
  t.equal(t.edit("print(SIZE)", "print(stars, config)").notices, "")
end)

t.case("a top level's tables are not copied until it is edited", function()
  local source = "local grid = {} for i = 1, 20000 do grid[i] = { id = 0 } end \z
    function game.get() return grid end"
  t.play(source, { no_reload = true })
  local plain = t.memory()
  t.play(source)
  assert(t.memory() < plain * 1.02)
end)
