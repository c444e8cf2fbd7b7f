local camera, render, test = ghost.camera, ghost.render, ghost.test

local function block(width)
  return ghost.assets.new_texture { width = width, height = 4, pixels = ("\255"):rep(width * 16) }
end

-- The columns at which the block was seen to start, once the camera had caught up.
local function places(step, draw)
  local seen, count = {}, 0
  for tick = 1, 130 do
    step()
    test.ticks(1)
    if tick > 110 then
      test.draw(function()
        render.clear(0, 0, 0)
        render.camera()
        draw()
      end)
      local x = 0
      while test.pixel(x, 24) < 0.5 do x = x + 1 end
      count, seen[x] = count + (seen[x] and 0 or 1), true
    end
  end
  return count
end

for width = 7, 8 do
  test.case(("a followed entity %d pixels wide stands still on the screen"):format(width), function()
    camera.set_smoothing(0.1)
    camera.set_dead_zone(5, 5)
    camera.follow(ghost.world.spawn { x = 100, y = 24, vx = 50, image = block(width) }, 3.3, 0)
    test.equal(places(function() end, render.world), 1)
  end)
end

test.case("so does a sprite that the game centres and follows itself", function()
  local image, x = block(7), 0
  test.equal(places(function()
    x = x + 0.63
    camera.move_to(x, 24)
  end, function() render.sprite(image, x, 24, 0, 1, 1, 3.5, 2) end), 1)
end)
