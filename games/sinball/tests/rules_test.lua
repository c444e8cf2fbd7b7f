local bot = require "tests.bot"
local level = require "level"
local play = require "scenes.play"
local scene = require "scene"

local physics, test = ghost.physics, ghost.test

---Plays an empty room of 21 by 41 with the given tiles, each {tile, column, row}.
local function room(...)
  local grid = { width = 21, height = 41, tiles = {} }
  for i = 1, grid.width * grid.height do grid.tiles[i] = level.EMPTY end
  for _, cell in ipairs { { level.FINISH, 0, 0 }, ... } do
    grid.tiles[cell[3] * grid.width + cell[2] + 1] = cell[1]
  end
  scene.set("play", 1, grid)
  local board = play.run().board
  return board, board.ball.body
end

---Dives while falling and floats while rising.
---@return number[] peaks The y at the top of each bounce.
local function pump(body, ticks, each_tick)
  local peaks, rising = {}, false
  for _ = 1, ticks do
    if rising and body.vy >= 0 then peaks[#peaks + 1] = body.y end
    rising = body.vy < 0
    test.press("up", rising and 1 or 0)
    test.press("down", rising and 0 or 1)
    if each_tick then each_tick() end
    test.ticks()
  end
  return peaks
end

test.case("diving and floating lose height with every bounce", function()
  local _, body = room({ level.SPAWN, 10, 34 })
  local start = body.y
  local peaks = pump(body, 480)
  assert(#peaks >= 4 and peaks[1] > start)
  for i = 2, 4 do assert(peaks[i] > peaks[i - 1] + 1, "bounce " .. i .. " was no lower") end
  test.near(body.y, 41 * level.TILE - 14, 8)
end)

for name, tile in pairs { bumper = level.BUMPER, flipper = level.FLIP_UP } do
  test.case("diving and floating over a " .. name .. " gain no height", function()
    local _, body = room({ level.SPAWN, 10, 38 }, { tile, 10, 40 })
    local peaks = pump(body, 420)
    assert(#peaks >= 4)
    for _, peak in ipairs(peaks) do test.near(peak, peaks[1], 20) end
  end)
end

test.case("boost after boost gains no height", function()
  local board, body = room({ level.SPAWN, 10, 40 })
  local boosts, highest = 0, body.y
  test.press("up")
  for _ = 1, 800 do
    boosts = boosts + (board.ball.charge == 1 and 1 or 0)
    test.press("boost", board.ball.charge == 1 and 1 or 0)
    test.ticks()
    highest = math.min(highest, body.y)
  end
  assert(boosts >= 5 and highest < 37 * level.TILE and highest > 35 * level.TILE)
end)

for tile, way in pairs(level.FLIPS) do
  test.case(("flipper %d throws its own way from every side"):format(tile), function()
    for _, side in pairs(level.FLIPS) do
      local board, body = room({ level.SPAWN, 1, 40 }, { tile, 10, 20 })
      local x, y = level.centre(10, 20)
      physics.set_position(body, x + side.x * 50, y + side.y * 50)
      physics.set_velocity(body, -side.x * 500, -side.y * 500)
      test.wait(function() return board.state == "caught" end, 10)
      test.wait(function() return board.state == "free" end, 12)
      test.near(body.vx, way.x * 800, 30)
      test.near(body.vy, way.y * 800, 30)
    end
  end)
end

test.case("a bumper throws the ball back faster than it came", function()
  local _, body = room({ level.SPAWN, 7, 40 }, { level.BUMPER, 10, 40 })
  test.press("right")
  test.wait(function() return body.vx < -1 end)
  assert(body.vx < -550)
end)

test.case("a hole returns the ball to the spawn, recharged", function()
  local board, body = room({ level.SPAWN, 7, 40 }, { level.HOLE, 10, 40 })
  test.press("right")
  bot.tap("boost")
  test.wait(function() return board.state == "swallowed" end)
  test.wait(function() return board.state == "free" end)
  test.near(body.x, 7.5 * level.TILE, 1)
  test.equal({ board.falls, board.ball.charge }, { 1, 1 })
end)

test.case("a pad's boost follows the stick, and then has to recharge", function()
  local board, body = room({ level.SPAWN, 20, 40 })
  test.press("pad:leftx", -0.8)
  test.press("pad:lefty", -0.6)
  bot.tap("pad:a")
  test.near(body.vx, -0.8 * 580, 10)
  test.near(body.vy, -0.6 * 580, 45)
  test.ticks(60)
  bot.tap("pad:a")
  local _, ticks = test.wait(function() return board.ball.charge == 1 end)
  test.near(ticks + 64, 150, 3)
end)

test.case("rolling makes no knocks", function()
  local _, body = room({ level.SPAWN, 1, 40 })
  test.ticks(60)
  local resting = ghost.audio.voices
  test.press("right")
  for _ = 1, 100 do
    test.ticks()
    test.equal(ghost.audio.voices, resting)
  end
  assert(body.vx > 300)
  test.wait(function() return ghost.audio.voices > resting end, 60) -- The far wall.
end)
