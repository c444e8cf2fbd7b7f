-- The frame in a real window, with real key presses.
local e2e = require "e2e"

local function is_near(image, x, y, r, g, b)
  local red, green, blue = image:pixel(x, y)
  return math.abs(red - r) + math.abs(green - g) + math.abs(blue - b) < 30
end

local function wait_for_pixel(display, window, ...)
  local wanted = { ... }
  e2e.wait("the pixel", function() return is_near(display:screenshot(window), table.unpack(wanted)) end)
end

e2e.case("keys move the game, an error shows its screen, and R restarts", function()
  local display = e2e.display()
  local game = display:start { "run", e2e.folder {
    ["game.json"] = '{"title": "Keys", "width": 400, "height": 300}',
    ["main.lua"] = [[
      local game, x = {}, 0
      function game.init() print("started") end
      function game.update()
        if ghost.input.pressed("right") then x = x + 200 end
        if ghost.input.pressed("down") then error("broken") end
      end
      function game.draw()
        ghost.render.clear(0, 0, 1)
        ghost.render.rect(x, 0, 200, 300)
      end
      return game
    ]] } }
  game:expect("started")
  local window = display:focus("Keys")
  wait_for_pixel(display, window, 300, 150, 0, 0, 255)
  display:xdotool("key", "Right")
  wait_for_pixel(display, window, 300, 150, 255, 255, 255)
  display:xdotool("key", "Down")
  game:expect("main.lua:5: broken")
  wait_for_pixel(display, window, 397, 297, 29, 29, 39)
  display:xdotool("key", "r")
  game:expect("started")
  wait_for_pixel(display, window, 300, 150, 0, 0, 255)
  display:xdotool("key", "Down")
  game:expect("broken")
  display:xdotool("key", "Escape")
  e2e.equal(game:wait().status, 1)
end)

e2e.case("Esc, held since before an error, does not quit the error screen", function()
  local display = e2e.display()
  local main = [[
    local open
    return { update = function()
      if ghost.app.tick == 1 then print("started") end
      open = open or ghost.input.pressed("back")
      if open then %s end
    end }]]
  local folder = e2e.folder { ["game.json"] = '{"title": "Held"}',
    ["main.lua"] = main:format("error('broken')") }
  local game = display:start { "run", folder }
  display:focus("Held")
  game:expect("started")
  display:xdotool("keydown", "Escape")
  game:expect("broken")
  display:xdotool("sleep", 1.5, "keyup", "Escape") -- Long enough for the key to repeat.
  e2e.write(folder .. "/main.lua", main:format("ghost.app.quit(7)"))
  e2e.equal(game:wait().status, 7)
end)

e2e.case("no banner of success stands over the error that the new code raised", function()
  local display = e2e.display()
  local main = "return { draw = function() ghost.render.clear(0, 0, 1) %s end }"
  local folder = e2e.folder { ["game.json"] = '{"title": "Banner", "width": 400, "height": 300}',
    ["main.lua"] = main:format("") }
  local game = display:start { "run", folder }
  local window = display:focus("Banner")
  wait_for_pixel(display, window, 397, 3, 0, 0, 255)
  e2e.write(folder .. "/main.lua", main:format("error('broken')"))
  local image
  e2e.wait("the error screen", function()
    image = display:screenshot(window)
    return is_near(image, 397, 297, 20, 20, 39)
  end)
  assert(is_near(image, 397, 3, 20, 20, 39))
  display:xdotool("key", "Escape")
  game:wait()
end)

e2e.case("a game lists the display, keeps its least size, and reads its pixel scale", function()
  local folder = e2e.folder { ["game.json"] = '{"width": 200, "height": 150}', ["main.lua"] = [[
    local window = ghost.window
    local display = window.displays()[1]
    print(display.current, display.width >= 640)
    window.set_min_size(400, 300)
    return {
      update = function() if ghost.app.tick == 1 then window.set_size(100, 100) end end,
      draw = function() print(window.pixel_scale, window.size()) end,
    }]] }
  local game = e2e.display():start { "run", folder }
  game:expect("true\ttrue")
  game:expect("2.0\t400\t300")
end)

e2e.case("a run in a window, at an uneven frame rate, replays headless", function()
  local display, recording = e2e.display(), e2e.path("run.rec")
  local folder = e2e.folder { ["game.json"] = '{"title": "Uneven"}', ["main.lua"] = [[
    local game, ball = {}, ghost.physics.body { circle = 8 }
    function game.update()
      if ghost.input.pressed("right") then
        ghost.physics.set_velocity(ball, math.random(100), 0)
        print("pushed", ghost.app.tick, ball.x, ghost.app.headless, os.time())
      end
    end
    function game.draw()
      local until_then = ghost.debug.clock() + math.random() ^ 2 * 0.06
      while ghost.debug.clock() < until_then do end
    end
    return game
  ]] }
  local game = display:start { "run", folder, "--record", recording }
  display:focus("Uneven")
  for _ = 1, 3 do
    display:xdotool("key", "Right")
    game:expect("pushed")
  end
  game:signal("INT")
  local live = game:wait()
  e2e.equal(live.status, 0)
  e2e.equal(e2e.ok { "replay", recording, folder, "--headless", "--no-draw" }.out, live.out)
end)

e2e.finish()

e2e.case("with vsync off, frames come between ticks only while they show something new", function()
  local folder = e2e.folder { ["game.json"] = '{"vsync": false, "tick_rate": 2}', ["main.lua"] = [[
    local smooth, counts = ghost.app.args[1] == "smooth", {}
    return { draw = function()
      local tick, until_then = ghost.app.tick, ghost.debug.clock("thread") + 0.0005
      while ghost.debug.clock("thread") < until_then do end
      ghost.render.circle(tick + (smooth and ghost.app.alpha or 0), 100, 20)
      counts[tick] = (counts[tick] or 0) + 1
      if counts[tick] == 40 then print("faster than the screen") end
      if tick == 3 and counts[tick] == 1 then print(counts[2] < 15 and "rested" or "busy") end
    end }]] }
  local display = e2e.display()
  local game = display:start { "run", folder }
  game:expect("rested")
  game:signal("INT")
  display:start { "run", folder, "--", "smooth" }:expect("faster than the screen")
end)
