local app, test, timer, tween = ghost.app, ghost.test, ghost.timer, ghost.tween

test.case("outside draw, tween.value is the field itself", function()
  local box = { x = 1 }
  test.equal(tween.value(box, "x"), 1)
  tween.to(box, 1, { x = 61 }, { ease = "linear" })
  test.ticks(30)
  test.near(tween.value(box, "x"), 31, 1e-9)
  test.fails(function() tween.value(box, "y") end, "y")
end)

test.case("a task waits for seconds, ticks, tweens and conditions", function()
  local at = {}
  local function note() at[#at + 1] = app.tick end
  local task = timer.run(function()
    note()
    timer.wait(0.5)
    note()
    timer.wait()
    note()
    timer.wait(tween.to({ x = 0 }, 0.25, { x = 1 }))
    note()
    at[#at + 1] = timer.wait(function() return app.tick == 60 and "sixty" end)
  end)
  test.ticks(59)
  assert(task.alive)
  test.ticks(1)
  test.equal(at, { 1, 31, 32, 47, "sixty" })
  assert(not task.alive)
end)

test.case("tasks stand still in a pause unless unscaled, and end when cancelled", function()
  local counts = { scaled = 0, unscaled = 0 }
  local function counter(name)
    return function()
      while true do
        timer.wait()
        counts[name] = counts[name] + 1
      end
    end
  end
  timer.run(counter "scaled")
  local task = timer.run(counter "unscaled", { unscaled = true })
  test.ticks(3)
  app.set_paused(true)
  test.ticks(5)
  timer.cancel(task)
  test.ticks(5)
  test.equal(counts, { scaled = 2, unscaled = 7 })
end)

test.case("a task may cancel itself, and only a task may wait", function()
  local task, rang, went_on
  task = timer.run(function()
    timer.cancel(task)
    timer.after(0.1, function() rang = app.tick end)
    timer.wait()
    went_on = true
  end)
  test.ticks(10)
  test.equal({ rang, went_on }, { 7 })
  test.fails(function() timer.wait(1) end, "ghost.timer.run")
end)

test.case("a cancelled task closes its variables", function()
  local closed = {}
  local function guard(name)
    return setmetatable({}, { __close = function() closed[#closed + 1] = name end })
  end
  local waiting = timer.run(function()
    local _ <close> = guard "waiting"
    timer.wait(100)
  end)
  local own
  own = timer.run(function()
    local _ <close> = guard "own"
    timer.cancel(own)
    timer.wait()
  end)
  local faulty = timer.run(function()
    local _ <close> = setmetatable({}, { __close = function() error("cannot close") end })
    timer.wait(100)
  end)
  test.ticks(2)
  test.equal(closed, { "own" })
  timer.cancel(waiting)
  test.equal(closed, { "own", "waiting" })
  test.fails(function() timer.cancel(faulty) end, "cannot close")
  assert(not faulty.alive)
end)

test.case("a tween ends on time with the very values, and reports once", function()
  local box, ends = { x = 0, 10 }, {}
  local function on_done(target) ends[#ends + 1] = app.tick .. ":" .. target.x end
  local moving = tween.to(box, 1, { x = 60, 20 }, { ease = "linear", on_done = on_done })
  test.ticks(15)
  test.near(box.x, 15, 1e-9)
  test.near(box[1], 12.5, 1e-9)
  test.near(moving.remaining, 0.75, 1e-9)
  test.ticks(50)
  test.equal({ ends, moving.alive }, { { "60:60" }, false })
end)

test.case("tweens follow the time scale unless unscaled", function()
  local slow, steady = { x = 0 }, { x = 0 }
  tween.to(slow, 1, { x = 60 }, { ease = "linear" })
  tween.to(steady, 1, { x = 60 }, { ease = "linear", unscaled = true })
  app.set_time_scale(0.5)
  test.ticks(10)
  app.set_paused(true)
  test.ticks(10)
  test.near(slow.x, 5, 1e-9)
  test.near(steady.x, 20, 1e-9)
end)

test.case("a delayed tween starts from where the field is then, and takes it over", function()
  local box = { x = 0, y = 0 }
  tween.to(box, 1, { x = 60, y = 60 }, { ease = "linear" })
  tween.to(box, 0.25, { x = 0 }, { ease = "linear", delay = 0.5 })
  test.ticks(40)
  test.near(box.x, 10, 0.4)
  test.ticks(20)
  test.equal(box, { x = 0, y = 60 })
end)

test.case("a tween moves any number of fields, and a later one takes them over", function()
  for _, count in ipairs { 16, 17, 70000 } do
    local bars, first, second, moves = {}, {}, {}, 0
    for i = 1, count do bars[i], first[i], second[i] = 0, i * 4, -i end
    second[1] = nil
    tween.to(bars, 4 / 60, first, {
      ease = function(time) return time end, on_update = function() moves = moves + 1 end,
    })
    test.ticks(2)
    test.near(bars[count], count * 2, 1e-6)
    tween.to(bars, 2 / 60, second)
    test.ticks(3)
    test.equal({ bars[1], bars[2], bars[count], moves }, { 4, -2, -count, 4 })
  end
end)

test.case("loops, yoyo, a curve of the game's own, cancel and finish", function()
  local a, b, seen = { x = 0 }, { x = 0 }, nil
  local swing = tween.to(a, 0.5, { x = 30 }, { ease = "linear", yoyo = true, loops = math.huge })
  local curved = tween.to(b, 4, { x = 8 }, {
    ease = function(time) return time + 1 end,
    on_update = function() seen = b.x end,
  })
  test.ticks(100)
  test.near(a.x, 20, 1e-9)
  tween.cancel(swing)
  test.ticks(20)
  test.near(a.x, 20, 1e-9)
  test.near(seen, 12, 1e-9)
  tween.finish(curved)
  tween.finish(swing)
  test.equal({ seen, curved.alive }, { 8, false })
end)

test.case("easings join up from 0 to 1, with the usual values", function()
  for family in ("quad cubic quart quint sine expo circ back elastic bounce"):gmatch("%a+") do
    for _, kind in ipairs { "_in", "_out", "_in_out" } do
      local last = 0
      for i = 0, 1000 do
        local part = tween.ease(family .. kind, i / 1000)
        test.near(part, last, 0.05)
        last = part
      end
      test.equal(last, 1)
    end
  end
  test.equal({ tween.ease("quad_in", 0.5), tween.ease("cubic_out", 0.5) }, { 0.25, 0.875 })
  test.near(tween.ease("bounce_out", 0.5), 0.765625, 1e-9)
  test.near(tween.ease("back_out", 0.58), 1.1, 0.001)
end)

test.case("mistakes are named, and draw may start nothing", function()
  test.fails(function() tween.to({ x = 0 }, 1, { y = 1 }) end, [[the target's "y" is nil]])
  test.fails(function() tween.to({ x = 0 }, 1, { x = "1" }) end, 'the goal for "x" must be')
  test.fails(function() tween.to({}, 1, {}, { ease = "quadout" }) end, "quad_out")
  test.draw(function()
    test.fails(function() tween.to({}, 1, {}) end, "move this call to update")
    test.fails(function() timer.run(print) end, "move this call to update")
    test.fails(function() ghost.scene.push {} end, "move this call to update")
  end)
end)

test.case("a tween moves own fields, items and fields behind metamethods together", function()
  local hidden = { b = 0 }
  local target = setmetatable({ 0, a = 0, c = 0 }, { __index = hidden, __newindex = hidden })
  tween.to(target, 1, { 60, a = 120, b = 180, c = 240 }, { ease = "linear" })
  test.ticks(30)
  test.near(target[1], 30, 1.01)
  for times, key in ipairs { 1, "a", "b", "c" } do test.near(target[key], target[1] * times, 1e-9) end
  test.equal(rawget(target, "b"), nil)
end)
