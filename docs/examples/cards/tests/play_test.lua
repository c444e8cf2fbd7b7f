local board = require "board"

local test, ui, window = ghost.test, ghost.ui, ghost.window

local function tap(sources)
  for source in sources:gmatch("%S+") do
    test.press(source)
    test.ticks(1)
    test.release(source)
    test.ticks(2)
  end
end

-- The widget must lie wholly on the screen.
local function point(label)
  local x, y, width, height = ui.find(label)
  assert(x, label .. " is not shown")
  assert(x >= 0 and y >= 0 and x + width <= window.width and y + height <= window.height)
  test.press("mouse:x", x + width / 2)
  test.press("mouse:y", y + height / 2)
  test.ticks(1)
end

local function click(label)
  point(label)
  tap "mouse:left"
end

local PLAYERS = {
  mouse = function(hill)
    point("card 1")
    test.press("mouse:left")
    test.ticks(1)
    point("hill " .. hill)
    test.release("mouse:left")
    test.ticks(2)
  end,
  pad = function(hill)
    tap "pad:a"
    for _ = 1, 2 do
      if not select(6, ui.find("hill " .. hill)) then tap "pad:dpright" end
    end
    tap "pad:a"
  end,
}

for device, move in pairs(PLAYERS) do
  for _, size in ipairs { { 720, 540 }, { 1260, 540 }, { 540, 960 } } do
    test.case(("a match by %s in a window of %d by %d"):format(device, size[1], size[2]), function()
      window.set_size(size[1], size[2])
      test.ticks(3)
      test.near(window.width / window.height, size[1] / size[2], 0.01)
      local match = board.match()
      for _, hill in ipairs { 3, 1, 2, 3, 1 } do
        local card = match.hands[1][1]
        move(hill)
        test.equal(match.hills[hill][1][#match.hills[hill][1]], card)
        test.wait(function() return match.turn == 1 end, 900000)
      end
      test.ticks(2)
      test.equal(ghost.save.read("record").games, 1)
      test.draw()
      if device == "pad" then tap "pad:a" else click("##again") end
      test.equal(#board.match().hands[1], 5)
    end)
  end
end

test.case("a pad types a name and picks a language, and both are kept", function()
  test.ticks(2)
  tap "pad:start pad:dpdown pad:dpdown pad:a pad:dpdown pad:a pad:dpleft pad:dpleft pad:a pad:b"
  tap "pad:dpdown pad:a pad:dpdown pad:dpdown pad:dpright pad:b"
  assert(select(6, ui.find("Einstellungen")))
  tap "pad:start"
  assert(not ui.find("##resume"))
  ghost.app.restart()
  test.ticks(1)
end, function()
  test.equal({ ghost.settings.get("name"), ghost.locale.language }, { "al", "de" })
end)

test.case("the mouse switches a mod off", function()
  assert(ghost.mods.list()[1].active)
  test.ticks(2)
  for _, label in ipairs { "##open", "##mods", "Giants", "##restart" } do click(label) end
end, function()
  assert(not ghost.mods.list()[1].active)
end)

test.from_saves("the saves of version 1.0 open", "saves/1.0", function()
  test.equal(ghost.save.read("record"), { wins = 2, games = 3 })
  test.equal(ghost.settings.get("name"), "Ada")
end)
