-- Draws tiles as meshes, for the game and the editor.
local content = require "content"
local level = require "level"
local ui = require "ui"

local render = ghost.render
local meshes, shaders, TILE = content.meshes, content.shaders, level.TILE

local tiles = {}

local WALLS = { "wall1", "wall2", "wall3" }
local SHADES = { 1, 0.45 } -- The brightness of each layer of bricks, from the open air inwards.
local DEEP_SHADE = 0.13 -- And of the rock behind them.
local GLOWS = {
  [level.SPAWN] = { 1, 0.6, 0.2 }, [level.FINISH] = { 0.15, 0.6, 1 },
  [level.BUMPER] = { 1, 0.15, 0.4 }, [level.HOLE] = { 0.5, 0.15, 1 },
}
local FLIPPER_GLOW = { 0.35, 0.8, 0.1 }

---@class sinball.WallRow
---@field depths table<integer, integer> By column, how many tiles a brick lies from open air.
---@field near integer[] The first and last column of each run of cells that are not deep rock.

---@alias sinball.Walls table<integer, sinball.WallRow> Sorted for drawing, by row from 0.

---@param walls sinball.Walls
---@param column integer
---@param row integer
local function mark_air(walls, column, row)
  for dy = -#SHADES, #SHADES do
    local depths = walls[row + dy].depths
    for dx = -#SHADES, #SHADES do
      local depth = math.max(dx, -dx, dy, -dy)
      if depth < (depths[column + dx] or math.huge) then depths[column + dx] = depth end
    end
  end
end

---@param grid sinball.Level
---@return sinball.Walls
function tiles.sort_walls(grid)
  local walls = {}
  for row = -#SHADES, grid.height + #SHADES do walls[row] = { depths = {}, near = {} } end
  for i, tile in ipairs(grid.tiles) do
    if tile ~= level.WALL then mark_air(walls, (i - 1) % grid.width, (i - 1) // grid.width) end
  end
  for _, row in pairs(walls) do
    local near = row.near
    for column in pairs(row.depths) do -- Ghost visits numbers in order.
      if near[#near] ~= column - 1 then table.move({ column, column }, 1, 2, #near + 1, near) end
      near[#near] = column
    end
  end
  return walls
end

local SOLID = { depths = {}, near = {} } ---@type sinball.WallRow

---@param near integer[]
---@param y number
---@param left number
---@param right number
local function draw_deep_rock(near, y, left, right)
  local from = left
  for i = 1, #near + 1, 2 do
    local to = near[i] and near[i] * TILE or right
    if to > from then render.rect(from - 8, y - 8, to - from + 16, TILE + 16) end
    from = near[i] and (near[i + 1] + 1) * TILE or right
  end
end

---Draws the walls that can be seen: bricks at the edges, fading into plain dark rock.
---@param walls sinball.Walls
---@param palette sinball.Palette
function tiles.draw_walls(walls, palette)
  local x, y, width, height = render.visible()
  local left, right = math.floor(x / TILE) - 1, math.floor((x + width) / TILE) + 1
  local top, bottom = math.floor(y / TILE) - 1, math.floor((y + height) / TILE) + 1
  local r, g, b = table.unpack(palette.stone)

  render.color(r * DEEP_SHADE, g * DEEP_SHADE * 0.75, b * DEEP_SHADE)
  render.depth(-10, true)
  for row = top, bottom do
    draw_deep_rock((walls[row] or SOLID).near, row * TILE, left * TILE, (right + 1) * TILE)
  end
  render.depth()

  render.light(0.35, 0.8, 0.45, 0.8, 0.68, 0.62, 0.26, 0.22, 0.3)
  for row = top, bottom do
    local depths = (walls[row] or SOLID).depths
    for column = left, right do
      local shade = SHADES[depths[column]]
      if shade then
        local mesh = meshes[WALLS[(column * column + row * 5) % 3 + 1]]
        render.color(r * shade, g * shade, b * shade)
        render.mesh(mesh, (column + 0.5) * TILE, (row + 0.5) * TILE, 0, TILE)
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
    render.mesh(meshes.spawn, x, y, 4, TILE * (1 + 0.4 * flash), 0, 0, time * 0.4)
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
