local test, ui, render = ghost.test, ghost.ui, ghost.render
local hands = require "hands"

local RED, GREEN, BLUE, WHITE = { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 1, 1 }, { 1, 1, 1, 1 }

local function pixel(x, y) return { test.pixel(x, y) } end

-- 12 by 12, white with a red border of 4.
local function framed()
  local canvas = render.canvas { width = 12, height = 12 }
  render.target(canvas)
  render.clear(1, 0, 0)
  render.rect(4, 4, 4, 4)
  render.target()
  return canvas
end

test.case("a nine-slice keeps its scaled borders, and lives as long as the skin", function()
  ui.set_theme { skin = { window = { image = framed(), borders = 4, scale = 3, padding = 20 } } }
  collectgarbage()
  test.ticks(5)
  hands.show({ x = 0, y = 0, height = 100, frame = "plain" }, function() ui.button("b") end)
  test.equal({ pixel(130, 90), pixel(130, 86), pixel(10, 70), pixel(14, 70) },
    { RED, WHITE, RED, WHITE })
  test.equal((ui.find("b")), 20)
end)

test.case("each state of a button has its look", function()
  local enabled = true
  ui.set_theme { skin = { button = { color = RED, hover = { color = GREEN }, focus = { color = BLUE },
    pressed = { color = WHITE }, disabled = { color = { 1, 1, 0 } } } } }
  hands.point(500, 500)
  hands.show(hands.BARE, function()
    ui.set_enabled(enabled)
    ui.button("")
  end)
  test.equal(pixel(100, 1), RED)
  hands.point(50, 10)
  test.equal(pixel(100, 1), GREEN)
  test.press("mouse:left")
  test.ticks(1)
  test.equal(pixel(100, 1), WHITE)
  test.release("mouse:left")
  test.ticks(1)
  hands.pad "rightshoulder"
  test.equal(pixel(100, 1), BLUE)
  enabled = false
  test.ticks(1)
  test.equal(pixel(100, 1), { 1, 1, 0, 1 })
end)

test.case("a part's font sets its height, and no other's", function()
  ui.set_theme { skin = { button = { font = ghost.assets.font("sans", 40) } } }
  hands.show(hands.BARE, function()
    ui.button("big")
    ui.tab("small", false)
  end)
  assert(select(4, ui.find("big")) > 50)
  test.equal(select(4, ui.find("small")), 26)
end)

for part, widget in pairs {
  label = function() ui.label("") end,
  tab = function() ui.tab("", false) end,
  checkbox = function() ui.checkbox("", false) end,
  chooser = function() ui.chooser("", {}) end,
  slider = function() ui.slider("", 0, 0, 1) end,
  progress = function() ui.progress(0) end,
  fill = function() ui.progress(1) end,
  field = function() ui.text_field("", "") end,
  list = function() ui.list("l", {}) end,
  item = function() ui.list("l", { "" }) end,
} do
  test.case("the " .. part .. " wears its skin", function()
    ui.set_theme { skin = { [part] = { color = GREEN } } }
    hands.show(hands.BARE, widget)
    test.equal(pixel(6, 12), GREEN)
  end)
end

test.case("a wrong skin is refused, and changes nothing", function()
  ui.set_theme { skin = { button = { color = GREEN } } }
  test.fails(function() ui.set_theme { skin = { buton = {} } } end, "'button'")
  test.fails(function() ui.set_theme { skin = { tab = { hover = { image = 1 } } } } end, "'image'")
  test.fails(function() ui.set_theme { skin = { tab = { borders = { 1, 2 } } } } end, "'borders'")
  hands.show(hands.BARE, function() ui.button("") end)
  test.equal(pixel(100, 10), GREEN)
end)
