local input, test = ghost.input, ghost.test

local function hold(name, value)
  test.press(name, value)
  test.ticks(1)
end

local function let_go(name)
  test.release(name)
  test.ticks(1)
end

test.case("the default actions are bound for keyboard and pad", function()
  local names = { "up", "down", "left", "right", "enter", "back", "primary", "secondary" }
  test.equal({ table.unpack(input.actions(), 1, 8) }, names)
  for _, action in ipairs(names) do
    local sources = table.concat(input.sources(action), " ")
    assert(sources:find("key:") and sources:find("pad:"), action)
  end
end)

test.case("an action from game.json is pressed, held and released", function()
  local function state()
    return { input.pressed "fire", input.down "fire", input.released "fire" }
  end
  hold "mouse:left"
  test.equal(state(), { true, true, false })
  test.equal(input.pressed_source, "mouse:left")
  test.ticks(1)
  test.equal(state(), { false, true, false })
  test.equal(input.pressed_source, nil)
  let_go "mouse:left"
  test.equal(state(), { false, false, true })
  test.equal(input.sources "map", { "key:m" })
end)

test.case("axes and vectors are analogue and know their player", function()
  test.press("left", 0.25)
  test.press("right@2")
  hold("pad2:lefty-")
  test.equal(input.axis("left", "right", 1), -0.25)
  test.equal(input.axis("left", "right"), 0.75)
  local x, y = input.vector("left", "right", "up", "down", 2)
  test.near(x, 0.7071, 1e-4)
  test.near(y, -0.7071, 1e-4)
  test.equal({ input.device(1), input.device(2) }, { "keyboard", "pad" })
end)

test.case("the dead zone can be changed", function()
  hold("pad:leftx", 0.5)
  test.near(input.value "right", 0.375, 1e-6)
  input.set_dead_zone(0.5)
  test.equal({ input.value "right", input.dead_zone }, { 0, 0.5 })
end)

test.case("the wheel is a source and a count", function()
  input.bind("zoom", "mouse:wheelup")
  test.press("mouse:x", 120.5)
  hold "mouse:wheelup"
  test.equal({ input.pressed "zoom", input.wheel_y, input.mouse_x }, { true, 1, 120.5 })
  test.ticks(1)
  test.equal({ input.down "zoom", input.wheel_y, input.mouse_x }, { false, 0, 120.5 })
end)

test.case("bind never overrides the player's choice", function()
  input.rebind("fire", { "key:j" })
  input.bind("fire", { "key:k" })
  test.equal(input.sources "fire", { "key:j" })
  input.rebind("fire")
  test.equal(input.sources "fire", { "key:k" })
end)

test.case("capture takes the next press and says so", function()
  local seen
  ghost.events.on("rebound", function(...) seen = { ... } end)
  input.capture("fire", 2)
  test.equal(input.capturing, "fire")
  hold "pad2:y"
  test.ticks(1)
  test.equal(seen, { "fire", "pad:y", 2 })
  test.equal({ input.capturing, input.label("fire", 2), input.label("fire", 1) }, { nil, "Y", "F" })
  test.equal(input.sources("fire", 2), { "pad:y" })
  input.reset_bindings()
  test.equal(input.label("fire", 2), "RB")
end)

test.case("a pad's Start cancels a capture, and a captured button keeps the stick", function()
  local seen
  ghost.events.on("rebound", function(...) seen = { ... } end)
  input.bind("walk", { "key:d", "pad:leftx+", "pad:dpright" })
  input.capture("walk")
  hold "pad:start"
  test.ticks(1)
  test.equal({ seen, input.capturing == nil, input.down "pad:start" }, { { "walk" }, true, false })
  input.capture("walk")
  hold "pad:x"
  test.ticks(1)
  test.equal(input.sources "walk", { "pad:x", "key:d", "pad:leftx+" })
  input.capture("walk")
  hold "pad:rightx+"
  test.ticks(1)
  test.equal(input.sources "walk", { "pad:rightx+", "pad:x", "key:d" })
end)

test.case("text and the clipboard carry UTF-8", function()
  input.set_text_entry(true)
  hold "text:naïve 日本"
  input.set_clipboard(input.text)
  test.ticks(1)
  test.equal({ input.text, input.clipboard() }, { "", "naïve 日本" })
end)

test.case("reading makes no garbage", function()
  local function read()
    return input.down "fire", input.value "key:a", input.axis("left", "right"), input.mouse_x,
      input.text, input.vector("left", "right", "up", "down")
  end
  local function kilobytes_made()
    local before = collectgarbage "count"
    for _ = 1, 1000 do read() end
    return collectgarbage "count" - before
  end
  collectgarbage "stop"
  kilobytes_made() -- Grows the stack.
  test.equal(kilobytes_made(), 0)
end)

test.case("a key also goes by its label", function()
  input.bind("zoom", { "key:-", "key:Left Shift" })
  for _, source in ipairs { "key:minus", "key:lshift" } do
    test.press(source)
    test.ticks(1)
    assert(input.down "zoom")
    test.release(source)
    test.ticks(1)
    assert(not input.down "zoom")
  end
end)

test.case("mistakes are named, with the nearest name", function()
  test.fails(function() input.down "fier" end, "no action is called 'fier'; did you mean 'fire'?")
  test.fails(function() input.down "space" end, "did you mean 'key:space'?")
  test.fails(function() input.bind("a", { "space" }) end, "did you mean 'key:space'?")
  test.fails(function() input.bind("a", { "pad:leftx" }) end, "did you mean 'pad:leftx+'?")
  test.fails(function() input.bind("a", { "key:shift" }) end, "'key:lshift' and 'key:rshift'")
  test.fails(function() input.bind("a", { "mouse:1" }) end, "the buttons are 'mouse:left'")
  test.fails(function() test.press("mouse_x", 40) end, "the pointer is 'mouse:x'")
  test.fails(function() input.bind("a", { key = "a" }) end, "a list of sources")
  test.fails(function() input.bind("a:b", {}) end, "may not hold ':'")
  test.fails(function() input.down("fire", 5) end, "player")
  test.fails(function() input.rebind("key:a", {}) end, "an action, not a source")
  test.fails(function() input.rumble(2, 0, 1) end, "from 0 to 1")
  test.fails(function() input.set_cursor "hnad" end, "hand")
  test.fails(function() input.add_mappings "main.lua" end, "main.lua:1: expected a pad's mapping")
  test.fails(function()
    for i = 1, 2000 do input.bind("action" .. i, {}) end
  end, "at most 1024 actions")
end)
