local assets, physics, scene, test = ghost.assets, ghost.physics, ghost.scene, ghost.test
local timer, world = ghost.timer, ghost.world

-- One of everything that can be owned. `calls` counts their callbacks.
local function belongings(owner)
  local made = { calls = 0 }
  local function count() made.calls = made.calls + 1 end
  local map = assets.new_map { width = 1, height = 1, tile_width = 8 }
  local hum = assets.new_sound { samples = { 0, 1, 0, 1 }, rate = 6000 }
  made.list = {
    timer.after(9, count, { owner = owner }),
    timer.every(0.01, count, { owner = owner }),
    timer.run(function()
      local _ <close> = setmetatable({}, { __close = function() made.closed = true end })
      while true do count() timer.wait() end
    end, { owner = owner }),
    ghost.tween.to({ x = 0 }, 9, { x = 1 }, { on_update = count, on_done = count, owner = owner }),
    ghost.events.on("ping", count, { owner = owner }),
    world.on_overlap("a", "b", count, nil, { owner = owner }),
    physics.body { circle = 4, owner = owner },
    physics.map_body(map, 1, { owner = owner }),
    ghost.particles.emitter { rate = 10, owner = owner },
    world.spawn { owner = owner },
    world.spawn { body = { circle = 4, x = 50, owner = owner } }.body,
    ghost.audio.play(hum, { loop = true, owner = owner }),
  }
  return made
end

local function expect_alive(made, alive)
  for _, thing in ipairs(made.list) do assert(thing.alive == alive, tostring(thing)) end
  test.equal(made.closed, not alive or nil)
  local calls = made.calls
  ghost.events.emit("ping")
  test.ticks(2)
  test.equal(made.calls > calls, alive)
end

for _, ending in ipairs {
  { "is destroyed", world.destroy },
  { "is cleared", function() world.clear("owner") end },
  { "goes with its parent", function(entity) world.destroy(entity.parent) end },
  { "runs out of time", function(entity) world.set_lifetime(entity.parent, 0) test.ticks(1) end },
} do
  test.case("what an entity owns ends when it " .. ending[1], function()
    local owner = world.spawn { parent = world.spawn(), tags = "owner" }
    local made, others = belongings(owner), belongings(world.spawn())
    test.ticks(2)
    expect_alive(made, true)
    ending[2](owner)
    expect_alive(made, false)
    expect_alive(others, true)
  end)
end

test.case("what a scene owns outlasts a pause menu and its own leave, and no more", function()
  local level, runs = {}, {}
  function level:enter() runs[#runs + 1] = belongings(self) end
  function level.leave() assert(runs[#runs].list[1].alive) end
  scene.push(level)
  local early = world.spawn { owner = level }
  test.ticks(1)
  scene.push {}
  test.ticks(1)
  scene.pop()
  expect_alive(runs[1], true)
  scene.switch(level)
  test.ticks(1)
  expect_alive(runs[1], false)
  expect_alive(runs[2], true)
  scene.reset {}
  test.ticks(1)
  expect_alive(runs[2], false)
  assert(not early.alive)
  test.fails(function() timer.after(1, print, { owner = level }) end, "not a scene that is on the stack")
  test.fails(function() physics.body { circle = 1, owner = 5 } end, "an entity or a scene")
  test.equal(physics.body_count, 0)
end)

test.case("a long line of owners ends whole, and a dead owner's things end at once", function()
  local first = world.spawn()
  local last = first
  for _ = 1, 5000 do last = world.spawn { owner = last } end
  world.destroy(first)
  test.equal(world.count, 0)
  assert(not timer.after(1, error, { owner = first }).alive)
end)

test.case("a task may destroy its own owner", function()
  local owner, steps = world.spawn(), 0
  timer.run(function()
    world.destroy(owner)
    steps = 1
    timer.wait()
    steps = 2
  end, { owner = owner })
  test.ticks(3)
  test.equal(steps, 1)
end)

test.case("an owner forgets what has ended by itself", function()
  local owner, options = world.spawn(), {}
  options.owner = owner
  local kept = timer.after(9, error, options)
  local function kilobytes_after(count)
    for _ = 1, count do timer.cancel(timer.after(1, error, options)) end
    collectgarbage()
    return collectgarbage("count")
  end
  local before = kilobytes_after(100)
  assert(kilobytes_after(10000) - before < 20)
  world.destroy(owner)
  assert(not kept.alive)
end)
