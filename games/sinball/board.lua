-- A level in play: its bodies, and what each tile does to the ball.
local ball = require "ball"
local effects = require "effects"
local level = require "level"

local assets, events, input, physics = ghost.assets, ghost.events, ghost.input, ghost.physics

local board = {}

local BUMPER_SPEED = 620 -- Pixels a second.
local FLIPPER_SPEED = 800
local CATCH_SECONDS = 0.15 -- The longest that a flipper may take to draw the ball in.
local SWALLOW_SECONDS = 0.5

---@class sinball.Piece A tile that is not a wall.
---@field tile integer
---@field x number
---@field y number
---@field struck number The `ghost.app.time` at which it last met the ball.

---@class sinball.Board
---@field grid sinball.Level
---@field ball sinball.Ball
---@field spawn sinball.Piece
---@field water sinball.Piece One of the finish tiles.
---@field pieces sinball.Piece[]
---@field state "free"|"caught"|"swallowed"|"finished"
---@field holder sinball.Piece The flipper, hole or water that has the ball, when it is not free.
---@field held number Seconds in this state.
---@field falls integer
---@field piece_of table<ghost.Body, sinball.Piece>
---@field bodies ghost.Body[]
---@field map ghost.Map
---@field subscriptions ghost.Subscription[]

---@param self sinball.Board
---@param state "free"|"caught"|"swallowed"|"finished"
---@param piece sinball.Piece
local function set_state(self, state, piece)
  self.state, self.holder, self.held = state, piece, 0
  piece.struck = ghost.app.time
end

---@param self sinball.Board
---@param piece sinball.Piece
local function touch(self, piece)
  if self.state == "swallowed" or self.state == "finished" then return end
  local body = self.ball.body
  if piece.tile == level.BUMPER then
    piece.struck = ghost.app.time
    ball.throw(self.ball, body.x - piece.x, body.y - piece.y, BUMPER_SPEED)
    effects.bumper(piece.x, piece.y)
  elseif piece.tile == level.HOLE then
    set_state(self, "swallowed", piece)
    self.falls = self.falls + 1
    effects.hole(piece.x, piece.y)
  elseif piece.tile == level.FINISH then
    set_state(self, "finished", piece)
    effects.splash(body.x, body.y)
  elseif self.state == "free" then
    set_state(self, "caught", piece)
  end
end

---@param self sinball.Board
local function listen(self)
  local body = self.ball.body
  local function began(a, b)
    local piece = self.piece_of[a == body and b or a]
    if piece then touch(self, piece) end
  end
  local function hit(a, b, x, y, nx, ny, speed)
    if self.piece_of[a == body and b or a] then return end
    ball.squash(self.ball, math.atan(ny, nx), math.min(1, speed / 700))
    effects.knock(x, y, speed)
  end
  self.subscriptions = { events.on("contact_begin", began), events.on("contact_hit", hit) }
end

---Makes one seamless body of all the walls, with a border in case the level has none.
---@param self sinball.Board
local function add_walls(self)
  local grid = self.grid
  self.map = assets.new_map {
    width = grid.width + 2, height = grid.height + 2, tile_width = level.TILE,
  }
  for row = -1, grid.height do
    for column = -1, grid.width do
      if level.tile(grid, column, row) == level.WALL then
        assets.set_tile(self.map, 1, column + 1, row + 1, 1)
      end
    end
  end
  table.insert(self.bodies, physics.map_body(self.map, 1, { x = -level.TILE, y = -level.TILE }))
end

---@param self sinball.Board
---@param tile integer
---@param x number
---@param y number
local function add_piece(self, tile, x, y)
  local piece = { tile = tile, x = x, y = y, struck = -math.huge }
  table.insert(self.pieces, piece)
  if tile == level.FINISH then self.water = piece end
  if tile == level.SPAWN then
    self.spawn = piece
    return
  end
  local options = { type = "static", x = x, y = y, sensor = tile ~= level.BUMPER }
  if tile == level.BUMPER then
    options.circle = 18
  elseif tile == level.HOLE then
    options.circle = 10 -- Smaller than it looks, so that a graze is forgiven.
  else
    options.box = { 24, 24 }
  end
  local body = physics.body(options)
  table.insert(self.bodies, body)
  self.piece_of[body] = piece
end

---@param grid sinball.Level
---@return sinball.Board
function board.new(grid)
  local self = { grid = grid, pieces = {}, piece_of = {}, bodies = {}, falls = 0 }
  add_walls(self)
  for i, tile in ipairs(grid.tiles) do
    if tile ~= level.EMPTY and tile ~= level.WALL then
      add_piece(self, tile, level.centre((i - 1) % grid.width, (i - 1) // grid.width))
    end
  end
  self.ball = ball.new(self.spawn.x, self.spawn.y)
  table.insert(self.bodies, self.ball.body)
  set_state(self, "free", self.spawn)
  listen(self)
  return self
end

---@param self sinball.Board
function board.destroy(self)
  for _, subscription in ipairs(self.subscriptions) do events.off(subscription) end
  for _, body in ipairs(self.bodies) do physics.destroy(body) end
  assets.free(self.map)
end

---Draws the ball towards the middle of the piece that holds it.
---@param self sinball.Board
---@param rate number The share of the way that it covers in a second.
---@param dt number
---@return number distance
local function reel_in(self, rate, dt)
  local body = self.ball.body
  local dx, dy = self.holder.x - body.x, self.holder.y - body.y
  physics.set_velocity(body, dx * rate, dy * rate - ball.GRAVITY * dt)
  return math.sqrt(dx * dx + dy * dy)
end

-- What happens in each state.
local STATES = {}

---@param self sinball.Board
---@param dt number
---@param steered boolean
function STATES.free(self, dt, steered)
  self.ball.size = math.min(1, self.ball.size + 5 * dt)
  if not steered then return end
  ball.steer(self.ball, dt)
  if input.pressed("boost") then effects.boost(self.ball.body, ball.boost(self.ball)) end
end

---A flipper centres the ball first, so it throws alike from whichever side it is touched.
---@param self sinball.Board
---@param dt number
function STATES.caught(self, dt)
  if reel_in(self, 1 / dt, dt) > 3 and self.held < CATCH_SECONDS then return end
  local flipper = self.holder
  local way = level.FLIPS[flipper.tile]
  ball.throw(self.ball, way.x, way.y, FLIPPER_SPEED)
  effects.flipper(flipper.x, flipper.y)
  set_state(self, "free", flipper)
end

---@param self sinball.Board
---@param dt number
function STATES.swallowed(self, dt)
  reel_in(self, 12, dt)
  self.ball.size = math.max(0, 1 - self.held / SWALLOW_SECONDS)
  if self.ball.size > 0 then return end
  physics.set_position(self.ball.body, self.spawn.x, self.spawn.y)
  physics.set_velocity(self.ball.body, 0, 0)
  self.ball.charge = 1
  effects.spawn(self.spawn.x, self.spawn.y)
  set_state(self, "free", self.spawn)
end

---@param self sinball.Board
---@param dt number
function STATES.finished(self, dt)
  local body = self.ball.body
  local surface = self.holder.y - 20 + 3 * math.sin(self.held * 3)
  physics.set_velocity(body, (self.holder.x - body.x) * 2,
    (surface - body.y) * 6 - ball.GRAVITY * dt)
end

---@param self sinball.Board
---@param dt number
---@param steered boolean Whether the player is in control.
function board.update(self, dt, steered)
  if dt == 0 then return end
  physics.set_gravity(0, ball.GRAVITY)
  self.held = self.held + dt
  if ball.update(self.ball, dt) then effects.charged(self.ball.body.x, self.ball.body.y) end
  STATES[self.state](self, dt, steered)
  effects.follow(self.ball)
end

return board
