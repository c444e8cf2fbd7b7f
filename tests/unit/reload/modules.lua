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

t.case("an edit to a file that was run without require is named", function()
  t.play { ["main.lua"] = t.main "local level = dofile 'level.lua'", ["level.lua"] = "return 1" }
  local notices = t.edit_file("level.lua", "1", "2").notices
  assert(notices:find("level.lua:1: no 'require' loaded this file", 1, true), notices)
end)
