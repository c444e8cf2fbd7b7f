-- The rules, without the screens.
local Dive = require "dive"
local Well = require "well"
local pieces = require "pieces"

local test, shapes = ghost.test, pieces.shapes

---A dive whose lowest rows are as drawn (`o` is a pearl), with a chosen piece falling.
local function dive_with(shape, ...)
  local dive, rows = Dive(1), { ... }
  for i, row in ipairs(rows) do
    for x, mark in row:gmatch("()([#o])") do
      dive.well.rows[Well.HEIGHT - #rows + i][x] = { color = shape.color, pearl = mark == "o" }
    end
  end
  dive:spawn { shape = shape }
  return dive
end

local function picture(dive)
  local rows = {}
  for y = Well.HEIGHT + 1 - dive.well:pile_height(), Well.HEIGHT do
    local row = ""
    for x = 1, Well.WIDTH do row = row .. (dive.well.rows[y][x] and "#" or ".") end
    rows[#rows + 1] = row
  end
  return rows
end

local function settle(dive) test.wait(function() return not dive.beam end) end

test.case("each shape comes once in eight pieces, and every fourth has a pearl", function()
  local dealer = pieces.Dealer()
  for _ = 1, 3 do
    local seen = {}
    for i = 1, 8 do
      local piece = dealer:deal()
      assert(not seen[piece.shape])
      seen[piece.shape] = true
      test.equal(piece.pearl ~= nil, i % 4 == 0)
    end
  end
end)

test.case("full rows go, apart or not, and the rest sink", function()
  local dive = dive_with(shapes.eel, "####.####", "#.##.####", "o###.####", ".###.####")
  dive:turn(1)
  dive:drop()
  settle(dive)
  test.equal(picture(dive), { "#.#######", ".########" })
  test.equal({ dive.rows, dive.pearls, dive.score }, { 2, 1, 15 * 2 + 300 + 50 })
end)

test.case("the level multiplies points, and rises every eight rows", function()
  local row = "####.####"
  local dive = dive_with(shapes.eel, row, row, row, row)
  dive.level, dive.rows, dive.chain = 3, 5, 2
  dive:turn(1)
  dive:drop()
  test.equal({ dive.level, dive.score }, { 4, 15 * 2 + 3 * (1000 + 2 * 50 + 2000) })
end)

test.case("a piece against a wall is shoved clear to turn", function()
  local dive = dive_with(shapes.eel)
  dive:turn(1)
  for _ = 1, 9 do dive:move(-1) end
  dive:turn(1)
  dive:drop()
  test.equal(picture(dive), { "####....." })
end)

test.case("moving a piece that has touched down delays it, but not for ever", function()
  local dive = dive_with(shapes.clam)
  dive:try(0, dive:room_below())
  local ticks = 0
  while dive.well:pile_height() == 0 and ticks < 1000 do
    ticks = ticks + 1
    if ticks % 10 == 0 then dive:move(ticks % 20 == 0 and 1 or -1) end
    dive:update(1 / 60, false)
  end
  test.near(ticks, 12 * 10 + 30, 1)
end)

test.case("a piece can be held once, and comes back", function()
  local dive = dive_with(shapes.eel)
  local coming = dive.coming[1].shape
  dive:hold()
  dive:hold()
  assert(dive.held.shape == shapes.eel and dive.piece.shape == coming)
  dive:drop()
  dive:hold()
  assert(dive.piece.shape == shapes.eel)
end)

test.case("five pearls buy a sweep of the lowest three rows", function()
  local dive = dive_with(shapes.ray, "##.......", "#.#......", "#..#.....", "#...#....")
  dive.pearls = 4
  dive:ping()
  assert(not dive.beam)
  dive.pearls = 5
  dive:ping()
  settle(dive)
  test.equal({ picture(dive), dive.pearls, dive.rows }, { { "##......." }, 0, 0 })
  assert(dive.piece.shape == shapes.ray)
end)
