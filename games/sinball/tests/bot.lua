-- A player for tests. It watches the ball and presses actions, and touches nothing else.
--
-- A route is a list of steps, with columns and rows counted from 0:
--   to 4,7        steer to that cell, braking so as to arrive slowly
--   run 4,7       the same at full speed
--   stop 4,7      come to rest there, and wait for the boost
--   ride 4,7      let go until the ball passes that cell
--   bump 4,7      steer onto that bumper or flipper, until it throws the ball
--   peak 4        steer to that column until the ball stops rising
--   boost right   boost with those directions held
-- `up` or `down` after a step holds that too.
local level = require "level"
local menu = require "menu"
local play = require "scenes.play"

local test = ghost.test

local bot = {}

local PATIENCE = 600 -- Ticks for one step.
local DIRECTIONS = { "left", "right", "up", "down" }

---@param words string
local function hold(words)
  for _, action in ipairs(DIRECTIONS) do test.press(action, words:find(action) and 1 or 0) end
end

---Pushes towards the speed from which the ball can just brake in time.
---@param body ghost.Body
---@param x number
local function steer(body, x)
  local distance = math.abs(x - body.x)
  local wanted = math.min(math.sqrt(1500 * distance), 10 * distance) * (x < body.x and -1 or 1)
  local push = math.max(-1, math.min(1, (wanted - body.vx) / 20))
  test.press("right", math.max(0, push))
  test.press("left", math.max(0, -push))
end

---@param board sinball.Board
---@param x number
---@param y number
local function near(board, x, y)
  return math.abs(board.ball.body.x - x) < 20 and math.abs(board.ball.body.y - y) < 30
end

---Each acts for one tick, and says whether its step is done.
---@type table<string, fun(board: Board, x: number, y: number): boolean>
local VERBS = { ride = near }

function VERBS.to(board, x, y)
  steer(board.ball.body, x)
  return near(board, x, y)
end

function VERBS.run(board, x, y)
  local right = x > board.ball.body.x
  test.press("right", right and 1 or 0)
  test.press("left", right and 0 or 1)
  return near(board, x, y)
end

function VERBS.stop(board, x, y)
  local ball = board.ball
  return VERBS.to(board, x, y) and ball.charge == 1 and ball.grounded
    and math.abs(ball.body.vx) + math.abs(ball.body.vy) < 25
end

function VERBS.bump(board, x, y)
  steer(board.ball.body, x)
  for _, piece in ipairs(board.pieces) do
    if piece.x == x and piece.y == y then
      return piece.struck == ghost.app.time and board.state == "free"
    end
  end
  error("there is nothing to bump there")
end

function VERBS.peak(board, x)
  steer(board.ball.body, x)
  return board.ball.body.vy > -30
end

---@param board sinball.Board
local function describe(board)
  local body = board.ball.body
  return ("the ball is %s at %.1f,%.1f, moving by %.0f,%.0f"):format(board.state,
    body.x / level.TILE - 0.5, body.y / level.TILE - 0.5, body.vx, body.vy)
end

---@param board sinball.Board
---@param step string
local function follow(board, step)
  local verb, column, row, held = step:match("^(%a+) *(%d*),?(%d*)(.*)")
  hold(held)
  if verb == "boost" then
    assert(board.ball.charge == 1, "the boost is not ready")
    test.press("boost")
    test.ticks()
    test.release("boost")
    return
  end
  local x, y = level.centre(tonumber(column) or 0, tonumber(row) or 0)
  for _ = 1, PATIENCE do
    local done = VERBS[verb](board, x, y)
    test.ticks()
    if done or board.state == "finished" then return end
    if board.falls > 0 then break end
  end
  error(("'%s' failed: %s"):format(step, describe(board)))
end

---Plays the current level, and fails if the ball falls in a hole or gets stuck.
---@param route string Steps, separated by semicolons or lines.
function bot.play(route)
  local board = play.run().board
  for step in route:gmatch("%a[^;\n]*") do
    follow(board, step)
    ghost.log.debug(("%s: %s"):format(step, describe(board)))
  end
  hold("")
end

---Presses and releases each action or source in turn.
---@param ... string
function bot.tap(...)
  for _, name in ipairs { ... } do
    test.press(name)
    test.ticks()
    test.release(name)
    test.ticks()
  end
end

---Moves down the open menu to an item, and presses Enter.
---@param label string
function bot.choose(label)
  local open = assert(menu.current(), "no menu is open")
  for _ = 1, #open.items do
    if open.items[open.selected].label == label then return bot.tap("key:return") end
    bot.tap("key:down")
  end
  error("the menu has no " .. label)
end

return bot
