-- The mouse, the focus, frames between ticks and the window manager, on a real X server.
local e2e = require "e2e"

local function start(display, title, update, config)
  local game = display:start { "run", e2e.folder {
    ["game.json"] = ('{"title": "%s", %s}'):format(title, config or '"width": 320, "height": 240'),
    ["main.lua"] = ([[
      local input, window, shown = ghost.input, ghost.window, nil
      local function show(text) if text ~= shown then print(text) shown = text end end
      return { init = function() print("started") end, update = function() %s end }]]):format(update) } }
  game:expect("started")
  return game, display:focus(title)
end

e2e.case("a click is reported where it was pressed, whatever the mouse does next", function()
  local display = e2e.display()
  local game, window = start(display, "Click", [[
    if input.pressed("mouse:left") then print("click", input.mouse_x, input.mouse_y) end
    show("at " .. input.mouse_x)]])
  for _ = 1, 3 do
    display:xdotool("mousemove", "--window", window, 60, 50)
    game:expect("at 60")
    display:xdotool("click", "--delay", 0, 1, "mousemove", "--window", window, 260, 200)
    game:expect("click\t60.0\t50.0")
    game:expect("at 260")
  end
end)

e2e.case("a button is let go with the focus, and its next press counts", function()
  local display = e2e.display()
  local _, other = start(display, "Other", "", '"width": 50, "height": 50')
  display:xdotool("windowmove", other, 0, 0)
  local game, window = start(display, "Fire",
    'show(("focus %s, down %s"):format(window.focused, input.down("mouse:left")))')
  display:xdotool("mousemove", "--window", window, 160, 120, "mousedown", 1)
  game:expect("down true")
  display:focus("Other")
  game:expect("focus false, down false")
  display:xdotool("mousemove", 20, 20, "mouseup", 1, "mousemove", "--window", window, 160, 120)
  display:focus("Fire")
  game:expect("focus true, down false")
  display:xdotool("mousedown", 1)
  game:expect("down true")
  display:xdotool("mouseup", 1)
  game:expect("down false")
end)

e2e.case("draw reads a tweened value between its ticks, to its very end", function()
  local game = e2e.display():start { "run", e2e.folder {
    ["game.json"] = '{"width": 64, "height": 64, "tick_rate": 4}',
    ["main.lua"] = [[
      local app, tween, box = ghost.app, ghost.tween, { x = 0 }
      local function go() tween.to(box, 0.5, { x = box.x + 20 }, { ease = "linear", on_done = go }) end
      local between = {}
      return { init = go, draw = function()
        local expected = math.max(app.tick - 1 + app.alpha, 0) * 10
        assert(math.abs(tween.value(box, "x") - expected) < 1e-3, app.tick)
        if app.tick > 0 and app.alpha > 0 and app.alpha < 1 then between[app.tick % 2 + 1] = true end
        if between[1] and between[2] and app.tick > 3 then print("smooth") end
      end }]] } }
  game:expect("smooth")
end)

local function managed_display()
  local display = e2e.display()
  e2e.start { program = "openbox", env = { DISPLAY = display.name } }
  e2e.wait("the window manager", function()
    return e2e.run { program = "xprop", "-root", "_NET_SUPPORTING_WM_CHECK", env = { DISPLAY = display.name } }
      .out:find("window id")
  end)
  return display
end

local function geometry(display, window)
  local text = e2e.ok { program = "xwininfo", "-id", window, env = { DISPLAY = display.name } }.out
  return tonumber(text:match("Absolute upper%-left Y: *(%S+)")), tonumber(text:match("Width: (%d+)")),
    tonumber(text:match("Height: (%d+)"))
end

e2e.case("Alt+Enter switches fullscreen, also after the window manager has", function()
  local display = managed_display()
  local game, window = start(display, "Full", [[
    if input.pressed("key:return") then error("the game saw Enter") end
    if input.pressed("key:space") then print("caught up") end
    show("fullscreen " .. tostring(window.fullscreen))]])
  local function switched(on)
    game:expect("fullscreen " .. tostring(on))
    e2e.wait("the size", function() return (select(2, geometry(display, window)) > 320) == on end)
    display:xdotool("key", "space") -- Two switches between frames would look like none.
    game:expect("caught up")
  end
  display:xdotool("key", "alt+Return")
  switched(true)
  display:xdotool("key", "alt+Return")
  switched(false)
  e2e.ok { program = "wmctrl", "-i", "-r", window, "-b", "add,fullscreen", env = { DISPLAY = display.name } }
  switched(true)
  display:xdotool("key", "alt+Return")
  switched(false)
end)

e2e.case("a game as large as the screen opens with its frame on it", function()
  local display = managed_display()
  local screen = display:screenshot()
  local _, window = start(display, "Large", "", ('"width": %d, "height": %d'):format(screen.width, screen.height))
  e2e.wait("it to fit", function()
    local top, _, height = geometry(display, window)
    return top > 0 and top + height <= screen.height
  end)
end)

e2e.case("on a desktop at 200% the window is twice as large, and the mouse agrees", function()
  local display = e2e.display()
  e2e.ok { program = "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t192\n",
    env = { DISPLAY = display.name } }
  local game, window = start(display, "Dense", 'show("at " .. input.mouse_x)', '"width": 200, "height": 150')
  e2e.equal(select(2, geometry(display, window)), 400)
  display:xdotool("mousemove", "--window", window, 300, 100)
  game:expect("at 150")
end)

e2e.finish()
