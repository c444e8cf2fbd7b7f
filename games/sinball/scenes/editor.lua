-- The level editor's controls. The draft outlives the screen, so a trial run returns to it.
local backdrop = require "view.backdrop"
local content = require "content"
local draft = require "editor.draft"
local files = require "editor.files"
local level = require "level"
local menu = require "menu"
local scene = require "scene"
local stages = require "stages"
local tiles = require "view.tiles"
local ui = require "ui"
local view = require "editor.view"

local camera, input, TILE = ghost.camera, ghost.input, level.TILE

local editor = {}

local LEAST_ZOOM = 0.45 -- A level that does not fit at this zoom scrolls.
local SCROLL_MARGIN = 50 -- Pixels from the edge at which the cursor scrolls the view.
local SCROLL_SPEED = 900 -- Pixels a second.

---@class sinball.Editor
---@field walls sinball.Walls
---@field sorted sinball.Level? The grid that `walls` was made from.
local state = {
  draft = draft.new(),
  stage = 1, -- Whose setting it borrows.
  tile = level.WALL,
  column = 0,
  row = 0,
  slot = 1,
  message = "",
}
local mouse_x, mouse_y = 0.0, 0.0
local using_mouse = false
local armed = false -- The press that opened the editor or closed its menu must not paint.

editor.state = state

---Follows a change to the level.
local function refresh()
  local grid = state.draft.grid
  state.walls, state.sorted = tiles.sort_walls(grid), grid
  state.column = ui.clamp(state.column, 0, grid.width - 1)
  state.row = ui.clamp(state.row, 0, grid.height - 1)
  local width, height = (grid.width + 2) * TILE, (grid.height + 2) * TILE
  local fit = math.min(ui.WIDTH / width, (view.BOTTOM - view.TOP) / height)
  local zoom = ui.clamp(fit, LEAST_ZOOM, 1)
  local bars = (view.TOP + ui.HEIGHT - view.BOTTOM) / zoom
  camera.set_zoom(zoom)
  camera.set_bounds(-TILE, -TILE - view.TOP / zoom, width, height + bars)
end

---@param grid? sinball.Level A level to start from. Without one, the draft is as it was left.
---@param stage? integer
function editor.enter(grid, stage)
  if grid then draft.replace(state.draft, grid) end
  state.stage, state.message, armed = stage or state.stage, "", false
  mouse_x, mouse_y, using_mouse = input.mouse_x, input.mouse_y, false
  refresh()
  camera.set_smoothing(0)
  camera.set_position(level.centre(state.column, state.row))
  local _, horizon = content.enter_stage(state.stage)
  backdrop.set(stages[state.stage].palette, horizon, state.draft.grid.height * TILE)
  ui.music("vespers")
end

---Wraps a command that needs a complete level.
---@param command fun(grid: sinball.Level)
local function when_complete(command)
  return function()
    menu.close_all()
    local problem = draft.problem(state.draft)
    if problem then state.message = problem else command(state.draft.grid) end
  end
end

local try = when_complete(function(grid) scene.go("play", state.stage, grid) end)
local save = when_complete(function(grid) state.message = files.save(state.slot, grid) end)
local copy = when_complete(function(grid)
  input.set_clipboard(level.format(grid))
  state.message = "Copied. Paste it into a level.txt."
end)

---@param grid sinball.Level?
---@param message string
local function open(grid, message)
  menu.close_all()
  state.message = message
  if grid then draft.replace(state.draft, grid) end
end

---@param label string
---@param get fun(): integer
---@param adjust fun(step: integer)
---@return sinball.MenuItem
local function stepper(label, get, adjust)
  local function value() return ("◂    %2d    ▸"):format(get()) end
  return { label = label, adjust = adjust, value = value }
end

local function open_menu()
  local this = state.draft
  armed = false
  menu.open { title = "EDITOR", items = {
    { label = "Play", choose = try },
    stepper("Width", function() return this.grid.width end,
      function(step) draft.resize(this, step, 0) end),
    stepper("Height", function() return this.grid.height end,
      function(step) draft.resize(this, 0, step) end),
    stepper("Slot", function() return state.slot end,
      function(step) state.slot = (state.slot - 1 + step) % files.SLOTS + 1 end),
    { label = "Save", choose = save },
    { label = "Load", choose = function() open(files.load(state.slot)) end },
    { label = "Copy as text", choose = copy },
    { label = "New level", choose = function() open(draft.blank(), "Undo brings yours back.") end },
    { label = "Quit to title", choose = function() scene.go("splash") end },
  } }
end

---@return boolean over_level Whether the cursor, or the mouse if it leads, is on a cell.
local function move_cursor()
  local grid = state.draft.grid
  local dx, dy = menu.step("menu_left", "menu_right"), menu.step("menu_up", "menu_down")
  if input.mouse_x ~= mouse_x or input.mouse_y ~= mouse_y
    or input.down("mouse:left") or input.down("mouse:right") then
    mouse_x, mouse_y, using_mouse = input.mouse_x, input.mouse_y, true
  elseif dx ~= 0 or dy ~= 0 then
    using_mouse = false
  end

  local column, row = state.column + dx, state.row + dy
  if using_mouse then
    if mouse_y < view.TOP or mouse_y > view.BOTTOM then return false end
    local x, y = camera.to_world(mouse_x, mouse_y)
    column, row = math.floor(x / TILE), math.floor(y / TILE)
  end
  state.column, state.row = ui.clamp(column, 0, grid.width - 1), ui.clamp(row, 0, grid.height - 1)
  return column == state.column and row == state.row
end

---@param dt number
local function scroll(dt)
  local x, y = camera.to_screen(level.centre(state.column, state.row))
  local dx = x - ui.clamp(x, SCROLL_MARGIN, ui.WIDTH - SCROLL_MARGIN)
  local dy = y - ui.clamp(y, view.TOP + SCROLL_MARGIN, view.BOTTOM - SCROLL_MARGIN)
  local most = SCROLL_SPEED * dt
  camera.move_to(camera.x + ui.clamp(dx, -most, most), camera.y + ui.clamp(dy, -most, most))
end

local function choose_tile()
  state.tile = (state.tile - 1 + menu.step("previous_tile", "next_tile")) % level.HOLE + 1
  state.tile = tonumber((input.pressed_source or ""):match("^key:([1-9])$")) or state.tile
  if input.pressed("mouse:left") then
    state.tile = view.swatch_at(input.mouse_x, input.mouse_y) or state.tile
  end
end

---Paints every cell from where the cursor was, so that a fast mouse leaves no gaps.
---@param column integer
---@param row integer
---@param tile integer
local function stroke(column, row, tile)
  local dx, dy = column - state.column, row - state.row
  local steps, changed = math.max(math.abs(dx), math.abs(dy), 1), false
  for i = state.draft.in_stroke and steps or 0, 0, -1 do
    local x, y = state.column + dx * i // steps, state.row + dy * i // steps
    changed = draft.paint(state.draft, x, y, tile) or changed
  end
  if not changed then return end
  state.message = ""
  ui.sound("move")
  refresh()
end

---@param dt number
function editor.update(dt)
  local column, row = state.column, state.row
  local tile = input.down("paint") and state.tile or input.down("erase") and level.EMPTY
  local over_level = move_cursor()
  armed = armed or not tile
  if tile and armed and over_level then stroke(column, row, tile) end
  if not tile then draft.lift(state.draft) end
  choose_tile()
  scroll(dt)

  if input.repeated("undo") then
    draft.undo(state.draft)
  elseif input.repeated("redo") then
    draft.redo(state.draft)
  elseif input.pressed("try") then
    try()
  elseif input.pressed("pause") then
    open_menu()
  end
end

function editor.animate()
  if state.sorted ~= state.draft.grid then refresh() end
  backdrop.update()
end

function editor.draw() view.draw(state) end

return editor
