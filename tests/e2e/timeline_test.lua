-- Pausing, rewinding and looping, in a real window.
local e2e = require "e2e"

-- A square that moves right at a steady pace, at a height that the source gives.
local function source(height)
  return ([[
    local game, x, HEIGHT, presses = {}, 0, %d, 0
    function game.update()
      x = (x + 4) %% 400
      ghost.debug.watch(x, HEIGHT)
      if ghost.input.pressed("up") then
        presses = presses + 1
        ghost.save.write("presses", { (ghost.save.read("presses") or { 0 })[1] + 1 })
        print("up", presses, HEIGHT, ghost.save.read("presses")[1])
      end
      if ghost.app.tick == 90 then print("ninety") end
    end
    function game.draw() ghost.render.rect(x, HEIGHT, 10, 10) end
    function game.quit() print("quit", presses, ghost.app.tick, x, #ghost.save.list()) end
    return game
  ]]):format(height)
end

local function start()
  local display, recording, saves = e2e.display(), e2e.path("run.rec"), e2e.path("saves")
  local folder = e2e.folder { ["main.lua"] = source(20),
    ["game.json"] = '{"title": "Timeline", "width": 400, "height": 300}' }
  local game = display:start { "run", folder, "--record", recording, "--log", "info",
    "--save-dir", saves }
  local window = display:focus("Timeline")
  game:expect("ninety")
  display:xdotool("key", "Up")
  game:expect("up\t1\t20\t1")
  return display, window, game, folder, recording, saves
end

local function finish(game, folder, recording)
  game:signal("INT")
  local live = game:wait()
  e2e.lacks(live.err, "not exact")
  local quit = live.out:match("quit.*")
  local again = e2e.ok { "replay", recording, folder, "--headless" }
  e2e.equal(again.out:match("quit\t%d+\t%d+\t%d+"), quit:match("quit\t%d+\t%d+\t%d+"))
  return quit, live.out
end

-- Clicks the left end of the bar, which is tick 0.
local function scrub_to_start(display, window, game)
  display:xdotool("mousemove", "--window", window, 200, 250, "mousedown", 1,
    "mousemove", "--window", window, 2, 250, "mouseup", 1)
  game:expect("at tick 0\n")
end

-- Above the timeline, the game's 400 by 300 are shown as 320 by 240.
local function fitted(x, y) return 40 + x * 4 // 5, y * 4 // 5 end

local function shows(display, window, x, y)
  e2e.wait(("the square at %d, %d"):format(x, y), function()
    return display:screenshot(window):pixel(fitted(x + 5, y + 5)) == 255
  end)
end

local function lit_in_row(image, y)
  local lit = 0
  for x = 0, image.width - 1 do lit = lit + (image:pixel(x, y) > 40 and 1 or 0) end
  return lit
end

e2e.case("play goes on from a rewind, with the saves of that tick, and the real ones stay", function()
  local display, window, game, folder, recording, saves = start()
  display:xdotool("key", "F6", "period", "comma")
  game:expect("at tick ")
  scrub_to_start(display, window, game)
  display:xdotool("key", "shift+period")
  game:expect("at tick 60\n")
  display:xdotool("key", "comma")
  game:expect("at tick 59\n")
  shows(display, window, 59 * 4, 20)
  display:xdotool("key", "F6")
  game:expect("ninety")
  local quit, out = finish(game, folder, recording)
  assert(quit:find("^quit\t0\t%d+\t%d+\t0\n"), quit)
  assert(e2e.exists(saves .. "/presses.save"))
  e2e.equal(select(2, out:gsub("up\t", "")), 1)
end)

e2e.case("a rewind past a resize gives the game the size that it had", function()
  local display, recording = e2e.display(), e2e.path("run.rec")
  local folder = e2e.folder {
    ["game.json"] = '{"title": "Timeline", "width": 400, "height": 300, "scaling": "expand"}',
    ["main.lua"] = [[
      local game, window, since = {}, ghost.window, 0
      function game.update()
        ghost.debug.watch(window.width)
        since = window.width == 600 and since + 1 or 0
        if ghost.app.tick == 90 or since == 90 then print("ninety at", window.width) end
      end
      function game.quit() print("quit", window.width, ghost.app.tick, since) end
      return game
    ]] }
  local game = display:start { "run", folder, "--record", recording, "--log", "info" }
  local window = display:focus("Timeline")
  game:expect("ninety at\t400")
  display:xdotool("windowsize", window, 600, 300)
  game:expect("ninety at\t600")
  display:xdotool("key", "F6")
  scrub_to_start(display, window, game)
  display:xdotool("key", "shift+period")
  game:expect("at tick 60\n")
  game:signal("INT")
  e2e.lacks(game:wait().err, "not exact")
  e2e.contains(e2e.ok { "replay", recording, folder, "--headless" }.out, "quit\t400\t60\t0\n")
end)

e2e.case("a loop repeats the recorded input, takes each edit, and shows ghosts", function()
  local display, window, game, folder, recording, saves = start()
  display:xdotool("key", "F6")
  scrub_to_start(display, window, game)
  display:xdotool("key", "shift+period")
  game:expect("at tick 60\n")
  display:xdotool("key", "l")
  game:expect("up\t1\t20")
  game:expect("up\t1\t20")
  assert(lit_in_row(display:screenshot(window), 20) >= 60)
  e2e.write(folder .. "/main.lua", source(100))
  game:expect("up\t1\t100")
  local image = display:screenshot(window)
  assert(lit_in_row(image, 84) >= 60)
  e2e.equal(lit_in_row(image, 52), 0)
  display:xdotool("key", "F6")
  e2e.wait("the ghosts to go", function()
    local now = display:screenshot(window)
    return lit_in_row(now, 84) == 0 and lit_in_row(now, 105) <= 11
  end)
  finish(game, folder, recording)
  assert(e2e.exists(saves .. "/presses.save"))
end)

e2e.case("dragging shows the game before the release, and a held key plays backwards", function()
  local display, window, game, folder, recording = start()
  display:xdotool("key", "F6", "mousemove", "--window", window, 200, 270, "mousedown", 1,
    "mousemove", "--window", window, 2, 270)
  shows(display, window, 0, 20)
  display:xdotool("mouseup", 1, "key", "shift+period")
  shows(display, window, 60 * 4, 20)
  display:xdotool("keydown", "comma")
  shows(display, window, 0, 20)
  display:xdotool("keyup", "comma")
  finish(game, folder, recording)
end)

e2e.case("F makes a loop's camera follow the game", function()
  local display = e2e.display()
  local game = display:start { "run", e2e.folder { ["game.json"] = '{"title": "Timeline", "width": 400, "height": 300}',
    ["main.lua"] = [[return {
      update = function()
        ghost.camera.set_position(200 + ghost.app.tick, 150)
        if ghost.app.tick == 60 then print("sixty") end
      end,
      draw = function() ghost.render.clear(0, 0, ghost.camera.x > 210 and 1 or 0) end }]] }, "--log", "info" }
  local window = display:focus("Timeline")
  game:expect("sixty")
  display:xdotool("key", "F6")
  scrub_to_start(display, window, game)
  display:xdotool("key", "l")
  game:expect("sixty")
  local function blue() return select(3, display:screenshot(window):pixel(200, 100)) end
  e2e.equal(blue(), 0)
  display:xdotool("key", "f")
  e2e.wait("the camera to move", function() return blue() == 255 end)
  game:signal("INT")
  game:wait()
end)

e2e.case("quitting in the past leaves the saves as they were", function()
  local display, saves = e2e.display(), e2e.path("saves")
  local folder = e2e.folder { ["game.json"] = '{"title": "Timeline", "width": 400, "height": 300}',
    ["main.lua"] = [[
      local function keep() ghost.save.write_file("tick", tostring(ghost.app.tick)) print("kept") end
      return { update = function() if ghost.app.tick == 5 then keep() end end, quit = keep }]] }
  local game = display:start { "run", folder, "--log", "info", "--save-dir", saves }
  local window = display:focus("Timeline")
  game:expect("kept")
  display:xdotool("key", "F6")
  scrub_to_start(display, window, game)
  game:signal("INT")
  e2e.equal(game:wait().out, "kept\nkept\n")
  e2e.equal(e2e.read(saves .. "/tick"), "5")
end)

e2e.finish()
