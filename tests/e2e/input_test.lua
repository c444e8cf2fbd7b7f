-- Input through the executable: scripts, and real key and mouse events in a window.
local e2e = require "e2e"

local reporter = [[
local input = ghost.input
local game = {}
local x, y, label
function game.init()
  input.bind("jump", "key:space")
  ghost.events.on("rebound", function(...) print("rebound " .. table.concat({ ... }, " ")) end)
end
function game.update()
  if ghost.app.tick == 1 then print("ready") end
  for _, action in ipairs { "up", "jump" } do
    if input.pressed(action) then print(action .. " pressed") end
    if input.released(action) then print(action .. " released") end
  end
  if input.mouse_x ~= x or input.mouse_y ~= y then
    x, y = input.mouse_x, input.mouse_y
    print(("mouse %g %g"):format(x, y))
  end
  if input.label "key:w" ~= label then
    label = input.label "key:w"
    print("label " .. label)
  end
  if input.pressed "mouse:right" then print("right click") end
  if input.wheel_y ~= 0 then print(("wheel %d"):format(input.wheel_y)) end
  if input.text ~= "" then io.write(input.text) end
  if input.pressed "key:f9" then
    input.set_text_entry(not input.text_entry)
    local picture = ghost.assets.new_texture { width = 8, height = 8 }
    input.set_cursor(input.text_entry and "text" or picture)
    print(input.text_entry and "typing" or "\ntyped")
  end
  if input.pressed "key:f2" then input.capture "jump" print("capturing") end
  if input.pressed "key:f3" then print("pasted " .. input.clipboard()) end
  if input.pressed "key:f4" then input.set_clipboard("from the game é") print("copied") end
  if input.pressed "back" then ghost.app.quit(0) end
end
return game
]]

local game = e2e.folder {
  ["main.lua"] = reporter,
  ["game.json"] = '{"title": "Input reporter", "width": 400, "height": 300}',
}

local function scripted(lines, saves)
  local script = e2e.write(e2e.path("input.txt"), lines)
  return e2e.run { "run", game, "--headless", "--ticks", 10, "--input", script,
    "--save-dir", saves or e2e.path("saves") }
end

e2e.case("a script drives actions, sources and the mouse", function()
  local result = scripted("2 jump 1\n3 jump 0\n4 key:w 1\n4 mouse:y 7\n")
  e2e.contains(result.out, "jump pressed\njump released\nup pressed\nmouse 0 7\n")
end)

e2e.case("a wrong script or game.json is named with its line", function()
  local result = scripted("1 jump 1\n2 jupm 0\n")
  assert(result.status ~= 0)
  e2e.contains(result.err, "input.txt:2: no action is called 'jupm'; did you mean 'jump'?")
  local wrong = e2e.folder {
    ["main.lua"] = "return {}",
    ["game.json"] = '{"actions": {\n"a": ["key:a"],\n"b": ["key:spce"]}}',
  }
  e2e.contains(e2e.run { "run", wrong, "--headless", "--ticks", 1 }.err,
    "game.json:3: no input source is called 'key:spce'; did you mean 'key:space'?")
end)

e2e.case("a rebinding is kept between runs, and a damaged one is set aside", function()
  local saves = e2e.path("saves")
  e2e.contains(scripted("1 key:f2 1\n3 key:j 1\n", saves).out, "rebound jump key:j")
  e2e.contains(scripted("2 key:j 1\n", saves).out, "jump pressed")
  e2e.lacks(scripted("2 key:space 1\n", saves).out, "jump pressed")
  e2e.write(saves .. "/input-bindings.json", "{")
  local result = scripted("2 key:space 1\n", saves)
  e2e.contains(result.out, "jump pressed")
  e2e.contains(result.err, "input-bindings.json:1")
  e2e.equal(e2e.read(saves .. "/input-bindings.damaged.json"), "{")
end)

e2e.case("real keys, mouse, text and clipboard arrive in a window", function()
  local display = e2e.display()
  local env = { DISPLAY = display.name }
  local run = display:start { "run", game, "--save-dir", e2e.path("saves") }
  local window = display:focus("Input reporter")
  run:expect("label W")
  display:xdotool("key", "--delay", 0, "space")
  run:expect("jump pressed\njump released")

  -- Twice as wide as the game's shape, and at twice its size: bars of 200 pixels.
  display:xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, 1200, 600)
  display:xdotool("mousemove", "--window", window, 301, 400)
  run:expect("mouse 50.5 200")
  display:xdotool("click", 3)
  run:expect("right click")
  display:xdotool("click", 5)
  run:expect("wheel -1")

  display:xdotool("key", "F9")
  run:expect("typing")
  e2e.wait("text entry", function()
    display:xdotool("type", "W a!")
    return run:out():find("W a!")
  end)
  display:xdotool("key", "F9")
  run:expect("typed")
  e2e.lacks(run:out(), "up pressed")

  display:xdotool("key", "F4")
  run:expect("copied")
  e2e.wait("the copy", function() -- The server may hear of it after the game has printed.
    local pasted = e2e.run { program = "xclip", env = env, "-o", "-selection", "clipboard" }
    return pasted.out == "from the game é"
  end)
  e2e.start { program = "xclip", env = env, "-quiet", "-selection", "clipboard",
    e2e.write(e2e.path(), "from outside") }
  e2e.wait("the paste", function()
    display:xdotool("key", "F3")
    return run:out():find("pasted from outside")
  end)
  display:xdotool("key", "Escape")
  e2e.equal(run:wait().status, 0)
end)

-- X names keys by position: 24 is Q on a US keyboard, 38 A, 53 X, 55 V, 56 B, 60 the full stop.
for layout, keys in pairs { fr = { 24, 53, 55 }, ru = { 38, 53, 55 }, ["us dvorak"] = { 38, 56, 60 } } do
  e2e.case("a field's shortcuts work on the layout " .. layout, function()
    local display = e2e.display()
    display:xdotool("key", "shift")
    e2e.ok { program = "setxkbmap", "-display", display.name, layout:match("(%a+) ?(%a*)") }
    local run = display:start { "run", "--save-dir", e2e.path("saves"), e2e.folder {
      ["game.json"] = [[{"title": "Field"}]], ["main.lua"] = [[
      local text, changed = "hello", false
      return { update = function()
        ghost.ui.window("w")
        if ghost.app.tick == 1 then ghost.ui.focus_next() end
        text, changed = ghost.ui.text_field("name", text)
        if changed then print("<" .. text .. ">") end
        if ghost.input.pressed("key:f2") then print("pressed F2 " .. tostring(ghost.input.text_entry)) end
        if ghost.input.pressed("key:lctrl") then print("control") end
        ghost.ui.end_window()
      end }]] } }
    display:focus("Field")
    e2e.wait("the field", function()
      display:xdotool("key", "F2")
      return run:out():find("pressed F2 true")
    end)
    display:xdotool("keydown", "Control_L")
    run:expect("control")
    display:xdotool("key", keys[1], "key", keys[2])
    run:expect("<>")
    display:xdotool("key", keys[3])
    run:expect("<hello>")
  end)
end

e2e.case("a French keyboard is bound by position and labelled by layout", function()
  local display = e2e.display()
  display:xdotool("key", "shift") -- The server copies the layout of a keyboard when it first types.
  e2e.ok { program = "setxkbmap", "-display", display.name, "fr" }
  local run = display:start { "run", game, "--save-dir", e2e.path("saves") }
  display:focus("Input reporter")
  run:expect("label Z")
  display:xdotool("key", "z")
  run:expect("up pressed")
  display:xdotool("key", "F9")
  e2e.wait("an accented letter", function()
    display:xdotool("key", "eacute")
    return run:out():find("é")
  end)
  e2e.ok { program = "setxkbmap", "-display", display.name, "us" }
  display:xdotool("key", "shift")
  run:expect("label W")
end)

e2e.finish()
