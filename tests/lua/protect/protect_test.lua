local test, protect = ghost.test, ghost.app.protect
local game = require "main"

local FEW = { steps = 100000 }

local function stopped(f)
  local ok, message = protect(f, FEW)
  test.equal(ok, false)
  assert(message:find("^protect_test.lua:%d+: stopped, as it ran too long"), message)
end

test.case("arguments go in and results come out", function()
  test.equal(table.pack(protect(function(a, b) return a + b, nil, "x" end, nil, 1, 2)),
    { true, 3, nil, "x", n = 4 })
end)

test.case("an error gives its place and a traceback", function()
  local function inner() error({ code = 7 }) end
  local ok, message, traceback = protect(function() inner() end)
  test.equal(ok, false)
  assert(message:find("^protect_test.lua:%d+: .*code = 7"), message)
  assert(traceback:find("'inner'"), traceback)
end)

test.case("every kind of endless loop is stopped", function()
  stopped(function() while true do end end)
  stopped(function() local function again() return again() end again() end)
  stopped(function() while true do pcall(function() while true do end end) end end)
  stopped(function() while true do xpcall(error, function() while true do end end) end end)
  stopped(function() while true do protect(function() while true do end end) end end)
  stopped(function() while true do coroutine.resume(coroutine.create(function() while true do end end)) end end)
  stopped(function() coroutine.wrap(function() while true do end end)() end)
  stopped(function() return ("a"):rep(40):find(("a*"):rep(40) .. "b") and 1 end)
  stopped(function() table.sort({ 1, 2 }, function() while true do end end) end)
  stopped(function() local _ <close> = setmetatable({}, { __close = function() while true do end end }) end)
  test.equal({ protect(function() return 1 end, FEW) }, { true, 1 })
end)

test.case("an inner limit leaves the outer call running", function()
  test.equal({ protect(function() return (protect(function() while true do end end, { steps = 10 })) end) },
    { true, false })
end)

test.case("a loop stops at the same turn, whatever is loaded or collected on the way", function()
  local function turns(disturb)
    local count = 0
    protect(function()
      while true do
        count = count + #tostring(ghost.vec2)
        for _ in pairs { 1, 2 } do count = count + 1 end
        local _ = ("x"):rep(100) .. count
      end
    end, { steps = disturb })
    return count
  end
  local first = turns(200003) -- It loads ghost.vec2.
  collectgarbage()
  ghost.profiler.set_enabled(true) -- It polls at other steps.
  test.equal(turns(200003), first)
  ghost.profiler.set_enabled(false)
  local count = 0
  protect(function() while true do count = count + 1 end end, { steps = 1000 })
  test.equal(count, 1000)
end)

test.case("too deep a recursion and a yield are errors", function()
  local function deep() return 1 + deep() end
  assert(select(2, protect(deep)):find("stack overflow"))
  assert(select(2, protect(coroutine.yield)):find("yield"))
end)

test.case("the pen and the canvas are as before", function()
  local render = ghost.render
  local canvas, other = render.canvas { width = 2, height = 2 }, render.canvas { width = 2, height = 2 }
  render.target(canvas)
  render.color(0, 1, 0)
  protect(function()
    render.push()
    render.target(other)
    render.color(1, 0, 0)
    render.translate(50, 50)
    error("half way")
  end)
  render.rect(0, 0, 2, 2)
  render.target()
  test.equal({ render.read_pixel(canvas, 1, 1) }, { 0, 1, 0, 1 })
  test.fails(render.pop, "no push left")
end)

test.case("a half-built window is taken back, and the game's own goes on", function()
  local ui, told = ghost.ui, {}
  local function try(f) told[#told + 1] = select(2, protect(f, FEW)) end
  function game.update()
    try(function() ui.window("mod") ui.scroll("list", 50) error("half way") end)
    try(function() ui.window("forgetful") end)
    try(function() ui.window("busy") while true do end end)
    ui.window("game")
    try(ui.end_window)
    try(function() ui.scroll("list", 50) end)
    ui.button("still here")
    ui.end_window()
  end
  test.ticks(1)
  test.equal(#told, 5)
  assert(told[2]:find("end_window"), told[2])
  assert(ui.find("still here"))
end)

test.case("game.error plays on, and the rest of the tick runs", function()
  local seen, target = {}, { x = 0 }
  function game.error(message)
    seen[#seen + 1] = message:match("%w+$")
    return true
  end
  function game.update() ghost.ui.window("open") error("update") end
  function game.draw() error("draw") end
  ghost.timer.after(0, function() error("timer") end)
  ghost.tween.to(target, 0, { x = 1 })
  ghost.events.on("bad", function() error("handler") end)
  ghost.events.on("good", function() seen[#seen + 1] = "heard" end)
  ghost.events.emit("bad")
  ghost.events.emit("good")
  test.ticks(1)
  test.equal(seen, { "update", "timer", "handler", "heard", "draw" })
  test.ticks(1)
  test.equal(target.x, 1)
end)
