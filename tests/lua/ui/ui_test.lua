local test, ui = ghost.test, ghost.ui
local game, hands = require "main", require "hands"

local BARE, MENU, show, buttons = hands.BARE, hands.MENU, hands.show, hands.buttons
local tap, point, click = hands.tap, hands.point, hands.click

test.case("a button is clicked by a press and a release on it, also while paused", function()
  local log = {}
  ghost.app.set_paused(true)
  show(BARE, function() buttons(log, "a", "b") end)
  click(50, 45)
  test.press("mouse:left")
  test.ticks(1)
  point(50, 10)
  test.release("mouse:left")
  test.ticks(2)
  test.equal(log, { "b" })
end)

test.case("buttons with one label are told apart", function()
  local clicked = {}
  show(BARE, function()
    for i = 1, 3 do clicked[i] = ui.button("Buy") or clicked[i] or false end
  end)
  click(50, 45)
  test.equal(clicked, { false, true, false })
end)

test.case("a drag belongs to the side that it began on", function()
  show(BARE, function() ui.button("a") end)
  point(400, 300)
  test.press("mouse:left")
  test.ticks(1)
  point(50, 10)
  assert(not ui.has_mouse)
  test.release("mouse:left")
  test.ticks(2)
  assert(ui.has_mouse)
  test.press("mouse:left")
  test.ticks(1)
  point(400, 300)
  assert(ui.has_mouse)
end)

test.case("a pad moves through a menu by position, and skips what is disabled", function()
  local log = {}
  show(MENU, function()
    ui.row(0, 0)
    buttons(log, "a", "b")
    ui.set_enabled(false)
    buttons(log, "off")
    ui.set_enabled(true)
    ui.row(0, 0)
    buttons(log, "c", "d")
  end)
  assert(ui.has_keyboard)
  for _, move in ipairs { "pad:dpright", "pad:dpdown", "pad:dpleft", "pad:dpup" } do
    tap(move)
    tap("pad:a")
  end
  test.equal(log, { "b", "d", "c", "a" })
end)

test.case("a plain window takes the keyboard from Tab until Escape", function()
  local checked = false
  show(BARE, function() checked = ui.checkbox("c", checked) end)
  tap("key:return")
  assert(not checked and not ui.has_keyboard)
  tap("key:tab")
  tap("key:space")
  assert(checked and ui.has_keyboard)
  tap("key:escape")
  assert(not ui.has_keyboard)
end)

test.case("a slider follows the mouse and the keys in steps", function()
  local value = 0
  show(MENU, function() value = ui.slider("s", value, 0, 10, 2) end)
  click(85, 10)
  test.equal(value, 4)
  tap("key:right")
  test.equal(math.type(value), "integer")
  test.equal(value, 6)
end)

test.case("a text field edits whole characters within its limit", function()
  local text, submitted = "", nil
  show(BARE, function()
    local _, enter
    text, _, enter = ui.text_field("name", text, 8)
    if enter then submitted = text end
  end)
  click(100, 10)
  assert(ghost.input.text_entry and ui.has_keyboard)
  tap("text:añb")
  tap("key:left")
  tap("key:backspace")
  tap("text:éééé")
  tap("key:return")
  test.equal(submitted, "aéééb")
  tap("key:lshift", "key:home")
  tap("key:lctrl", "key:x")
  tap("key:end")
  tap("key:lctrl", "key:v")
  test.equal(text, "baééé")
  click(400, 300)
  assert(not ghost.input.text_entry)
end)

test.case("a long list selects by key and by click, and scrolls", function()
  local items, selected = {}, nil
  for i = 1, 50000 do items[i] = i end
  show(MENU, function() selected = ui.list("l", items, selected, 4) end)
  tap("key:end")
  test.equal(selected, 50000)
  click(50, 10)
  test.equal(selected, 49997)
  tap("key:home")
  tap("mouse:wheeldown")
  click(50, 10)
  test.equal(selected, 3)
end)

test.case("a tree stays as it was left", function()
  local open
  show(BARE, function()
    open = ui.tree("t")
    if open then ui.end_tree() end
  end)
  assert(not open)
  click(50, 8)
  test.ticks(5)
  assert(open)
end)

test.case("a modal window blocks what is behind it, and Escape closes it", function()
  local log, asking = {}, true
  function game.update()
    if asking then
      asking = ui.window("Sure?", { modal = true, closable = true })
      ui.button("Yes")
      ui.end_window()
    end
    ui.window("w", BARE)
    buttons(log, "a")
    ui.end_window()
  end
  click(50, 10)
  test.equal(log, {})
  tap("key:escape")
  click(50, 10)
  test.equal(log, { "a" })
end)

test.case("a window is dragged by its title, and painted whatever pen draw left", function()
  ui.set_theme { panel = { 1, 0, 0 } }
  show({ x = 0, y = 0, width = 100, height = 100 }, function() end)
  point(50, 10)
  test.press("mouse:left")
  test.ticks(1)
  point(350, 210)
  test.draw(function() ghost.render.translate(500, 500) end)
  test.equal({ test.pixel(350, 270) }, { 1, 0, 0, 1 })
  test.equal({ test.pixel(50, 70) }, { 0, 0, 0, 1 })
end)

test.case("misuse is refused with what to do", function()
  test.fails(function() ui.window("w") end, "widgets are made in `update`")
  function game.update()
    test.fails(function() ui.button("b") end, "between ghost.ui.window and")
    ui.window("w")
    test.fails(function() ui.window("inner") end, "end the last window first")
    test.fails(ui.end_tree, "no tree is open")
    test.fails(function() ui.list("l", { {} }) end, "items[1] must be a string")
    ui.scroll("s")
    test.fails(ui.end_window, "end the open scroll first")
    ui.end_scroll()
    ui.end_window()
  end
  test.ticks(1)
end)
