-- The game as a player meets it: by keys and buttons alone.
local Well = require "well"
local over = require "scenes.over"
local pause = require "scenes.pause"
local play = require "scenes.play"
local records = require "records"
local title = require "scenes.title"

local scene, test = ghost.scene, ghost.test

local function tap(...)
  for _, source in ipairs { ... } do
    test.press(source)
    test.ticks(1)
    test.release(source)
    test.ticks(1)
  end
end

local function reach(screen)
  test.wait(function() return scene.current == screen and not scene.changing end)
end

local function start(source)
  tap(source)
  reach(play)
  return play.dive
end

---Lower is better: a piece should lie low, fit snugly, and roof over nothing.
local function badness(well, cells, x)
  local y, sum, own = 0, 0, {}
  while well:fits(cells, x, y + 1) do y = y + 1 end
  for _, cell in ipairs(cells) do own[cell.y * 10 + cell.x] = true end
  for _, cell in ipairs(cells) do
    local roofs = not own[(cell.y + 1) * 10 + cell.x] and well:fits({ cell }, x, y + 1)
    sum = sum - (y + cell.y) + (roofs and 10 or 0)
    for side = -1, 1, 2 do
      if not well:fits({ cell }, x + side, y) then sum = sum - 2 end
    end
  end
  return sum
end

local function place_well(dive)
  local piece, best = test.wait(function() return dive.piece end), { badness = math.huge }
  for turn, cells in ipairs(piece.shape.turns) do
    for x = -1, Well.WIDTH do
      local bad = dive.well:fits(cells, x, 0) and badness(dive.well, cells, x) or math.huge
      if bad < best.badness then best = { badness = bad, turn = turn, x = x } end
    end
  end
  for _ = 2, best.turn do tap("key:up") end
  for _ = 1, math.abs(best.x - piece.x) do tap(best.x < piece.x and "key:left" or "key:right") end
  tap("key:space")
end

test.case("careful play goes deeper, and a dive that is given up still counts", function()
  local dive = start("key:return")
  while dive.level < 3 do place_well(dive) end
  tap("key:escape", "key:up", "key:return")
  reach(title)
  test.equal(ghost.save.read("records").best, { { name = "AAA", score = dive.score, level = 3 } })
  tap("key:left")
  test.equal(start("key:return").level, 3)
end)

test.case("a held direction moves once, waits, and then repeats; the later press wins", function()
  local piece = start("key:return").piece
  local x = piece.x
  test.press("key:left")
  test.ticks(10)
  test.equal(piece.x, x - 1)
  test.ticks(1)
  test.equal(piece.x, x - 2)
  test.ticks(10)
  test.equal(piece.x, 1)
  test.press("key:right")
  test.ticks(1)
  test.equal(piece.x, 2)
end)

test.case("nothing falls during a pause", function()
  local piece = start("pad:start").piece
  tap("pad:start")
  local y = piece.y
  test.ticks(60)
  assert(scene.current == pause and piece.y == y)
  tap("pad:start")
  test.ticks(60)
  assert(scene.current == play and piece.y == y + 1)
end)

test.case("a pad can lose, sign the record and dive again", function()
  local dive = start("pad:a")
  while not dive.over do tap("pad:dpup") end
  reach(over)
  test.ticks(31)
  tap("pad:dpup", "pad:dpright", "pad:dpdown", "pad:a", "pad:a")
  reach(play)
  test.equal(ghost.save.read("records").best, { { name = "B9A", score = dive.score, level = 1 } })
  test.equal({ play.dive.score, scene.depth }, { 0, 2 })
end)

test.case("the five best scores are kept in order, and are there after loading", function()
  for _, score in ipairs { 30, 10, 50, 20, 40 } do records.add(score, 1) end
  test.equal(records.add(10, 1), nil)
  test.equal(records.add(40, 1), 3)
  records.kept = nil
  records.load()
  local scores = {}
  for i, record in ipairs(records.kept.best) do scores[i] = record.score end
  test.equal(scores, { 50, 40, 40, 30, 20 })
end)
