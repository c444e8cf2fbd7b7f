local test, world, particles = ghost.test, ghost.world, ghost.particles
local check = require "check"

test.case("the rate and the lifetime set the count, up to the most", function()
  local steady = particles.emitter { rate = 30, lifetime = 10 }
  local short = particles.emitter { rate = 600, lifetime = 0.5 }
  local capped = particles.emitter { rate = 600, lifetime = 10, max = 7 }
  local warm = particles.emitter { rate = 60, lifetime = 10, warm_up = 2 }
  test.equal(warm.count, 120)
  test.ticks(60)
  test.equal({ steady.count, capped.count }, { 30, 7 })
  test.near(short.count, 295, 6)
  test.equal(particles.count, 37 + 180 + short.count)
  particles.destroy(short)
  particles.clear(warm)
  test.equal(particles.count, 37)
end)

test.case("start gives the burst and runs for the duration", function()
  local emitter = particles.emitter {
    burst = 5, rate = 60, duration = 0.25, lifetime = 10, emitting = false,
  }
  test.ticks(5)
  test.equal(emitter.count, 0)
  particles.start(emitter)
  test.equal(emitter.count, 5)
  test.ticks(30)
  test.equal({ emitter.count, emitter.emitting }, { 20, false })
end)

test.case("an emitter made once goes with its last particle", function()
  local emitter = particles.emitter { burst = 9, lifetime = 0.11, once = true }
  test.ticks(6)
  assert(emitter.alive)
  test.ticks(1)
  test.equal({ emitter.alive, particles.count }, { false, 0 })
  particles.stop(emitter)
  test.draw(function() ghost.render.particles(emitter) end)
end)

test.case("a particle flies, falls, grows and changes colour", function()
  particles.emitter {
    x = 20, y = 20, burst = 1, lifetime = 2, speed = 100, spread = 0, gravity = { 0, 120 },
    sizes = { 1, 9 }, colors = { { 1, 0, 0 }, { 0, 0, 1 } },
  }
  test.ticks(60)
  test.draw()
  check.pixel(120, 81, 0.5, 0, 0.5)
  check.pixel(128, 89, 0.5, 0, 0.5)
  check.background(132, 81)
end)

test.case("an emitter follows its entity and stops with it", function()
  local ship = world.spawn { x = 50, y = 50, angle = math.pi / 2 }
  local left = particles.emitter { entity = ship, x = 10, burst = 1, speed = 0 }
  particles.emitter { entity = ship, x = -10, burst = 1, speed = 0, relative = true }
  world.set_position(ship, 100, 50)
  test.ticks(1)
  test.draw()
  check.pixel(50, 60, 1, 1, 1)
  check.pixel(100, 40, 1, 1, 1)
  check.background(50, 40)
  world.destroy(ship)
  test.ticks(1)
  test.equal({ left.emitting, left.count }, { false, 1 })
end)

test.case("emitters leave the game's random numbers alone", function()
  math.randomseed(7)
  local expected = math.random(1 << 40)
  math.randomseed(7)
  particles.emitter { rate = 100, speed = { 1, 2 } }
  test.ticks(5)
  test.equal(math.random(1 << 40), expected)
end)

test.case("an effect comes from a file or a manifest, and options override it", function()
  ghost.assets.load_manifest("listed.json")
  ghost.assets.load_manifest("folders.json")
  local effect = ghost.assets.particles("sparks")
  assert(effect == ghost.assets.particles("effects/sparks.particles"))
  assert(effect == ghost.assets.particles("puff"))
  local emitter = particles.emitter { effect = effect, x = 20, y = 20, burst = 2 }
  particles.emitter { effect = ghost.assets.particles("cycle"), x = 40, y = 20 }
  test.ticks(50)
  test.draw()
  test.equal(emitter.count, 2)
  check.pixel(23, 23, 0, 1, 0)
  check.pixel(40, 20, 0, 0, 1)
  particles.configure(emitter, { colors = { { 1, 0, 1 } } })
  test.draw()
  check.pixel(23, 23, 1, 0, 1)
end)

test.case("wrong settings are named", function()
  for message, options in pairs {
    ["did you mean 'gravity'"] = { gravty = { 0, 1 } },
    ["'gravity' must be a list of two"] = { gravity = 5 },
    ["'rate' must be from 0"] = { rate = -1 },
    ["'speed' must be from"] = { speed = { 0, 0 / 0 } },
    ["'burst' must be a whole number"] = { burst = 1.5 },
    ["'colors' must be a list of 1 to 8 colours"] = { colors = { 1, 0, 0 } },
    ["'sizes' must be a list of 1 to 8"] = { sizes = { 1, 2, 3, 4, 5, 6, 7, 8, 9 } },
    ["'ellipse'"] = { shape = "elipse" },
  } do
    test.fails(function() particles.emitter(options) end, message)
  end
end)

test.case("particles look right, also after the device is lost", function()
  local function emitter(x, y, options)
    options.x, options.y, options.warm_up = x, y, 1
    particles.emitter(options)
  end
  emitter(40, 70, {
    rate = 150, direction = -math.pi / 2, spread = 0.6, speed = { 90, 140 }, gravity = { 0, 200 },
    colors = { { 0.6, 0.8, 1 }, { 0.1, 0.3, 1, 0 } }, sizes = { 1, 0.4 },
  })
  emitter(120, 65, {
    rate = 200, area = { 24, 4 }, speed = 0, gravity = { 0, -110 }, size = { 1, 2.5 },
    spin = { -3, 3 }, blend = "add", colors = { { 0.6, 0.4, 0.1 }, { 0.5, 0.1, 0 }, { 0, 0, 0 } },
  })
  emitter(200, 40, {
    rate = 200, shape = "ring", area = { 60, 60 }, speed = 0, radial = -50, tangential = 40,
    size = 0.5, colors = { { 0.3, 1, 0.4 } },
  })
  emitter(40, 120, {
    rate = 12, image = check.art "arrow", shape = "ring", area = { 30, 30 }, outward = true,
    spread = 0, speed = 40, drag = 3, face_motion = true, size = 0.7,
  })
  emitter(120, 120, { rate = 40, image = check.animation "cycle", speed = 32, size = 0.7 })
  emitter(200, 120, { rate = 300, shape = "ellipse", area = { 64, 32 }, speed = 0, size = 0.5 })
  test.draw()
  test.screenshot("references/particles.png", { outliers = 0.005 })
  ghost.debug.lose_device()
  test.draw()
  test.screenshot("references/particles.png", { outliers = 0.005 })
end)
