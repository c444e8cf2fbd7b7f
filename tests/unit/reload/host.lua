-- What top levels ask of the host is done once.
local t = ...

local makers = [[
  local n = 1
  local ball = ghost.physics.body { x = 10, circle = 4 }
  local hero = ghost.world.spawn { x = 1, data = { hp = 10, speed = 1 } }
  ghost.events.on("ping", function() Pings = (Pings or 0) + 1 end)
  ghost.timer.every(1 / 60, function() Rings = (Rings or 0) + 1 end)
  function game.init() Ball, Hero = ball, hero end
  function game.update() ghost.events.emit("ping") end]]

t.case("bodies, entities, timers and subscriptions are not doubled", function()
  t.play(makers)
  t.run "ghost.physics.set_position(ball, 50, 0)"
  for i = 1, 3 do t.equal(t.edit("n = " .. i, "n = " .. i + 1).notices, "") end
  t.tick()
  t.expect("ghost.physics.body_count, ghost.world.count, Pings, Rings", "1 1 1 1")
  t.expect("ball == Ball, hero == Hero, math.floor(ball.x + 0.5)", "true true 50")
end)

t.case("a top level's handlers take the new code", function()
  t.play(makers)
  t.edit("Pings or 0) + 1", "Pings or 0) + 10", "Rings or 0) + 1", "Rings or 0) + 20")
  t.tick()
  t.expect("Pings, Rings", "10 20")
end)

t.case("a subscription inserted before another of the same event leaves it be", function()
  t.play [[
    local function second() Log = (Log or "") .. "b" end
    ghost.events.on("ping", second)
    function game.update() ghost.events.emit("ping") end]]
  t.edit("ghost.events.on", 'ghost.events.on("ping", function() Log = (Log or "") .. "a" end) \z
    ghost.events.on')
  t.tick()
  t.expect("Log", "ba")
end)

t.case("an edited call makes a new object, which its holders get", function()
  t.play(makers)
  t.edit("x = 10", "x = 30")
  t.expect("ghost.physics.body_count, math.floor(ball.x + 0.5), Ball == ball", "1 30 true")
end)

t.case("a new call is made and a removed one is undone", function()
  t.play(makers)
  t.edit("local n = 1", "ghost.physics.body { circle = 9 }", 'ghost.events.on("ping",',
    "local _ = (")
  t.tick()
  t.expect("ghost.physics.body_count, ball == Ball, Pings", "2 true nil")
end)

t.case("a field named data in another call's table counts as an edit to that call", function()
  t.play [[
    ghost.events.on("note", function(note) Heard = note.data end)
    ghost.events.emit("note", { data = 1 })]]
  t.tick()
  t.edit("data = 1", "data = 2")
  t.tick()
  t.expect("Heard", "2")
end)

t.case("an entity's data is edited in place", function()
  t.play(makers)
  t.run "hero.data.hp = 3"
  t.edit("speed = 1", "speed = 2")
  t.expect("hero == Hero, hero.data.hp, hero.data.speed", "true 3 2")
end)

t.case("an entity that keeps its old data is named", function()
  t.play "local a, b = { n = 1 }, { n = 2 }\nlocal e = ghost.world.spawn { data = a }"
  t.equal(t.edit("data = a", "data = b").notices,
    "main.lua:2: the call of 'spawn' keeps the table that it was first given\n")
end)

t.case("a canvas is painted again only when its painting is edited", function()
  t.play [[
    local render, n = ghost.render, 1
    local canvas = render.canvas { width = 2, height = 2 }
    local function paint(...) render.target(canvas) render.clear(...) render.target() end
    paint(1, 0, 0)]]
  t.run "Canvas = canvas paint(0, 1, 0)"
  t.edit("= ghost.render, 1", "= ghost.render, 2")
  t.expect("canvas == Canvas, render.read_pixel(canvas, 0, 0)", "true 0.0 1.0 0.0 1.0")
  t.edit("1, 0, 0", "0, 0, 1")
  t.expect("canvas == Canvas, render.read_pixel(canvas, 0, 0)", "true 0.0 0.0 1.0 1.0")
end)

t.case("writes through an entity's data follow the rule", function()
  t.play "local e = ghost.world.spawn { data = {} } e.data.hp, e.data.speed, e.data.bag = 10, \z
    1, { coins = 0, size = 1 }"
  t.run "e.data.hp, e.data.bag.coins = 3, 7"
  for i = 1, 2 do
    t.edit("10, " .. i, "10, " .. i + 1, "size = " .. i, "size = " .. i + 1)
    t.expect("e.data.hp, e.data.speed, e.data.bag.coins, e.data.bag.size",
      ("3 %d 7 %d"):format(i + 1, i + 1))
  end
end)

t.case("a setter is called again only when it is edited", function()
  t.play "local b = ghost.physics.body { circle = 1 }\nghost.physics.set_velocity(b, 64, 0) \z
    local n = 1"
  t.run "ghost.physics.set_velocity(b, 0, 0)"
  t.edit("n = 1", "n = 2")
  t.expect("b.vx", "0.0")
  t.equal(t.edit("64", "128").notices, "")
  t.expect("math.floor(b.vx + 0.5)", "128")
  t.equal(t.edit("ghost.physics.set_velocity(b, 128, 0)", "").notices,
    "main.lua:2: the removed call of 'set_velocity' stays in effect until a restart\n")
end)

t.case("what is placed by a moving body is not made again, nor what the game destroyed", function()
  t.play [[
    local a = ghost.physics.body { x = 10, circle = 1 }
    local b = ghost.physics.body { x = a.x + 50, circle = 1 }
    local n = 1]]
  t.run "B = b ghost.physics.set_position(a, 500, 0)"
  t.edit("n = 1", "n = 2")
  t.run "ghost.physics.destroy(a)"
  t.edit("n = 2", "n = 3")
  t.expect("n, ghost.physics.body_count, a.alive, b == B, math.floor(b.x + 0.5)",
    "3 1 false true 60")
end)

local silence = "RIFF" .. string.pack("<I4", 36 + 16000) .. "WAVEfmt " ..
  string.pack("<I4I2I2I4I4I2I2", 16, 1, 1, 8000, 16000, 2, 16) .. "data" .. string.pack("<s4",
    ("\0"):rep(16000))

t.case("a sound is not started twice, and stops when its call is removed", function()
  t.play { ["a.wav"] = silence,
    ["main.lua"] = t.main "local n = 1 ghost.audio.play(ghost.assets.sound 'a.wav', { loop = \z
      true })" }
  t.edit("n = 1", "n = 2")
  t.expect("ghost.audio.voices", "1")
  t.save { ["main.lua"] = t.main "" }
  t.tick(10)
  t.expect("ghost.audio.voices", "0")
end)

t.case("an edit applies when the old source can no longer run", function()
  t.play { ["old.txt"] = "a",
    ["main.lua"] = t.main "local text, n = ghost.pak.read 'old.txt', 0 Hero = nil" }
  t.run "n, Hero = 4, 'here'"
  t.save { ["old.txt"] = false, ["new.txt"] = "b" }
  t.edit("old.txt", "new.txt")
  t.expect("text, n, Hero", "b 4 here")
end)
