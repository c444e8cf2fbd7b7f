-- Draws the editor: the level on a grid, the cursor, and the bars above and below.
local backdrop = require "view.backdrop"
local content = require "content"
local level = require "level"
local stages = require "stages"
local tiles = require "view.tiles"
local ui = require "ui"

local render, TILE = ghost.render, level.TILE

local view = {
  TOP = 40, -- The level shows between these two lines of the screen.
  BOTTOM = 510,
}

local SWATCH, SWATCHES_LEFT = 56, 148
local NAMES = {
  "Wall", "Spawn", "Water", "Bumper", "Flipper up", "Flipper right", "Flipper down", "Flipper left",
  "Hole",
}
local HELP = "{paint} paint   {erase} erase   {previous_tile} {next_tile} tile   {undo} undo   "
  .. "{redo} redo   {try} play   {pause} save, size"

---@param x number
---@param y number
---@return integer? tile The swatch at a place on the screen.
function view.swatch_at(x, y)
  local tile = math.floor((x - SWATCHES_LEFT) / SWATCH) + 1
  return y > view.BOTTOM and NAMES[tile] and tile or nil
end

---@param state sinball.Editor
local function draw_level(state)
  local grid = state.draft.grid
  local x, y, width, height = render.visible()
  local left, right = math.max(0, x // TILE), math.min(grid.width - 1, (x + width) // TILE)
  local top, bottom = math.max(0, y // TILE), math.min(grid.height - 1, (y + height) // TILE)
  tiles.draw_walls(state.walls, stages[state.stage].palette)
  for row = math.floor(top), bottom do
    for column = math.floor(left), right do
      local tile = level.tile(grid, column, row)
      if tile > level.WALL then tiles.draw(tile, (column + 0.5) * TILE, (row + 0.5) * TILE, 0) end
    end
  end

  local hair = 1 / ghost.camera.zoom
  ui.color(ui.BONE, 0.1)
  for column = left, right do
    render.line(column * TILE, 0, column * TILE, grid.height * TILE, hair)
  end
  for row = top, bottom do render.line(0, row * TILE, grid.width * TILE, row * TILE, hair) end
  ui.color(ui.GOLD, 0.6)
  render.rect_outline(0, 0, grid.width * TILE, grid.height * TILE, 2 * hair)
  ui.color(ui.BONE, 0.8 + 0.2 * math.sin(ui.clock() * 8))
  render.rect_outline(state.column * TILE, state.row * TILE, TILE, TILE, 3 * hair, 4)
end

---@param state sinball.Editor
local function draw_swatches(state)
  for tile = 1, #NAMES do
    local x, y = SWATCHES_LEFT + (tile - 0.5) * SWATCH, view.BOTTOM + 34
    if tile == state.tile then
      ui.color(ui.BLOOD)
      render.rect(x - 27, y - 27, 54, 54, 8)
    end
    -- Meshes hide one another by depth, so these are brought in front of the level's.
    render.push()
    render.depth(-200)
    if tile == level.WALL then
      ui.color(stages[state.stage].palette.stone)
      render.mesh(content.meshes.wall1, x, y, -200, TILE)
    else
      tiles.draw(tile, x, y, 0)
    end
    render.pop()
    ui.text(tostring(tile), x - 24, y - 28, ui.small, ui.BONE)
  end
  ui.text(NAMES[state.tile], 74, view.BOTTOM + 23, ui.body, ui.GOLD, "center")
end

---@param state sinball.Editor
function view.draw(state)
  local grid = state.draft.grid
  backdrop.draw()
  render.push()
  render.scissor(0, view.TOP, ui.WIDTH, view.BOTTOM - view.TOP)
  render.camera()
  draw_level(state)
  render.pop()

  ui.color(ui.INK)
  render.rect(0, 0, ui.WIDTH, view.TOP)
  render.rect(0, view.BOTTOM, ui.WIDTH, ui.HEIGHT - view.BOTTOM)
  ui.text("EDITOR", 14, 8, ui.bold, ui.GOLD)
  ui.text(("%d × %d"):format(grid.width, grid.height), 786, 9, ui.body, ui.ASH, "right")
  ui.text(state.message, ui.WIDTH / 2, 12, ui.small, ui.WATER, "center")
  draw_swatches(state)
  ui.text(ui.keys(HELP), ui.WIDTH / 2, 577, ui.small, ui.ASH, "center")
end

return view
