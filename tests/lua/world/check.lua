-- What the world's tests share.
local test = ghost.test
local check = {}

function check.pixel(x, y, r, g, b)
  local red, green, blue = test.pixel(x, y)
  if math.max(math.abs(red - r), math.abs(green - g), math.abs(blue - b)) > 0.02 then
    error(("%d, %d is %.2f %.2f %.2f, not %g %g %g"):format(x, y, red, green, blue, r, g, b), 2)
  end
end

function check.background(x, y)
  check.pixel(x, y, 0.1, 0.1, 0.15)
end

function check.at(entity, x, y)
  test.near(entity.world_x, x, 0.01)
  test.near(entity.world_y, y, 0.01)
end

function check.art(name)
  return ghost.assets.texture("art/" .. name .. ".png")
end

function check.animation(name)
  return ghost.assets.animation(ghost.assets.sheet("art/steps.json"), name)
end

-- The first round lets Lua's stack and any list grow to their sizes.
function check.no_garbage(body)
  local grown
  for _ = 1, 2 do
    local before = collectgarbage("count")
    for _ = 1, 10 do body() end
    grown = collectgarbage("count") - before
  end
  test.equal(grown, 0)
end

return check
