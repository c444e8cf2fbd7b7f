local test, ui, render = ghost.test, ghost.ui, ghost.render
local game, hands = require "main", require "hands"

local BARE, MENU, show, pad, point = hands.BARE, hands.MENU, hands.show, hands.pad, hands.point
local RED, BLUE, BLACK = { 1, 0, 0, 1 }, { 0, 0, 1, 1 }, { 0, 0, 0, 1 }

local function pixel(x, y) return { test.pixel(x, y) } end

local function fill(x, y, width, height, state, color)
  if state == "vacated" then return end
  render.color(table.unpack(color))
  render.rect(x, y, width, height)
end

test.case("an area is laid out, clipped and scrolled to as any widget", function()
  local clicked
  show(MENU, function()
    ui.scroll("s", 100)
    for i = 1, 5 do
      if ui.area("area" .. i, 50, 60, fill, i < 5 and RED or BLUE) then clicked = i end
    end
    ui.end_scroll()
  end)
  test.equal({ pixel(30, 90), pixel(30, 110), pixel(80, 30) == RED }, { RED, BLACK, false })
  pad "dpup a"
  test.equal({ clicked, pixel(30, 80) }, { 5, BLUE })
end)

test.case("last and find give the place, hover and focus", function()
  local label, button, window
  function game.update()
    ui.window("w", MENU)
    ui.button("Buy for 3##buy")
    button = { ui.last() }
    ui.label("words")
    label = { ui.last() }
    ui.end_window()
    window = { ui.last() }
  end
  point(500, 500)
  point(10, 40)
  test.equal({ button[3], button[4], button[5] }, { 200, 26, false })
  test.equal({ label[2], label[5], label[6] }, { 32, true, false })
  test.equal({ window[4], window[5] }, { 48, true })
  pad "dpdown"
  test.equal(button, { 0, 0, 200, 26, false, true })
  test.equal({ ui.find("##buy") }, button)
  test.equal({ ui.find("Buy for 3") }, button)
  test.equal(ui.find("Sell"), nil)
end)

test.case("anchored windows follow the edges of any screen", function()
  ghost.window.set_scaling("expand")
  function game.update()
    for _, anchor in ipairs { "top_left", "bottom_right", "bottom" } do
      ui.window(anchor, { anchor = anchor, x = 10, y = 20, width = 100, frame = "none" })
      ui.button(anchor)
      ui.end_window()
    end
  end
  for _, size in ipairs { { 800, 600 }, { 1400, 600 }, { 800, 1200 } } do
    ghost.window.set_size(size[1], size[2])
    test.ticks(1)
    test.equal({ ui.find("top_left") }, { 10, 20, 100, 26, false, false })
    test.equal({ ui.find("bottom_right") }, { size[1] - 110, size[2] - 46, 100, 26, false, false })
    test.equal((ui.find("bottom")), size[1] / 2 - 40)
  end
end)

test.case("a grid wraps and centres its cells, and the pad moves through it", function()
  show(MENU, function()
    ui.grid(0, 50)
    for i = 1, 7 do ui.area(tostring(i), 0, 20) end
    ui.end_grid()
    ui.button("after")
  end)
  test.equal({ ui.find("5") }, { 75, 26, 50, 20, false, false })
  test.equal({ ui.find("after") }, { 0, 78, 200, 26, false, false })
  pad "dpright dpdown"
  assert(hands.is_focused("5"))
end)

test.case("a chooser steps round by keys and by its arrows", function()
  local chosen = 1
  show(MENU, function() chosen = ui.chooser("", { "a", "b", "c" }, chosen) end)
  pad "dpleft"
  test.equal(chosen, 3)
  pad "a dpright"
  test.equal(chosen, 2)
  hands.click(12, 10)
  test.equal(chosen, 1)
  hands.click(190, 10)
  test.equal(chosen, 2)
end)

test.case("a slider shows its new value through its format", function()
  local function picture(format)
    show(BARE, function() ui.slider("", 7, 0, 10, 1, format) end)
    local reds = {}
    for x = 150, 199 do reds[#reds + 1] = test.pixel(x, 13) end
    return table.concat(reds)
  end
  assert(picture("%d dB") ~= picture())
  test.equal(picture("%d dB"), picture(function(value) return value .. " dB" end))
end)

test.case("a tooltip shows after a rest, over later windows", function()
  ui.set_theme { skin = { tooltip = { color = BLUE } } }
  function game.update()
    ui.window("w", BARE)
    ui.button("b")
    ui.tooltip("Help")
    ui.end_window()
    ui.window("over", { x = 0, y = 30, height = 100 })
    ui.end_window()
  end
  point(50, 10)
  test.ticks(10)
  assert(pixel(100, 35)[3] < 1)
  test.ticks(20)
  test.equal(pixel(100, 35), BLUE)
  point(500, 500)
  assert(pixel(100, 35)[3] < 1)
end)

-- A card in one window, a slot that takes it and one that does not in another.
local function show_table()
  local log = {}
  function game.update()
    ui.window("hand", { x = 0, y = 0, frame = "none", focus = true, group = "g" })
    ui.area("card", 40, 40, fill, RED)
    ui.drag("ace")
    ui.end_window()
    ui.window("slots", { x = 0, y = 200, frame = "none", focus = true, group = "g" })
    if ui.area("slot", 40, 40) then log[#log + 1] = "click" end
    log[#log + 1] = ui.drop()
    hands.buttons(log, "button")
    ui.end_window()
  end
  test.ticks(2)
  return log
end

test.case("the mouse drags a widget to another window", function()
  local log = show_table()
  for _, target in ipairs { "button", "slot" } do
    point("card")
    test.press("mouse:left")
    test.ticks(1)
    test.equal(ui.dragged, nil)
    point(400, 400)
    test.equal({ ui.dragged, pixel(400, 400), pixel(20, 20) }, { "ace", RED, BLACK })
    point(target)
    test.release("mouse:left")
    test.ticks(2)
    test.equal({ ui.dragged, pixel(20, 20) }, { nil, RED })
  end
  test.equal(log, { "ace" })
end)

test.case("a pad carries a widget with the focus, and B puts it back", function()
  local log = show_table()
  pad "a dpdown dpdown a"
  test.equal({ ui.dragged, log }, { "ace", {} })
  pad "b"
  assert(ui.dragged == nil and hands.is_focused("card"))
  pad "a dpdown a"
  test.equal({ ui.dragged, log }, { nil, { "ace" } })
end)

test.case("the focus of an area that goes passes to its neighbour", function()
  local cards = { "a", "b", "c", "d" }
  show(MENU, function()
    for i, card in ipairs(cards) do
      if ui.area(card) then table.remove(cards, i) end
    end
  end)
  pad "dpdown dpdown a"
  assert(hands.is_focused("d"))
end)

test.case("ui.draw paints where the game calls it, and only there", function()
  show(BARE, function() ui.area("a", 40, 40, fill, RED) end)
  test.draw(function()
    render.translate(100, 0)
    ui.draw()
    fill(20, 0, 20, 40, "normal", BLUE)
  end)
  test.equal({ pixel(10, 10), pixel(110, 10), pixel(130, 10) }, { BLACK, RED, BLUE })
  test.draw(function() end)
  test.equal(pixel(10, 10), RED)
end)
