local test, ui, input, settings = ghost.test, ghost.ui, ghost.input, ghost.settings
local game, hands = require "main", require "hands"

local pad, tap, click = hands.pad, hands.tap, hands.click

local function open(options)
  local menu = { open = true }
  function game.update() menu.open = menu.open and settings.menu(options) end
  test.ticks(2)
  return menu
end

local function restart()
  ghost.app.restart()
  test.ticks(1)
end

local function expect_choices()
  test.near(ghost.audio.bus("music").volume, 0.9)
  test.equal({ ghost.window.size() }, { 1000, 750 })
  test.equal({ ghost.window.fullscreen, ghost.locale.language }, { true, "pl" })
  test.equal(settings.get("shake", true), false)
end

test.case("a pad changes each setting, and the next run has them with no call", function()
  local menu = open { extra = function()
    settings.set("shake", (ui.checkbox("Shake", settings.get("shake", true))))
  end }
  pad "dpdown dpleft dpleft dpdown dpdown dpdown dpright dpup a dpdown dpright dpdown a"
  expect_choices()
  assert(ui.find("Wróć"))
  pad "b"
  assert(not menu.open)
  restart()
end, function()
  test.ticks(1)
  expect_choices()
end)

local function open_controls()
  input.bind("jump", { "key:space", "key:z", "pad:a" })
  input.bind("fire", { "key:x", "pad:x" })
  input.bind("zoom", { "key:x" })
  local menu = open { actions = { "jump", "fire", { "zoom", "Zoom", "map" } } }
  click("Controls")
  test.ticks(1)
  return menu
end

test.case("a clash swaps, or takes a spare source, but only within a context", function()
  open_controls()
  click("##action.jump")
  tap("key:x")
  test.equal(input.sources("jump"), { "key:x", "pad:a" })
  test.equal(input.sources("fire"), { "pad:x", "key:space" })
  test.equal(input.sources("zoom"), { "key:x" })
  click("Reset all")
  click("##action.fire")
  tap("key:z")
  test.equal(input.sources("jump"), { "key:space", "pad:a" })
  pad "a a"
  test.equal({ input.sources("fire")[1], input.sources("jump")[2] }, { "pad:a", "pad:x" })
  restart()
end, function()
  input.bind("fire", {})
  test.equal(input.sources("fire"), { "pad:a", "key:z" })
end)

test.case("a stick that the rebound action keeps is not handed to another", function()
  open_controls()
  input.bind("jump", { "pad:lefty-", "pad:a" })
  click("##action.jump")
  pad "x"
  test.equal(input.sources("jump"), { "pad:x", "pad:lefty-" })
  test.equal(input.sources("fire"), { "key:x", "pad:a" })
end)

test.case("a rebinding that is cancelled or left alone changes nothing", function()
  local menu = open_controls()
  click("##action.fire")
  tap("key:escape")
  assert(ui.find("Reset all"))
  click("##action.fire")
  test.ticks(301)
  test.equal({ input.capturing, input.sources("fire") }, { nil, { "key:x", "pad:x" } })
  pad "b"
  assert(menu.open and hands.is_focused("Controls"))
end)

test.case("a damaged file is kept aside", function()
  ghost.save.write_file("ghost-settings.json", '{"version": 1, "values": {')
  restart()
end, function()
  test.equal(ghost.save.read_file("ghost-settings.damaged.json"), '{"version": 1, "values": {')
  assert(open().open)
end)

test.case("values that make no sense are skipped", function()
  ghost.save.write_file("ghost-settings.json", [[{"version": 1, "values": {"size": "9000x9000",
    "volume.gone": 1, "volume.music": "loud", "volume.sound": 0.5, "language": 3, "display": 99}}]])
  restart()
end, function()
  assert(open().open)
  test.equal({ ghost.audio.bus("sound").volume, ghost.window.size() }, { 0.5, 800, 600 })
end)

test.case("misuse is refused", function()
  test.fails(function() settings.menu { action = {} } end, "there is no option 'action'")
  test.fails(function() settings.set("x", {}) end, "value must be")
  test.draw(function() test.fails(function() settings.set("x", 1) end, "draw") end)
  test.equal(settings.get("x"), nil)
end)
