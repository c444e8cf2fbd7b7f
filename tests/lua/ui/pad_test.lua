local test, ui, input = ghost.test, ghost.ui, ghost.input
local game, hands = require "main", require "hands"

local MENU, show, pad, tap, is_focused = hands.MENU, hands.show, hands.pad, hands.tap, hands.is_focused

local function show_menus()
  local log = { "main" }
  function game.update()
    local page = log[#log]
    if page == "none" then return end
    if not ui.window(page, { modal = true, closable = true }) then
      log[#log + 1] = page == "sub" and "main" or "none"
    end
    hands.buttons(log, "first", "sub")
    ui.end_window()
  end
  test.ticks(2)
  return log
end

test.case("a menu keeps its focus over a submenu, and starts afresh otherwise", function()
  local log = show_menus()
  pad "dpdown a"
  assert(log[#log] == "sub" and is_focused("first"))
  pad "dpdown b"
  assert(log[#log] == "main" and is_focused("sub"))
  pad "a"
  assert(log[#log] == "sub" and is_focused("first"))
  pad "b b"
  log[#log + 1] = "main"
  test.ticks(2)
  assert(is_focused("first"))
end)

test.case("Start presses no widget, unless it is the only button of `enter`", function()
  local log = {}
  show(MENU, function() hands.buttons(log, "a") end)
  pad "start"
  test.equal(log, {})
  input.rebind("enter", "pad:start")
  pad "start"
  test.equal(log, { "a" })
end)

test.case("the shoulder buttons are actions", function()
  show(MENU, function() hands.buttons({}, "a", "b", "c") end)
  pad "rightshoulder rightshoulder leftshoulder"
  assert(is_focused("b"))
  input.rebind("ui_next", "pad:y")
  pad "rightshoulder"
  assert(is_focused("b"))
  pad "y"
  assert(is_focused("c"))
end)

test.case("no rebinding of the directions spoils the D-pad or A", function()
  local log = {}
  input.rebind("up", { "pad:a", "pad:dpdown" })
  input.rebind("down", {})
  show(MENU, function() hands.buttons(log, "a", "b", "c") end)
  pad "dpdown a a"
  test.equal(log, { "b", "b" })
end)

local function show_field()
  local form = { text = "", open = true }
  function game.update()
    form.open = ui.window("w", { focus = true, closable = true, y = 0 }) and form.open
    local _, submitted
    form.text, _, submitted = ui.text_field("name", form.text)
    form.submitted = submitted and form.text or form.submitted
    ui.button("below")
    ui.end_window()
  end
  test.ticks(2)
  return form
end

test.case("a field takes keys only between Enter and Escape", function()
  local form = show_field()
  tap("key:s", "text:s")
  assert(form.text == "" and is_focused("below") and not input.text_entry)
  tap("key:up")
  tap("key:return")
  tap("key:s", "text:s")
  assert(form.text == "s" and is_focused("name") and not form.submitted)
  tap("key:escape")
  assert(form.open and not input.text_entry)
  tap("key:escape")
  assert(not form.open)
end)

test.case("a pad types on the on-screen keyboard", function()
  local form = show_field()
  test.equal({ test.pixel(400, 594) }, { 0, 0, 0, 1 })
  pad "a"
  assert(test.pixel(400, 594) > 0)
  pad "a dpright a a x"
  test.equal(form.text, "qw")
  pad "leftshoulder dpup dpup a dpright a dpdown dpdown a"
  test.equal(form.text, "q Ew")
  pad "dpup dpup dpleft dpleft a"
  assert(form.submitted == "q Ew" and not input.text_entry and form.open)
end)

test.case("a theme gives the keyboard another alphabet", function()
  ui.set_theme { keyboard = "0123456789йцу" }
  local form = show_field()
  pad "a a dpright a dpdown a b"
  assert(form.text == "йц" and form.open and not input.text_entry)
end)

test.case("the focus moves among the windows of a group", function()
  function game.update()
    for _, side in ipairs { "top", "bottom" } do
      ui.window(side, { anchor = side, focus = true, group = "table" })
      ui.button(side)
      ui.end_window()
    end
  end
  test.ticks(2)
  assert(is_focused("top"))
  pad "dpdown"
  assert(is_focused("bottom"))
end)

test.case("a game hears of moves and presses", function()
  local heard = {}
  show(MENU, function()
    heard[#heard + 1] = ui.feedback
    hands.buttons({}, "a", "b")
  end)
  pad "dpdown y a"
  test.equal(heard, { "move", "press" })
end)
