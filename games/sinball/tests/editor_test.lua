local bot = require "tests.bot"
local level = require "level"
local play = require "scenes.play"
local scene = require "scene"
local state = require("scenes.editor").state

local test, choose, tap = ghost.test, bot.choose, bot.tap

local function open()
  choose("Level editor")
  test.wait(function() return scene.name == "editor" end)
  test.ticks(2)
end

local function row(number)
  local grid = state.draft.grid
  return table.concat(grid.tiles, "", number * grid.width + 1, (number + 1) * grid.width)
end

local function point_at(column, number)
  local x, y = ghost.camera.to_screen(level.centre(column, number))
  test.press("mouse:x", x)
  test.press("mouse:y", y)
  test.ticks()
end

test.case("a mouse stroke has no gaps, and is undone and redone whole", function()
  open()
  tap("key:9")
  point_at(3, 4)
  test.press("mouse:left")
  test.ticks()
  point_at(7, 4)
  test.release("mouse:left")
  point_at(5, 4)
  tap("mouse:right")
  test.equal(row(4), "00099099000000000000")
  tap("key:z")
  test.equal(row(4), "00099999000000000000")
  tap("key:z")
  test.equal(row(4), "00000000000000000000")
  tap("key:y")
  test.equal(row(4), "00099999000000000000")
end)

test.case("a pad paints, and a second spawn moves the first", function()
  open()
  tap("pad:dpright", "pad:dpdown", "pad:rightshoulder", "pad:a")
  test.equal({ row(1), row(10) }, { "02000000000000000000", "00000000000000000000" })
end)

test.case("resizing keeps the tiles, and undo brings back what it cut off", function()
  open()
  tap("key:escape")
  choose("Width")
  tap("key:left", "key:left", "key:left", "key:escape")
  test.equal(row(10), "00200000000000000")
  tap("key:return")
  test.equal(state.message, "The level needs some water.")
  tap("key:z")
  test.equal(row(11), "111111111111111113")
end)

test.case("a level plays at once, and finishing returns to it", function()
  open()
  tap("key:4", "key:space", "key:return")
  test.wait(function() return scene.name == "play" end)
  test.equal(play.run().board.grid.tiles[1], level.BUMPER)
  bot.play("to 17,11")
  test.wait(function() return scene.name == "editor" end)
  test.equal(row(0), "40000000000000000000")
  test.equal(ghost.save.read("profile"), nil)
end)

test.case("a stage is saved as the text that it was read from", function()
  scene.set("play", 2)
  local original = ghost.pak.read("stage02/level.txt")
  tap("pause")
  choose("Edit this level")
  test.wait(function() return scene.name == "editor" end)
  tap("pause")
  choose("Save")
  test.equal(ghost.save.read_file("levels/level1.txt"), original)
end)

test.case("a slot loads, or says which line is wrong", function()
  open()
  ghost.save.write_file("levels/level1.txt", "3 1\r\n2 0 3\r\n")
  tap("pause")
  choose("Load")
  test.equal(row(0), "203")
  ghost.save.write_file("levels/level1.txt", "3 1\n\n2 44 3\n")
  tap("pause")
  choose("Load")
  test.equal(state.message, "levels/level1.txt:3: unknown tile 44; tiles are 0 to 9")
  test.equal(row(0), "203")
end)
