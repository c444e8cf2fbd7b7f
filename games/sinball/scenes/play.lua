-- Playing a stage, or trying a level from the editor.
local backdrop = require "view.backdrop"
local board = require "board"
local board_view = require "view.board"
local content = require "content"
local effects = require "effects"
local hud = require "view.hud"
local level = require "level"
local menu = require "menu"
local options = require "options"
local profile = require "profile"
local scene = require "scene"
local stages = require "stages"
local tiles = require "view.tiles"
local ui = require "ui"

local app, audio, camera, input = ghost.app, ghost.audio, ghost.camera, ghost.input

local play = {}

local ZOOM = 1.1
local CAMERA_LAG = 0.22 -- Seconds.
local LOOK_AHEAD = 0.3 -- The camera heads for where the ball will be in this many seconds.
local RESULT_DELAY = 0.8 -- Seconds from the splash to the result.

---@class sinball.Run One attempt at a level.
---@field number integer
---@field stage sinball.Stage
---@field label string
---@field file ghost.Asset? Nil for a level from the editor.
---@field revision integer? Of the file, when the board was built.
---@field board sinball.Board
---@field walls sinball.Walls
---@field time number Seconds since the first move.
---@field age number Seconds since the level began.
---@field water ghost.Voice

local run ---@type sinball.Run

---@return sinball.Run
function play.run() return run end

---@param grid sinball.Level
local function build(grid)
  run.board, run.walls = board.new(grid), tiles.sort_walls(grid)
  run.revision, run.time = run.file and run.file.revision, 0
  local above = level.TILE / 2 + hud.HEIGHT / ZOOM -- So that the bar hides nothing of the top row.
  camera.set_bounds(0, -above, grid.width * level.TILE, (grid.height + 1) * level.TILE + above)
  local x, y = run.board.water.x, run.board.water.y
  run.water = audio.play(ghost.assets.sound("water"), { x = x, y = y, loop = true, bus = "board" })
end

---@param grid sinball.Level
local function rebuild(grid)
  board.destroy(run.board)
  audio.stop(run.water)
  build(grid)
end

---@param number integer
---@param draft? sinball.Level A level from the editor, played in that stage's setting.
function play.enter(number, draft)
  local stage, file, horizon = stages[number], content.enter_stage(number)
  if stages[number + 1] then content.prefetch(number + 1) end
  local new = { number = number, stage = stage, age = 0 }
  if draft then
    new.label = "Your level"
    new.stage = { name = "", par = 0, palette = stage.palette, hint = "{pause} goes back." }
  else
    new.label, new.file = number .. "  " .. stage.name, file
  end
  run = new
  effects.start()
  build(draft or file.value)
  camera.set_zoom(ZOOM)
  camera.set_position(run.board.spawn.x, run.board.spawn.y)
  backdrop.set(stage.palette, horizon, run.board.grid.height * level.TILE)
  ui.music("descent")
end

function play.leave()
  board.destroy(run.board)
  audio.stop(run.water)
  effects.stop()
end

---@param paused boolean
local function set_paused(paused)
  app.set_paused(paused)
  audio.set_bus_paused("board", paused)
end

local function resume()
  menu.close_all()
  set_paused(false)
end

local function retry()
  resume()
  rebuild(run.board.grid)
end

local function to_title() scene.go("splash") end

function play.pause()
  if run.board.state == "finished" then return end
  set_paused(true)
  menu.open { title = "PAUSED", back = resume, items = {
    { label = "Resume", choose = resume },
    { label = "Retry", choose = retry },
    { label = "Settings", choose = options.open },
    { label = "Edit this level", choose = function()
      scene.go("editor", run.file and run.board.grid, run.number)
    end },
    { label = "Quit to title", choose = to_title },
  } }
end

local function show_result()
  local number, falls = run.number, run.board.falls
  local is_best = profile.record(number, run.time)
  local note = ("%.2f seconds, %d %s"):format(run.time, falls, falls == 1 and "fall" or "falls")
  local function go_on()
    if stages[number + 1] then scene.go("play", number + 1) else scene.go("ending") end
  end
  menu.open {
    title = run.time <= run.stage.par and "★ QUENCHED ★" or "QUENCHED",
    note = is_best and note .. ". A new best!" or note,
    back = to_title,
    items = {
      { label = "Go on", choose = go_on, value = function()
        return stages[number + 1] and stages[number + 1].name or "The way out"
      end },
      { label = "Retry", choose = retry, value = function()
        return "best " .. profile.describe(number)
      end },
      { label = "Quit to title", choose = to_title },
    },
  }
end

---@param dt number
function play.update(dt)
  ghost.debug.watch(run.number, run.time) -- The time is the score.
  if input.pressed("retry") then
    retry()
  elseif run.board.state == "finished" then
    if run.board.held < RESULT_DELAY then return end
    if run.file then show_result() else scene.go("editor") end
  elseif input.pressed("pause") then
    if run.file then play.pause() else scene.go("editor") end
  elseif run.time > 0 or input.axis("left", "right") ~= 0 or input.down("boost") then
    run.time = run.time + dt
  end
end

---@param dt number
function play.animate(dt)
  if run.file and run.file.revision ~= run.revision then rebuild(run.file.value) end
  run.age = run.age + dt
  board.update(run.board, dt, not menu.current())
  local body = run.board.ball.body
  camera.set_zoom(ZOOM)
  camera.set_smoothing(CAMERA_LAG)
  camera.move_to(body.x + body.vx * LOOK_AHEAD, body.y + math.max(0, body.vy) * LOOK_AHEAD)
  backdrop.update()
end

function play.draw()
  board_view.draw(run.board, run.walls, run.stage.palette)
  hud.draw(run)
end

return play
