local test, physics = ghost.test, ghost.physics

test.case("ghost, its managers and views refuse writes", function()
  local ball = physics.body { circle = 4 }
  test.fails(function() ball.x = 5 end, "ghost.physics.set_position")
  test.fails(function() _G.ghost.app.paused = true end, "ghost.app.set_paused")
  test.fails(function() _G.ghost.physics = {} end, "ghost is read-only")
  test.fails(function() physics.body = print end, "ghost.physics is read-only")
  local name, body = "body", physics.body
  test.fails(function() physics[name] = nil end, "ghost.physics is read-only")
  test.fails(function() setmetatable({}, { __newindex = physics }).body = 1 end, "ghost.physics is read-only")
  test.fails(load("body = 1", "=edit", "t", physics), "ghost.physics is read-only")
  test.equal(physics.body, body)
  test.fails(function() rawset(ghost.app, "tick", 1) end, "ghost.app is read-only")
  test.fails(function() setmetatable(physics, {}) end, "protected")
  test.equal({ getmetatable(ball), getmetatable(ghost) }, { false, false })
end)

test.case("an unknown name offers the nearest, at the caller's line", function()
  local ball = physics.body { circle = 4 }
  local message = test.fails(function() return ghost.phisics end, "did you mean 'physics'?")
  assert(message:find("^api_test.lua:21: "), message)
  test.fails(function() return ghost.render.rectangle end, "did you mean 'rect'?")
  test.fails(function() return ball.angel end, "did you mean 'angle'?")
  test.fails(function() ball:impulse(1, 1) end, "ghost.physics.impulse")
  test.fails(function() physics.body { circle = 4, bonce = 1 } end, "did you mean 'bounce'?")
end)

test.case("a wrong argument is named", function()
  local ball = physics.body { circle = 4 }
  test.fails(function() physics.set_position(ball, "1", 2) end,
    [[ghost.physics.set_position: 'x' must be a number, got "1"]])
  test.fails(function() physics.set_position(ball, 1, 0 / 0) end, "'y' must be a finite number, got nan")
  test.fails(function() physics.set_position() end, "must be a ghost.Body, got nothing")
  test.fails(function() physics.set_position(ghost.timer.after(1, print), 1, 2) end,
    "must be a ghost.Body, got ghost.Timer 1")
end)

test.case("a dead handle stays dead when its slot is reused", function()
  local first = physics.body { circle = 4 }
  physics.destroy(first)
  local second = physics.body { circle = 4 }
  physics.destroy(first)
  test.equal({ first.alive, second.alive, first == second }, { false, true, false })
  test.fails(function() return first.x end, "ghost.Body 1 has been destroyed")
end)

test.case("draw may not change the simulation, nor update draw to the screen", function()
  test.fails(function() test.draw(function() physics.set_gravity(0, 1) end) end,
    "move this call to update")
  test.fails(function() ghost.render.rect(0, 0, 1, 1) end, "only in draw")
end)

test.case("pause and the time scale change dt, and ticks go on", function()
  local app = ghost.app
  test.ticks(30)
  app.set_time_scale(0.5)
  test.ticks(30)
  test.equal({ app.tick, app.time, app.dt }, { 60, 0.75, 1 / 120 })
  app.set_paused(true)
  test.ticks(10)
  test.equal({ app.tick, app.time, app.dt, app.paused }, { 70, 0.75, 0, true })
end)

test.case("timers ring on their tick, in the order in which they were set", function()
  local rings = {}
  local function ring(name) return function() rings[#rings + 1] = name .. ghost.app.tick end end
  local every = ghost.timer.every(0.5, ring "e")
  ghost.timer.after(1, ring "a")
  ghost.timer.cancel(ghost.timer.after(0.1, ring "never"))
  local once = ghost.timer.after(0, function() ghost.timer.after(0, ring "z") end)
  test.ticks(75)
  test.equal(rings, { "z2", "e30", "e60", "a60" })
  test.equal(once.alive, false)
  test.near(every.remaining, 0.25)
end)

test.case("only unscaled timers count while the game is paused", function()
  local rang = {}
  ghost.timer.after(0.1, function() rang.scaled = true end)
  ghost.timer.after(0.1, function() rang.unscaled = true end, { unscaled = true })
  ghost.app.set_paused(true)
  test.ticks(20)
  test.equal(rang, { unscaled = true })
end)

test.case("events arrive at the end of the tick, in order, with their values", function()
  local events, heard = ghost.events, {}
  local second
  events.on("hit", function(...)
    heard[#heard + 1] = table.pack(...)
    events.off(second)
    events.emit("echo")
  end)
  second = events.on("hit", function() error("ended before its turn") end)
  events.on("echo", function() heard[#heard + 1] = "echo" end)
  events.emit("hit", 1, nil, "x")
  test.equal(heard, {})
  test.ticks(1)
  test.equal(heard, { { 1, nil, "x", n = 3 }, "echo" })
  test.equal(second.alive, false)
end)

test.case("ended subscriptions leave no memory behind", function()
  local function churn()
    for _ = 1, 2000 do ghost.events.off(ghost.events.on("x", print)) end
    collectgarbage()
    return collectgarbage("count")
  end
  ghost.events.on("x", print)
  test.near(churn(), churn(), 2)
end)
