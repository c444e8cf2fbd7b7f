-- What the tests of this folder do to a window.
local test, ui = ghost.test, ghost.ui
local game = require "main"

local hands = {}

-- With the default theme a bare window's widgets are 26 high and 32 apart.
hands.BARE = { x = 0, y = 0, width = 200, frame = "none" }
hands.MENU = { x = 0, y = 0, width = 200, frame = "none", focus = true }

function hands.show(options, body)
  function game.update()
    ui.window("w", options)
    body()
    ui.end_window()
  end
  test.ticks(2)
end

-- All at once.
function hands.tap(...)
  for _, name in ipairs { ... } do test.press(name) end
  test.ticks(1)
  for _, name in ipairs { ... } do test.release(name) end
  test.ticks(1)
end

-- The buttons of a pad, one after another.
function hands.pad(buttons)
  for button in buttons:gmatch("%S+") do hands.tap("pad:" .. button) end
end

function hands.point(x, y)
  if type(x) == "string" then
    local left, top, width, height = ui.find(x)
    x, y = assert(left, x .. " is not shown") + width / 2, top + height / 2
  end
  test.press("mouse:x", x)
  test.press("mouse:y", y)
  test.ticks(1)
end

function hands.click(x, y)
  hands.point(x, y)
  hands.tap("mouse:left")
end

function hands.is_focused(label) return select(6, ui.find(label)) end

function hands.buttons(log, ...)
  for _, label in ipairs { ... } do
    if ui.button(label) then log[#log + 1] = label end
  end
end

return hands
