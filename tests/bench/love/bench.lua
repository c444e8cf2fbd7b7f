-- What the LÖVE scenes share: the counterpart of common/bench.lua.
local bench = { WIDTH = 800, HEIGHT = 600, DT = 1 / 60, args = { unpack(arg, 2) } }

---@param usual integer
---@return integer
function bench.size(usual)
  return tonumber(bench.args[2]) or usual
end

local state = 1

---@return number
function bench.random()
  state = state * 16807 % 0x7FFFFFFF
  return state / 0x7FFFFFFF
end

---Places in the window, each with a velocity and a shade from 0 to 1.
---@param count integer
---@return { x: number, y: number, vx: number, vy: number, shade: number }[]
function bench.scatter(count)
  local list = {}
  for i = 1, count do
    local one = { x = bench.random() * bench.WIDTH }
    one.y = bench.random() * bench.HEIGHT
    one.vx = bench.random() * 120 - 60
    one.vy = bench.random() * 120 - 60
    one.shade = bench.random()
    list[i] = one
  end
  return list
end

---A disc of 8 x 8 pixels.
function bench.disc()
  local pixels = love.image.newImageData(8, 8)
  for i = 0, 63 do
    local x, y = i % 8, math.floor(i / 8)
    pixels:setPixel(x, y, 1, x / 7, y / 7, (x - 3.5) ^ 2 + (y - 3.5) ^ 2 > 16 and 0 or 1)
  end
  local image = love.graphics.newImage(pixels)
  image:setFilter("nearest", "nearest")
  return image
end

---Sprites in tables, with the function that bounces them and one that says where they are.
---@param count integer
function bench.bouncers(count)
  local right, bottom = bench.WIDTH - 8, bench.HEIGHT - 8
  local list = {}
  for i = 1, count do
    local x, y = bench.random() * right, bench.random() * bottom
    list[i] = { x = x, y = y, vx = bench.random() * 200 - 100, vy = bench.random() * 200 - 100 }
  end

  local function move(dt)
    for i = 1, count do
      local one = list[i]
      one.x, one.y = one.x + one.vx * dt, one.y + one.vy * dt
      if one.x < 0 or one.x > right then one.vx = -one.vx end
      if one.y < 0 or one.y > bottom then one.vy = -one.vy end
    end
  end

  local function outcome()
    local total = 0
    for _, one in ipairs(list) do total = total + one.x end
    return ("mean_x=%.0f"):format(total / count)
  end

  return list, move, outcome
end

---A world with a floor, in metres, and a function that adds a loose body of a shape.
---@param floor_width number
---@param may_sleep boolean
function bench.physics(floor_width, may_sleep)
  local physics = love.physics
  physics.setMeter(1)
  local world = physics.newWorld(0, -10, may_sleep)
  local function add(kind, x, y, shape)
    local body = physics.newBody(world, x, y, kind)
    physics.newFixture(body, shape, 1):setFriction(0.6)
    return body
  end
  add("static", 0, -1, physics.newRectangleShape(floor_width, 2))
  return world, add
end

return bench
