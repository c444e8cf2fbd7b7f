local test = ghost.test

test.case("no process, C module, environment or debug hook is within reach", function()
  for _, name in ipairs { "execute", "exit", "remove", "rename", "tmpname", "setlocale" } do
    test.equal(os[name], nil)
  end
  test.equal({ io.popen, package.loadlib, debug.getregistry }, {})
  test.fails(function() debug.sethook(print, "l") end, "--trust")
  test.equal(os.getenv("PATH"), nil)
  test.equal(debug.getinfo(1).func, nil)
  test.equal(require "os", os)
  test.equal(#package.searchers, 2)
end)

test.case("files outside the game cannot be read, and none can be written", function()
  for _, name in ipairs { "/etc/passwd", "../../../README.md", "enemies/../../vm/main.lua" } do
    test.equal(io.open(name), nil)
    test.equal(loadfile(name), nil)
  end
  package.path = "../physics/?.lua;/usr/share/lua/5.4/?.lua"
  test.fails(function() require "dkjson" end, "not found")
  test.equal(io.open("new.txt", "w"), nil)
  test.equal(io.open("main.lua"):read("l", "a"), "return {}")
end)

test.case("bytecode does not load", function()
  local _, problem = load(string.dump(function() end), "x", "b")
  assert(problem:find("binary chunk"))
  test.equal(load("return x", "x", "t", { x = 3 })(), 3)
end)

test.case("require finds one module by either spelling, and init.lua", function()
  local bat = require "enemies/bat"
  test.equal(bat, { name = "enemies.bat", file = "enemies/bat.lua" })
  assert(require "enemies.bat" == bat and require("enemies.pack").leader == bat)
  test.fails(function() require "enemies.Bat" end, "enemies/bat.lua")
  test.fails(function() require "enemies.hen" end, "require each other")
end)

test.case("the clocks are the simulation's", function()
  local start = os.time()
  test.ticks(150)
  test.equal({ os.time() - start, os.clock(), os.date("!%Y") }, { 2, 2.5, "2000" })
end)

test.case("a finalizer runs after a collection, and may not change the simulation", function()
  local outcome
  setmetatable({ name = "x" }, { __gc = function(self)
    outcome = { self.name, (pcall(ghost.physics.set_gravity, 0, 1)) }
  end })
  collectgarbage()
  test.equal(outcome, { "x", false })
end)

test.case("coroutines behave as Lua's own", function()
  local closed = false
  local co = coroutine.create(function(a)
    local _ <close> = setmetatable({}, { __close = function() closed = true end })
    coroutine.yield(coroutine.yield(a + 1) * 2)
  end)
  test.equal({ coroutine.resume(co, 1) }, { true, 2 })
  test.equal({ coroutine.resume(co, 4) }, { true, 8 })
  test.equal({ coroutine.close(co), closed }, { true, true })
  test.equal({ coroutine.resume(co) }, { false, "cannot resume dead coroutine" })
  local thrown = {}
  assert(select(2, pcall(coroutine.wrap(function() error(thrown) end))) == thrown)
  test.fails(function() coroutine.close(coroutine.running()) end, "running coroutine")
  test.equal({ xpcall(error, string.upper, "x") }, { false, "X" })
end)

test.case("a long chain of closing coroutines is an error, not a crash", function()
  local last
  for _ = 1, 2000 do
    local previous = last
    last = coroutine.create(function()
      local _ <close> = setmetatable({}, { __close = function()
        if previous then assert(coroutine.close(previous)) end
      end })
      coroutine.yield()
    end)
    coroutine.resume(last)
  end
  test.equal(coroutine.close(last), false)
end)

test.case("debug reads and sets the metatables of the game's own values, and not the engine's", function()
  local meta, finalized = { __metatable = "locked" }, false
  local own = setmetatable({}, meta)
  assert(debug.getmetatable(own) == meta and debug.getmetatable("") == getmetatable(""))
  test.equal({ debug.getmetatable({}), debug.getmetatable(1), debug.getmetatable(ghost),
    debug.getmetatable(ghost.timer.after(9, print)) }, {})
  test.equal(getmetatable(debug.setmetatable(own, nil)), nil)
  local function finalize() finalized = not pcall(ghost.timer.after, 1, print) end
  debug.setmetatable(setmetatable({}, meta), { __gc = finalize })
  collectgarbage()
  assert(finalized)
end)
