local test, ui = ghost.test, ghost.ui
local hands = require "hands"
local tap = hands.tap

-- Shows a field that is being typed in, with the caret at its end. Gives a reader of its text.
local function field(text, limit)
  hands.show(hands.BARE, function() text = ui.text_field("name", text, limit) end)
  hands.click(100, 10)
  tap("key:end")
  return function() return text end
end

local function copied()
  tap("key:lctrl", "key:c")
  return ghost.input.clipboard()
end

test.case("a field moves, selects, erases and fills up by whole clusters", function()
  local astronaut = "👩\u{200D}🚀"
  local text = field("ae\u{301}🇵🇱" .. astronaut, 25)
  tap("key:backspace")
  tap("key:left")
  tap("key:lshift", "key:left")
  test.equal(copied(), "e\u{301}")
  tap("key:right")
  tap("key:delete")
  test.equal(text(), "ae\u{301}")
  tap("text:" .. astronaut .. astronaut)
  test.equal(text(), "ae\u{301}" .. astronaut)
end)

test.case("text that reads from the right starts there, and the arrows go where they point", function()
  local text = field("אבג דה")
  tap("key:right")
  tap("key:lshift", "key:right")
  test.equal(copied(), "ד")
  tap("key:home")
  tap("key:lctrl", "key:lshift", "key:left")
  test.equal(copied(), "אבג")
  hands.click(198, 10)
  tap("text:ש")
  hands.click(20, 10)
  tap("text:ת")
  test.equal(text(), "שאבג דהת")
end)

test.case("where directions mix, an arrow reaches every place once", function()
  local text, places = field("aאבגb"), {}
  tap("key:home")
  for i = 1, 6 do
    tap("text:\u{200B}")
    places[i] = utf8.len(text(), 1, text():find("\u{200B}")) - 1
    tap("key:backspace")
    tap("key:right")
  end
  test.equal(places, { 0, 1, 4, 3, 2, 5 })
end)

test.case("words end at the punctuation of any script", function()
  local text = field("один—два")
  tap("key:lctrl", "key:backspace")
  test.equal(text(), "один—")
end)
