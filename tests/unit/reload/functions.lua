-- An edited function runs its new code everywhere.
local t = ...

t.case("a function takes the new code wherever it is held", function()
  t.play [[
    local function f() return "old" end
    function game.init()
      local captured = f
      Held = { f, [f] = "key", get = function() return captured end }
      Meta = setmetatable({}, { __index = f })
      Entity = ghost.world.spawn { data = { f = f } }
      Name = tostring(f)
    end]]
  t.equal(t.edit("old", "new").notices, "")
  t.expect("f(), Held[1](), Held.get()(), Meta.x, Entity.data.f()", "new new new new new")
  t.expect("Held[f], Held[1] == f, tostring(f) == Name", "key true true")
end)

t.case("a callback that the game has replaced stays replaced", function()
  t.play "function game.step() return 'a' end function game.other() return 'b' end"
  t.run "First, game.step = game.step, game.other"
  t.edit("'a'", "'A'", "'b'", "'B'")
  t.expect("game.step(), First()", "B A")
end)

t.case("live instances run an edited method, and the class keeps its identity", function()
  t.play [[
    local Bat = {} Bat.__index = Bat
    function Bat:cry() return self.name .. "!" end
    function game.init() Instance = setmetatable({ name = "bob" }, Bat) end]]
  t.edit('"!" end', '"?" end function Bat:fly() return "up" end')
  t.expect("Instance:cry(), Instance:fly(), getmetatable(Instance) == Bat", "bob? up true")
end)

t.case("handlers and timers written in init take the new code and keep their variables", function()
  t.play [[
    local STEP = 1
    function game.init()
      local hits, rings = 0, 0
      ghost.events.on("hit", function() hits = hits + STEP Hits = hits end)
      ghost.timer.every(1 / 60, function()
        rings = rings + 1
        Rings = rings
      end)
    end
    function game.update() ghost.events.emit("hit") end]]
  t.tick(2)
  t.equal(t.edit("STEP = 1", "STEP = 10").notices, "")
  t.tick()
  t.expect("Hits, Rings", "12 3")
  t.equal(t.edit("local STEP", "local BONUS = 100\n\nlocal STEP", "rings + 1",
    "rings + BONUS").notices, "")
  t.tick()
  t.expect("Hits, Rings", "22 103")
end)

t.case("each closure of a loop keeps its own variables", function()
  t.play [[
    function game.init()
      All = {}
      for i = 1, 3 do
        local o = {}
        function o:get(k) return i * k, self == o end
        All[i] = o
      end
    end]]
  t.edit("i * k", "i * k + 1")
  t.expect("(All[1]:get(10)), All[3]:get(10)", "11 31 true")
end)

t.case("closures on one line are told apart", function()
  t.play "function game.init() A, B = function() return 1 end, function() return 2 end end"
  t.edit("return 2", "return 3")
  t.expect("A(), B()", "1 3")
  t.edit("return 1", "return 4")
  t.expect("A(), B()", "4 3")
end)

t.case("a handler inserted among others is not taken for one of them", function()
  t.play [[
    local function on(f) All = All or {} All[#All + 1] = f end
    function game.init()
      on(function() return "first" .. math.floor(1.5) end)
      on(function() return ("second"):upper() end)
    end]]
  t.edit("on(function() return (", "on(function() local z = {} return #z end)\non(function() \z
    return (",
    "second", "later")
  t.expect("All[1](), All[2](), #All", "first1 LATER 2")
end)

t.case("a closure that needs a local that it never captured is named, until it does not", function()
  t.play "function game.init()\nlocal a, b = 1, 2\nGet = function() return a end\nend"
  t.equal(t.edit("return a", "return a + b").notices,
    "main.lua:3: a function that the game holds " ..
    "keeps its old code: it now uses the local 'b', which it did not capture\n")
  t.expect("Get()", "1")
  t.equal(t.edit("Get", "\n\nGet", "a + b", "a + 10").notices, "")
  t.expect("Get()", "11")
end)

t.case("a deleted function is named only while the game holds it", function()
  t.play "\nfunction game.held() return 1 end\nfunction game.free() return {} end"
  t.run "Held = game.held"
  t.equal(t.edit("function game.held() return 1 end", "", "function game.free() return {} end",
    "").notices,
    "main.lua:2: a function that the game holds keeps its old code: the new source has no match \z
      for it\n")
  t.expect("Held(), game.held", "1 nil")
end)

t.case("a coroutine goes on, and calls the new code from its next call", function()
  t.play [[
    local function step() return "old" end
    local function loop(...)
      local held = step
      for i = 1, 9 do coroutine.yield(i .. step() .. held() .. (...)()) end
    end
    function game.init()
      Next, Unstarted = coroutine.wrap(loop), coroutine.wrap(loop)
      Next(step)
    end]]
  t.equal(t.edit('"old"', '\n"new"').notices, "")
  t.expect("Next()", "2newnewnew")
  t.contains(t.edit("i .. step()", "'#' .. step()").notices, "main.lua:3: a running coroutine")
  t.expect("Next(), Unstarted(step)", "3newnewnew #newnewnew")
end)

t.case("a closure made by a coroutine's old code is brought up to date", function()
  t.play [[
    function game.init()
      Make = coroutine.wrap(function()
        while true do coroutine.yield(function() return 1 end) end
      end)
      Make()
    end]]
  t.edit("function game.init", "\n\nfunction game.init")
  t.run "Made = Make()"
  t.edit("return 1", "return 2")
  t.expect("Made()", "2")
end)

t.case("a coroutine made by a top level keeps its place", function()
  t.play "local n = 1 local go = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i * \z
    n) end end)"
  t.run "go() go()"
  t.edit("n = 1", "n = 10")
  t.expect("go()", "30")
end)

t.case("a function at the end of a very long chain is reached", function()
  t.play [[
    local function f() return 1 end
    function game.init()
      Last = { f = f } Chain = Last
      for _ = 1, 50000 do Chain = { Chain } end
      Last = nil
    end]]
  t.edit("return 1", "return 2")
  t.equal(t.run "local link = Chain while link[1] do link = link[1] end return link.f()", "2")
end)

t.case("reloaded is called with the names, and init does not run again", function()
  t.play [[
    function game.init() Inits = (Inits or 0) + 1 end
    function game.reloaded(names) Told = "old " .. table.concat(names) end]]
  t.edit('"old', '"new')
  t.expect("Inits, Told", "1 new main.lua")
  t.run "Told = nil"
  t.equal(t.edit("new", "new").reloaded, "")
  t.expect("Told", "nil")
end)

t.case("no notice tells of code that cannot run", function()
  t.play [[
    local box = { f = function() return 1 end }
    function game.init()
      box.f = nil
      Spark = ghost.world.spawn { lifetime = 0.01, on_remove = function() return "fizz" end }
      Failed = coroutine.create(function() error "ended" end)
      coroutine.resume(Failed)
    end]]
  t.tick(5)
  t.equal(t.edit(', on_remove = function() return "fizz" end', "", "f = function() return 1 end", "",
    'function() error "ended" end', "").notices, "")
end)
