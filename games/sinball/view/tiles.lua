-- Draws tiles as meshes, for the game and the editor.
local content = require "content"
local level = require "level"
local ui = require "ui"

local render = ghost.render
local meshes, shaders, TILE = content.meshes, content.shaders, level.TILE

local tiles = {}

local WALLS = { "wall1", "wall2", "wall3" }
local DEEP_SHADE = 0.13 -- The brightness of rock that touches no open air.
local GLOWS = {
  [level.SPAWN] = { 1, 0.6, 0.2 }, [level.FINISH] = { 0.15, 0.6, 1 },
  [level.BUMPER] = { 1, 0.15, 0.4 }, [level.HOLE] = { 0.5, 0.15, 1 },
}
local FLIPPER_GLOW = { 0.35, 0.8, 0.1 }

---@class Walls A level's walls, sorted for drawing. Rows count from 0.
---@field faces table<integer, integer[]> By row, the columns of the walls that touch open air.
---@field open table<integer, integer[]> By row, the first and last column of each run of air.

---@param grid Level
---@param column integer
---@param row integer
local function touches_air(grid, column, row)
  for y = row - 1, row + 1 do
    for x = column - 1, column + 1 do
      if level.tile(grid, x, y) ~= level.WALL then return true end
    end
  end
  return false
end

---@param grid Level
---@return Walls
function tiles.sort_walls(grid)
  local walls = { faces = {}, open = {} }
  for row = -1, grid.height do
    local faces, open = {}, {}
    for column = -1, grid.width do
      if level.tile(grid, column, row) == level.WALL then
        if touches_air(grid, column, row) then faces[#faces + 1] = column end
      elseif open[#open] == column - 1 then
        open[#open] = column
      else
        table.move({ column, column }, 1, 2, #open + 1, open)
      end
    end
    walls.faces[row], walls.open[row] = faces, open
  end
  return walls
end

local NONE = {}

---Draws the walls that can be seen: bricks at the edges, and plain dark rock behind them.
---@param walls Walls
---@param palette Palette
function tiles.draw_walls(walls, palette)
  local x, y, width, height = render.visible()
  local left, right = x - 2 * TILE, x + width + 2 * TILE
  local first_row, last_row = math.floor(y / TILE) - 1, math.floor((y + height) / TILE) + 1
  local r, g, b = table.unpack(palette.stone)

  render.color(r * DEEP_SHADE, g * DEEP_SHADE * 0.7, b * DEEP_SHADE)
  render.depth(-10, true)
  for row = first_row, last_row do
    local open, from = walls.open[row] or NONE, left
    for i = 1, #open + 1, 2 do
      local to = open[i] and open[i] * TILE or right
      if to > from then render.rect(from, row * TILE, to - from, TILE) end
      from = open[i] and (open[i + 1] + 1) * TILE or right
    end
  end
  render.depth()

  render.light(0.35, 0.8, 0.45, 0.8, 0.68, 0.62, 0.26, 0.22, 0.3)
  render.color(r, g, b)
  for row = first_row, last_row do
    for _, column in ipairs(walls.faces[row] or NONE) do
      local cx, cy = level.centre(column, row)
      if cx > left and cx < right then
        render.mesh(meshes[WALLS[(column * column + row * 5) % 3 + 1]], cx, cy, 0, TILE)
      end
    end
  end
end

---Draws one tile that is not a wall.
---@param tile integer
---@param x number
---@param y number
---@param flash number 1 when it has just been struck, fading to 0.
function tiles.draw(tile, x, y, flash)
  local time, way, bright = ui.clock(), level.FLIPS[tile], 0.62 + flash
  render.light(0.35, 0.7, 0.6, 0.6, 0.6, 0.6, bright, bright, bright)
  render.color(1, 1, 1)
  if tile == level.BUMPER then
    render.mesh(meshes.bumper, x, y, 0, TILE * (1 + 0.35 * flash), 0, 0, time * 0.6)
  elseif tile == level.HOLE then
    local chew = 1 + 0.05 * math.sin(time * 5 + x) + 0.3 * flash
    render.mesh(meshes.hole, x, y, 0, TILE * chew, 0, 0, -time)
  elseif tile == level.SPAWN then
    render.mesh(meshes.spawn, x, y, 16, TILE * (1 + 0.4 * flash), 0, 0, time * 0.4)
  elseif tile == level.FINISH then
    render.send(shaders.water, "time", time)
    render.send(shaders.water, "origin", render.to_target(0, 0))
    render.shader(shaders.water)
    render.mesh(meshes.water, x, y + 4, 0, TILE)
    render.shader()
  elseif way then
    local kick = 12 * flash + 1.5 * math.sin(time * 7)
    render.mesh(meshes.plate, x, y, 12, TILE)
    render.mesh(meshes.flipper, x + way.x * kick, y + way.y * kick, 7, TILE, 0, 0,
      math.atan(way.x, -way.y))
  end
end

---The light that a tile gives off. Draw it with the "add" blend mode.
---@param tile integer
---@param x number
---@param y number
---@param flash number
function tiles.draw_glow(tile, x, y, flash)
  local size = (tile == level.FINISH and 3.4 or 1.9) + 1.5 * flash
  ui.color(GLOWS[tile] or FLIPPER_GLOW, (tile == level.HOLE and 0.3 or 0.42) + 0.5 * flash)
  render.sprite(content.textures.glow, x, y, 0, size, size, 32, 32)
end

return tiles
