-- A small level that plays itself behind the splash screen and the ending.
local backdrop = require "view.backdrop"
local board = require "board"
local board_view = require "view.board"
local content = require "content"
local effects = require "effects"
local tiles = require "view.tiles"
local ui = require "ui"

local diorama = {}

local shown ---@type sinball.Board
local walls ---@type sinball.Walls
local palette ---@type sinball.Palette

---@param path string A level that is one tile larger than the screen on each side.
---@param stage integer Whose horizon to show.
---@param new_palette sinball.Palette
function diorama.open(path, stage, new_palette)
  local grid = content.level(path).value
  local _, horizon = content.enter_stage(stage)
  effects.start(true)
  shown, walls, palette = board.new(grid), tiles.sort_walls(grid), new_palette
  ghost.camera.set_bounds()
  ghost.camera.set_zoom(1)
  ghost.camera.set_position(ui.WIDTH / 2 + 40, ui.HEIGHT / 2 + 40)
  backdrop.set(palette, horizon, ui.HEIGHT)
  ui.music("vespers")
end

function diorama.close()
  board.destroy(shown)
  effects.stop()
end

---@param dt number
function diorama.update(dt) board.update(shown, dt, false) end

function diorama.draw() board_view.draw(shown, walls, palette) end

return diorama
