local render, scene, test = ghost.render, ghost.scene, ghost.test

local calls = {}

local function logged(name)
  local new = {}
  for method in ("enter leave suspend resume update"):gmatch("%a+") do
    new[method] = function(_, data)
      calls[#calls + 1] = name .. "." .. method .. (type(data) == "string" and ":" .. data or "")
    end
  end
  return new
end

local function after_ticks(count)
  calls = {}
  test.ticks(count)
  return table.concat(calls, " ")
end

local function filled(r, g, b) return { draw = function() render.clear(r, g, b) end } end

test.case("scenes hear of each change in order, and only the top one is updated", function()
  local a, b, c = logged "a", logged "b", logged "c"
  scene.push(a, { data = "hello" })
  scene.push(b)
  test.equal(after_ticks(1), "a.enter:hello a.suspend b.enter b.update")
  scene.switch(c)
  test.equal(after_ticks(1), "b.leave c.enter c.update")
  assert(scene.current == c and scene.depth == 2 and not scene.changing)
  scene.pop { data = "bye" }
  test.equal(after_ticks(1), "c.leave a.resume:bye a.update")
  scene.push(b)
  scene.reset(c)
  test.equal(after_ticks(1), "a.suspend b.enter b.leave a.leave c.enter c.update")
  scene.pop()
  scene.pop()
  test.equal(after_ticks(1), "c.leave")
  assert(scene.current == nil and scene.depth == 0)
end)

test.case("a change from a scene's update is made in that tick, after it returns", function()
  local b = logged "b"
  scene.push { update = function()
    scene.switch(b)
    calls[#calls + 1] = "returning"
  end }
  test.equal(after_ticks(1), "returning b.enter")
end)

test.case("a transition changes scene at its middle, even while paused", function()
  ghost.app.set_paused(true)
  scene.push(logged "a")
  test.ticks(1)
  scene.switch(logged "b", { transition = "fade", seconds = 0.2 })
  test.equal(after_ticks(6), "")
  test.equal(after_ticks(1), "a.leave b.enter b.update")
  test.ticks(5)
  assert(scene.changing)
  test.ticks(1)
  assert(not scene.changing)
end)

test.case("an overlay shows the scene below, whose pen does not leak", function()
  scene.push { draw = function() error("hidden") end }
  scene.push { draw = function()
    render.clear(1, 0, 0)
    render.translate(500, 0)
  end }
  scene.push { overlay = true, draw = function() render.rect(0, 0, 10, 10) end }
  test.ticks(1)
  test.equal({ test.pixel(5, 5) }, { 1, 1, 1, 1 })
  test.equal({ test.pixel(50, 5) }, { 1, 0, 0, 1 })
end)

test.case("each transition half hides the old scene in its own way", function()
  local function custom(cover) render.clear(cover, 0, 0) end
  for transition, reds in pairs {
    fade = { 0.5, 0.5, 0.5 }, wipe = { 0, 1, 1 }, iris = { 0, 1, 0 }, blinds = { 0, 0, 1 },
    [custom] = { 0.5, 0.5, 0.5 },
  } do
    scene.reset(filled(1, 0, 0))
    scene.switch(filled(0, 1, 0), { transition = transition, seconds = 4 / 60 })
    test.ticks(2)
    for i, point in ipairs { { 5, 5 }, { 410, 310 }, { 795, 595 } } do
      test.near(test.pixel(point[1], point[2]), reds[i], 0.01)
    end
    test.ticks(3)
  end
  test.equal({ test.pixel(5, 5) }, { 0, 1, 0, 1 })
end)

test.case("a transition can freeze the world until it is over", function()
  local mover, rang = ghost.world.spawn { vx = 60 }, false
  scene.push {}
  test.ticks(1)
  ghost.timer.after(0.1, function() rang = true end)
  scene.switch({}, { transition = "fade", seconds = 0.5, freeze = true })
  test.wait(function() return not scene.changing end)
  test.equal({ mover.x, rang, ghost.app.paused }, { 1, false, false })
  test.ticks(10)
  test.equal({ mover.x, rang }, { 11, true })
  scene.switch({}, { transition = "fade", seconds = 0.5 })
  test.ticks(10)
  test.equal(mover.x, 21)
end)

test.case("a transition covers the widgets of the old scene and of the new", function()
  local ui = ghost.ui
  local function menu()
    local made = filled(0, 0, 1)
    function made.update()
      ui.window("Menu", { x = 0, y = 0, width = 100, height = 80, frame = "plain" })
      ui.area("swatch", 20, 20, function(x, y, width, height)
        render.color(0, 1, 0)
        render.rect(x, y, width, height)
      end)
      ui.end_window()
    end
    return made
  end
  scene.push(menu())
  test.ticks(2)
  local x, y = ui.find("swatch")
  scene.switch(menu(), { transition = "fade", seconds = 0.2 })
  local darkest = 1
  for _ = 1, 13 do
    test.ticks(1)
    local _, swatch = test.pixel(x // 1 + 10, y // 1 + 10)
    local _, _, backdrop = test.pixel(200, 150)
    test.near(swatch, backdrop, 0.02)
    darkest = math.min(darkest, swatch)
  end
  test.equal(darkest, 0)
end)
