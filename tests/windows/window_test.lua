-- ghost.exe in a real window.
local e2e = require "e2e"
local wine = require "wine"
local display = wine.display

local function start(title, main, ...)
  local folder = e2e.folder { ["main.lua"] = main, ["parts/look.lua"] = "return { red = 0 }",
    ["game.json"] = ('{"title": "%s", "width": 400, "height": 300}'):format(title) }
  local game = wine.start { "run", wine.path(folder), "--save-dir", e2e.path("saves"), ... }
  return game, display:focus(title), folder
end

e2e.case("an edit is taken up and keeps the state, however the editor saves", function()
  local game, window, folder = start("Edited", [[
    local look, presses = require "parts.look", 0
    return {
      update = function()
        if ghost.input.pressed("right") then presses = presses + 1 print("presses " .. presses) end
        if ghost.input.pressed("down") then print("quitting") ghost.app.quit(presses) end
      end,
      draw = function() ghost.render.clear(look.red / 255, 0, 1) end,
    }]])
  local path, draft = folder .. "/parts/look.lua", folder .. "/parts/look.lua~RF1.TMP"
  local function cmd(line) wine.ok { program = "cmd", "/c", line, cwd = folder .. "/parts" } end
  local ways = {
    -- Notepad and VS Code write in place.
    function() cmd("type look.lua~RF1.TMP > look.lua") end,
    -- Sublime Text renames over the file.
    function() cmd("move /y look.lua~RF1.TMP look.lua") end,
    -- Vim and JetBrains' editors move the old one away first.
    function() cmd("ren look.lua look.bak & copy look.lua~RF1.TMP look.lua & del look.bak") end,
    function() wine.ok { program = wine.probe, "replace", wine.path(path), wine.path(draft) } end,
  }
  wine.wait_for_pixel(window, 390, 150, "0 0 255")
  for number, save in ipairs(ways) do
    display:xdotool("key", "Right")
    game:expect("presses " .. number)
    e2e.write(draft, ("\239\187\191return {\r\n  red = %d,\r\n}\r\n"):format(number * 51))
    save()
    wine.wait_for_pixel(window, 390, 150, number * 51 .. " 0 255")
  end
  display:xdotool("key", "F1")
  e2e.wait("the inspector", function()
    local image = display:screenshot(window)
    return select(3, image:pixel(20, 20)) < 255 or select(3, image:pixel(380, 20)) < 255
  end)
  display:xdotool("key", "F1")
  -- The game has the keyboard again from its next tick, and misses a tap that ends before that.
  e2e.wait("the game to take a key", function()
    display:xdotool("key", "Down")
    return game:out():find("quitting")
  end)
  local result = game:wait()
  e2e.equal(result.status, #ways)
  e2e.lacks(result.err, "error")
end)

e2e.case("the timeline rewinds, and play goes on from there", function()
  local game, window = start("Rewound", [[
    local ticks = 0
    return {
      update = function()
        ticks = ticks + 1
        if ticks == 90 then print("ninety") end
        if ghost.input.pressed("down") then ghost.app.quit(ticks == ghost.app.tick and 4 or 5) end
      end,
      draw = function() ghost.render.clear(ticks < 30 and 1 or 0, 0, 1) end,
    }]], "--log", "info")
  game:expect("ninety")
  wine.wait_for_pixel(window, 200, 100, "0 0 255")
  display:xdotool("key", "F6", "comma")
  game:expect("at tick ")
  display:xdotool("mousemove", "--window", window, 200, 250, "mousedown", 1,
    "mousemove", "--window", window, 2, 250, "mouseup", 1)
  game:expect("at tick 0\n")
  wine.wait_for_pixel(window, 200, 100, "255 0 255")
  display:xdotool("key", "F6")
  wine.wait_for_pixel(window, 390, 290, "0 0 255")
  display:xdotool("key", "Down")
  e2e.equal(game:wait().status, 4)
end)

e2e.case("the game runs on while its window is dragged", function()
  local game, window = start("Dragged", [[
    return { update = function()
      if ghost.app.tick % 10 == 0 then print("tick " .. ghost.app.tick) end
      if ghost.input.pressed("primary") then ghost.app.quit(3) end
    end }]])
  game:expect("tick")
  local place = display:xdotool("getwindowgeometry", window)
  wine.ok { program = wine.probe, "drag", "Dragged" }
  game:expect("tick " .. game:out():match("(%d+)\n$") + 30)
  display:xdotool("key", "Right", "key", "Right", "key", "Return")
  e2e.wait("the move", function() return display:xdotool("getwindowgeometry", window) ~= place end)
  display:xdotool("key", "space")
  e2e.equal(game:wait().status, 3)
end)

e2e.finish()
