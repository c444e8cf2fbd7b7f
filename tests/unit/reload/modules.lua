-- Files that depend on one another. Each case runs with the files required by main.lua's top level,
-- and again with them required by `init`, one at a time.
local t = ...

local function both_ways(name, files, order, body)
  local requires = order:gsub("%S+", "require '%0'")
  for _, when in ipairs { "", ", in init" } do
    local main = when == "" and requires or "function game.init() " .. requires .. " end"
    t.case(name .. when, function()
      local copy = { ["main.lua"] = t.main(main) }
      for file, text in pairs(files) do copy[file] = text end
      t.play(copy)
      body()
    end)
  end
end

both_ways("a value derived from another file's constant follows it", {
  ["config.lua"] = "GRAVITY = 10 return { SPEED = 100, lives = 3 }",
  ["hero.lua"] = [[
    local config = require "config"
    local FAST, lives, steps = config.SPEED * 2, config.lives, 0
    return {}]],
  ["rock.lua"] = "local WEIGHT = GRAVITY * 2",
}, "config hero rock", function()
  t.run("steps, lives, config.lives = 5, 2, 1", "hero.lua")
  t.equal(t.edit_file("config.lua", "100", "150", "= 10 ", "= 20 ").reloaded, "config.lua\n")
  t.expect("FAST, lives, steps, config.lives", "300 2 5 1", "hero.lua")
  t.expect("WEIGHT", "40", "rock.lua")
end)

both_ways("another file's copy of a function takes the new code", {
  ["tools.lua"] = "local M = {} function M.name() return 'old' end return M",
  ["bare.lua"] = "return function() return 'old' end",
  ["user.lua"] = "local name, bare = require('tools').name, require 'bare' Both = { name, bare }",
}, "tools bare user", function()
  t.equal(t.save { ["tools.lua"] = t.edited("tools.lua", "old", "new")["tools.lua"],
    ["bare.lua"] = "return function() return 'NEW' end" }.notices, "")
  t.expect("name(), bare(), Both[1](), Both[2](), require('bare')()", "new NEW new NEW NEW",
    "user.lua")
end)

both_ways("writes to a registry replace the earlier ones", {
  ["registry.lua"] = [[
    local M, count = { list = {}, names = {}, by_name = {} }, 0
    function M.add(kind)
      assert(not M.by_name[kind.name], "twice")
      M.by_name[kind.name], count = kind, count + 1
      table.insert(M.list, kind)
      table.insert(M.names, kind.name)
    end
    return M]],
  ["bat.lua"] = "require('registry').add { name = 'bat', hp = 1, kills = 0 }",
  ["orc.lua"] = "require('registry').add { name = 'orc', hp = 2, kills = 0 }",
}, "registry bat orc", function()
  t.run("M.by_name.bat.kills = 4 M.add { name = 'own' }", "registry.lua")
  t.edit_file("bat.lua", "hp = 1", "hp = 5")
  t.edit_file("bat.lua", "hp = 5", "hp = 6")
  t.expect("#M.list, count, M.list[1].hp, M.list[1].kills, M.list[1] == M.by_name.bat",
    "3 3 6 4 true", "registry.lua")
  t.edit_file("bat.lua", "0 }", "0 } require('registry').add { name = 'rat' }")
  t.expect("table.concat(M.names, ','), M.list[2].name", "bat,rat,orc,own rat", "registry.lua")
  t.edit_file("registry.lua", "twice", "again")
  t.save { ["orc.lua"] = "return true" }
  t.expect("table.concat(M.names, ','), #M.list, M.by_name.orc", "bat,rat,own 3 nil",
    "registry.lua")
end)

-- In the manner of libraries that copy methods down to subclasses, and keep those in a weak set.
local class_library = [[
  local function spread(class, name, method)
    class.instance[name] = method
    for sub in pairs(class.subclasses) do
      if sub.declared[name] == nil then spread(sub, name, method) end
    end
  end
  return function(name, super, mixin)
    local instance = {}
    instance.__index = instance
    local class = { name = name, super = super, instance = instance, declared = {},
      subclasses = setmetatable({}, { __mode = "k" }) }
    setmetatable(class, {
      __index = instance,
      __call = function() return setmetatable({ class = class }, instance) end,
      __newindex = function(_, key, method)
        class.declared[key] = method
        spread(class, key, method)
      end,
    })
    if super then
      super.subclasses[class] = true
      for key, method in pairs(super.instance) do
        if key ~= "__index" then instance[key] = method end
      end
    end
    for key, method in pairs(mixin or {}) do class[key] = method end
    return class
  end]]

both_ways("classes keep their identity, and base methods and mixins reach subclasses", {
  ["class.lua"] = class_library,
  ["base.lua"] = "local Base = require 'class' ('Base') function Base:hi() return 'hi' end \z
    return Base",
  ["wings.lua"] = "return { fly = function() return 'flap' end }",
  ["bat.lua"] = [[
    local Base = require "base"
    local Bat = require "class" ("Bat", Base, require "wings")
    function Bat:cry() return "eek" end
    return Bat]],
}, "class base wings bat", function()
  t.run("One, OldBase = Bat(), Base", "bat.lua")
  t.equal(t.edit_file("base.lua", "'hi' end",
    "'ho' end function Base:bye() return 'bye' end").notices, "")
  t.edit_file("wings.lua", "'flap' end", "'soar' end, land = function() return 'thud' end")
  t.edit_file("bat.lua", "eek", "EEK")
  t.edit_file("class.lua", "local instance = {}", "local instance = { kind = 'object' }")
  t.expect("One:hi(), One:bye(), One:fly(), One:land(), One:cry(), One.kind",
    "ho bye soar thud EEK object", "bat.lua")
  t.expect("One.class == Bat, Base == OldBase, next(Base.subclasses) == Bat, \z
    next(Base.subclasses, Bat)",
    "true true true nil", "bat.lua")
end)

both_ways("a newly required file is loaded, and can then be edited", {
  ["a.lua"] = "local M = {} return M",
}, "a", function()
  t.save { ["b.lua"] = "local n = 0 return { count = function() n = n + 1 return n end }",
    ["a.lua"] = "local M = {} M.b = require 'b' return M" }
  t.expect("M.b.count(), M.b == require 'b'", "1 true", "a.lua")
  t.edit_file("b.lua", "n + 1", "n + 10")
  t.expect("M.b.count()", "11", "a.lua")
end)

both_ways("an edit in one file rerolls nothing in another", {
  ["a.lua"] = "local x = math.random(1 << 40)",
  ["b.lua"] = "require 'a' local y = math.random(1 << 40)",
}, "a b", function()
  local before = t.run("return y", "b.lua")
  t.edit_file("a.lua", "40)", "40) local more = math.random()")
  t.expect("y", before, "b.lua")
end)

both_ways("a module that is a plain value is replaced", { ["n.lua"] = "return 5" }, "n", function()
  t.edit_file("n.lua", "5", "6")
  t.expect("(require 'n')", "6")
end)

t.case("a file required in play writes once to a table that init made", function()
  t.play {
    ["main.lua"] = t.main "function game.init() Kinds, Width = {}, 5 require 'bat' end",
    ["bat.lua"] = "table.insert(Kinds, { hp = 1, width = Width })",
  }
  t.run "Width = 9"
  t.edit_file("bat.lua", "hp = 1", "hp = 2")
  t.expect("#Kinds, Kinds[1].hp, Kinds[1].width", "1 2 5")
end)

t.case("a module keeps its state when its require moves into a function", function()
  t.play {
    ["main.lua"] = t.main "require 'bag' function game.update() require('bag').coins = 9 end",
    ["bag.lua"] = "return { coins = 0, size = 1 }",
  }
  t.tick()
  t.edit("require 'bag' ", "")
  t.edit_file("bag.lua", "size = 1", "size = 2")
  t.expect("require('bag').coins, require('bag').size", "9 2")
end)

t.case("strict globals and additions to the standard library reload", function()
  t.play [[
    function string.shout(s) return s .. "!" end
    Known = 1
    setmetatable(_G, { __newindex = function(_, key) error("no global " .. key) end })]]
  t.edit('"!"', '"!!"', "Known = 1", "Known, Added = 1, 2")
  t.expect("('a'):shout(), Added, getmetatable(_G) ~= nil", "a!! 2 true")
end)

both_ways("a write to a large table is made once", {
  ["big.lua"] = "local M = { n = 0 } for i = 1, 60000 do M[i] = i end return M",
  ["a.lua"] = "local big = require 'big' table.insert(big, 'x') big.n = big.n + 1",
}, "big a", function()
  t.edit_file("a.lua", "'x'", "'y'")
  t.expect("#big, big[#big], big.n", "60001 y 1", "a.lua")
end)

both_ways("a guard against new globals does not stop an earlier file", {
  ["defs.lua"] = "Size = Size or 1 function Grow() return 1 end",
  ["strict.lua"] = "setmetatable(_G, { __index = error, __newindex = error })",
}, "defs strict", function()
  t.edit_file("defs.lua", "return 1", "return 2")
  t.expect("Grow(), (pcall(function() return _G.Unknown end))", "2 false")
end)

both_ways("what a file took from a registry follows the file that put it there", {
  ["kinds.lua"] = "return {}",
  ["bat.lua"] = "require('kinds').bat = { hp = 1 }",
  ["boss.lua"] = "local hp = require('kinds').bat.hp * 10",
}, "kinds bat boss", function()
  t.edit_file("bat.lua", "1", "2")
  t.expect("hp", "20", "boss.lua")
end)

t.case("files that fill a global table of the main file run with it", function()
  t.play {
    ["main.lua"] = t.main "G = { n = 1 } require 'hero' G.hero.hp = G.hero.hp + 1",
    ["hero.lua"] = "local G = G G.hero = { hp = 1, x = 0 } function G.hero.get() return G.n end",
  }
  t.run "G.hero.x, Old = 5, G"
  t.edit("n = 1", "n = 2")
  t.edit_file("hero.lua", "hp = 1", "hp = 7")
  t.expect("G == Old, G.hero.get(), G.hero.hp, G.hero.x", "true 2 8 5")
end)

t.case("a module follows a global that its requirer set, and the requirer follows it", function()
  t.play { ["main.lua"] = t.main "WIDTH = 8 local quarter = require('ui').half // 2",
    ["ui.lua"] = "return { half = WIDTH // 2 }" }
  t.edit("8", "16")
  t.expect("require('ui').half, quarter", "8 4")
end)

t.case("what a requirer added to a module survives edits to both", function()
  t.play { ["lib.lua"] = "local M = { n = 0 } function M.add(f) M[#M + 1] = f end return M",
    ["main.lua"] = t.main "local lib = require 'lib' lib.add(function() return 1 end) lib.n = 5" }
  t.edit_file("lib.lua", "n = 0", "n = 0, size = 2")
  t.edit("return 1", "return 3")
  t.expect("#lib, lib[1](), lib.n, lib.size", "1 3 5 2")
end)

t.case("an edit runs no top level that cannot have used the file", function()
  t.play { ["main.lua"] = t.main "require 'a' require 'b'", ["a.lua"] = "return { n = 1 }",
    ["b.lua"] = "if Spy then Spy() end" }
  t.run "function Spy() ghost.physics.body { circle = 1 } error 'it ran' end"
  t.edit_file("a.lua", "1", "2")
  t.edit("require 'a'", "local a = require 'a'")
  t.expect("a.n, ghost.physics.body_count", "2 0")
end)

t.case("a module that is no longer required takes back what it did", function()
  t.play { ["main.lua"] = t.main "local kinds = require 'kinds' require 'bat'",
    ["kinds.lua"] = "return {}", ["wings.lua"] = "Wings = ghost.physics.body { circle = 1 }",
    ["bat.lua"] = "require 'wings' table.insert(require 'kinds', 'bat')" }
  t.edit(" require 'bat'", " --")
  t.expect("#kinds, Wings, ghost.physics.body_count, package.loaded.bat", "0 nil 0 nil")
  t.edit("--", "require 'bat'")
  t.expect("#kinds, ghost.physics.body_count", "1 1")
end)

t.case("a module that failed inside pcall is loaded once it is mended", function()
  t.play { ["main.lua"] = t.main "local ok, a = pcall(require, 'a')", ["a.lua"] = "return 1 1" }
  t.save { ["a.lua"] = "return 2" }
  t.expect("ok, a", "true 2")
end)

-- Moves

local hero = [[
local hero = { name = "Ada", steps = 0, body = ghost.physics.body { circle = 1 } }
function hero.walk() hero.steps = hero.steps + 1 end
function hero.hello() return "hi" end
return hero]]

for _, start in ipairs { "", "G = {} " } do
  for _, together in ipairs { true, false } do
    local name = "a moved folder keeps its state%s%s"
    t.case(name:format(start ~= "" and ", with a global" or "", together and ", in one save" or ""),
      function()
      local hud = "local hero, n = require 'src.hero', 0 \z
        return function() n = n + 1 return hero.name .. hero.steps .. n end"
      t.play { ["src/hero.lua"] = hero, ["src/hud.lua"] = hud, ["main.lua"] = t.main(start ..
        "local hero = require 'src.hero' function game.show() return require 'src.hud' () end") }
      t.run "hero.walk() game.show()"
      local moved = { ["src/hero.lua"] = false, ["src/hud.lua"] = false, ["parts/hero.lua"] = hero,
        ["parts/hud.lua"] = hud }
      if not together then t.equal(t.save(moved).notices, "") end
      moved["main.lua"] = t.edited("main.lua", "src", "parts", "src", "parts")["main.lua"]
      moved["parts/hud.lua"] = hud:gsub("src", "parts")
      t.equal(t.save(moved).notices, "")
      t.expect("game.show(), ghost.physics.body_count", "Ada12 1")
      t.edit_file("parts/hero.lua", "Ada", "Bea", "+ 1", "+ 2")
      t.edit_file("parts/hud.lua", "n + 1", "n + 5")
      t.expect("hero.walk(), game.show(), ghost.physics.body_count", "nil Bea37 1")
    end)
  end
end

t.case("a file that is renamed and edited at once is known by its lines", function()
  t.play { ["hero.lua"] = hero, ["main.lua"] = t.main "local hero = require 'hero'" }
  t.run "hero.walk()"
  t.save { ["hero.lua"] = false, ["other.lua"] = "return { steps = 0 }",
    ["player.lua"] = hero:gsub('"hi"', '"yo"'), ["main.lua"] = t.main "local hero = require 'player'" }
  t.expect("hero.steps, hero.hello(), require('other').steps", "1 yo 0")
end)

-- Other ways to run a file

local searcher = [[
  table.insert(package.searchers, function(name)
    local file = io.open(name .. ".fun")
    return file and load((file:read "a":gsub("fn", "function")), "@" .. name .. ".fun")
  end)]]

for _, way in ipairs {
  { "dofile 'a.lua'" }, { "loadfile('a.lua', 't', { math = math })()" },
  { "load(ghost.pak.read 'a.lua')()" }, { "load(io.open('a.lua'):read 'a', '=a.lua')()" },
  { "require 'a'", file = "a.fun" },
} do
  for _, main in ipairs { "local a = %s", "local a function game.init() a = %s end" } do
    t.case("a file reloads after " .. main:format(way[1]), function()
      local file = way.file or "a.lua"
      local text = "local M, n = { size = 1, x = 0 }, 0\n\z
        function M.step() n = n + 1 return n end\n\z
        function M.maker() return function() return 'old' end end return M"
      t.play { [file] = way.file and text:gsub("function", "fn") or text,
        ["main.lua"] = t.main((way.file and searcher or "") .. main:format(way[1])) }
      t.run "a.x, Made = a.step(), a.maker()"
      for i = 1, 2 do
        local report = t.edit_file(file, "size = " .. i, "size = " .. i + 1, "+ 1", "+ 10", "old", "old!")
        t.equal(report.reloaded .. report.notices, file .. "\n")
      end
      t.expect("a.size, a.x, a.step(), Made()", "3 1 101 old!!")
    end)
  end
end

t.case("each run of a file keeps its own state", function()
  t.play { ["main.lua"] = t.main "function game.init() A, B = dofile 'a.lua', dofile 'a.lua' end",
    ["a.lua"] = "local n = 0 return { size = 1, step = function() n = n + 1 return n end }" }
  t.run "A.step() A.step() B.step()"
  t.edit_file("a.lua", "size = 1", "size = 2", "+ 1", "+ 10")
  t.expect("A.size, B.size, A.step(), B.step()", "2 2 12 11")
end)

t.case("a loaded chunk may yield, and runs the latest code", function()
  t.play { ["main.lua"] = t.main "local scene = loadfile 'a.lua'",
    ["a.lua"] = "coroutine.yield(1, ...)" }
  t.expect("coroutine.wrap(scene)('x')", "1 x")
  t.edit_file("a.lua", "1", "2")
  t.expect("coroutine.wrap(scene)('x')", "2 x")
end)

t.case("running a file at every tick leaves memory flat", function()
  t.play { ["main.lua"] = t.main "function game.update() dofile('a.lua').n = 2 end",
    ["a.lua"] = "Count = (Count or 0) + 1 return { n = 1 }" }
  t.tick(100)
  local before = t.memory()
  t.tick(1000)
  assert(t.memory() - before < 2000)
end)

t.case("what a top level made of pak.read follows the file", function()
  t.play { ["main.lua"] = t.main "local n, x = #ghost.pak.read 'a.bin', 0", ["a.bin"] = "ab" }
  t.run "x = 5"
  t.equal(t.save { ["a.bin"] = "abc" }.reloaded, "a.bin\n")
  t.expect("n, x", "3 5")
end)

t.case("an edit to a Lua file that no top level ran is named", function()
  t.play { ["main.lua"] = t.main "function game.init() Text = ghost.pak.read 'a.lua' end",
    ["a.lua"] = "return 1" }
  t.contains(t.edit_file("a.lua", "1", "2").notices, "a.lua:1: no top level ran this file")
end)
