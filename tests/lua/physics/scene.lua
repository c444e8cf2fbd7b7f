-- What the physics tests share.
local physics = ghost.physics
local scene = { G = 980 }

-- Turns gravity on, and makes a static floor whose top is at y = 0.
function scene.floor(options)
  physics.set_gravity(0, scene.G)
  options = options or {}
  options.type, options.y, options.box = "static", 20, { 8000, 40 }
  return physics.body(options)
end

-- A static box, given by its edges.
function scene.block(left, top, right, bottom, options)
  options = options or {}
  options.type = options.type or "static"
  options.x, options.y = (left + right) / 2, (top + bottom) / 2
  options.box = { right - left, bottom - top }
  return physics.body(options)
end

-- A list that gains the arguments of each event of this name.
function scene.record(name)
  local list = {}
  ghost.events.on(name, function(a, b, x, y, nx, ny, speed)
    list[#list + 1] = { a = a, b = b, x = x, y = y, nx = nx, ny = ny, speed = speed }
  end)
  return list
end

-- The least and greatest of `read()` over some ticks.
function scene.range(ticks, read)
  local low, high = math.huge, -math.huge
  for _ = 1, ticks do
    ghost.test.ticks(1)
    low, high = math.min(low, read()), math.max(high, read())
  end
  return low, high
end

-- Seconds from one upward zero crossing of `read()` to the next, averaged over three.
function scene.period(read)
  local crossings, before = {}, read()
  for tick = 1, 1200 do
    ghost.test.ticks(1)
    local now = read()
    if before < 0 and now >= 0 then crossings[#crossings + 1] = tick - now / (now - before) end
    if #crossings == 4 then return (crossings[4] - crossings[1]) / 3 / 60 end
    before = now
  end
  error("it does not swing")
end

return scene
