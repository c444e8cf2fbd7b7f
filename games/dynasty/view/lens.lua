-- Where the hexes lie in the world, and which of them the camera shows.
local map = require "rules.map"
local camera, window = ghost.camera, ghost.window

local lens = {}
local SIZE = 32 -- From a hex's centre to its top.
local STRETCH = 2 / math.sqrt(3) -- The art is as wide as it is high.
local MARGIN = 170 -- The camera keeps what matters this far from the screen's edge.
local aim_x, aim_y = 0, 0

---@return number x, number y The centre of a tile.
function lens.centre(tile) return (tile.x * 2 + tile.y % 2) * SIZE, tile.y * SIZE * 1.5 end

lens.CORNERS = {} -- x and y of each, from the centre. The first comes again at the end.
for corner = 1, 7 do
  local x, y = ghost.hex.corner(corner, SIZE)
  lens.CORNERS[corner * 2 - 1], lens.CORNERS[corner * 2] = x * STRETCH, y
end

---@return integer column, integer row The cell at a point of the screen.
function lens.cell_at(screen_x, screen_y)
  local x, y = camera.to_world(screen_x, screen_y)
  return ghost.hex.from_pixel(x / STRETCH, y, SIZE)
end

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

local function aim(x, y, smoothing)
  aim_x, aim_y = clamp(x, 60, map.WIDTH * SIZE * 2 - 230), clamp(y, 90, map.HEIGHT * 48 - 110)
  camera.set_smoothing(smoothing)
  camera.move_to(aim_x, aim_y)
end

function lens.jump(x, y, zoom)
  camera.set_zoom(zoom)
  aim(x, y, 0)
  camera.set_position(aim_x, aim_y)
end

function lens.drag(dx, dy) aim(aim_x - dx / camera.zoom, aim_y - dy / camera.zoom, 0) end

---@param steps number
function lens.zoom(steps)
  if steps ~= 0 then camera.set_zoom(clamp(camera.zoom + steps * 0.15, 0.8, 1.7)) end
end

---Scrolls no further than it must to show a tile.
---@param covered? number Pixels at the left of the screen that a window hides.
function lens.reveal(tile, covered)
  local x, y = lens.centre(tile)
  local across = (window.width / 2 - MARGIN * 1.8) / camera.zoom
  local down = (window.height / 2 - MARGIN) / camera.zoom
  local left = covered and (window.width / 2 - covered) / camera.zoom - SIZE * 2 or across
  aim(clamp(aim_x, x - across, x + left), clamp(aim_y, y - down, y + down), 0.15)
end

return lens
