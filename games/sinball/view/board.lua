-- Draws a board in perspective, from the backdrop forwards.
local backdrop = require "view.backdrop"
local ball_view = require "view.ball"
local content = require "content"
local effects = require "effects"
local tiles = require "view.tiles"

local render = ghost.render

local view = {}

local FIELD_OF_VIEW = 0.75 -- Radians. Wider shows more of the walls' sides.
local FLASH_SECONDS = 0.25

---@param board sinball.Board
---@param draw fun(tile: integer, x: number, y: number, flash: number)
local function each_visible(board, draw)
  local x, y, width, height = render.visible()
  local now = ghost.app.time
  for _, piece in ipairs(board.pieces) do
    if piece.x > x - 80 and piece.x < x + width + 80
      and piece.y > y - 80 and piece.y < y + height + 80 then
      draw(piece.tile, piece.x, piece.y, math.max(0, 1 - (now - piece.struck) / FLASH_SECONDS))
    end
  end
end

---@param board sinball.Board
---@param walls sinball.Walls
---@param palette sinball.Palette
function view.draw(board, walls, palette)
  local stone, ball = content.shaders.stone, board.ball
  local lamp = ball.size * (ball.charge < 1 and 0.25 + 0.4 * ball.charge or 1)
  backdrop.draw()

  render.push()
  render.camera()
  render.push()
  render.perspective(FIELD_OF_VIEW)
  render.send(stone, "lamp", render.to_target(ball.body.x, ball.body.y))
  render.send(stone, "lamp_color", lamp, lamp * 0.6, lamp * 0.22)
  render.send(stone, "fire_color", palette.fire)
  render.shader(stone)
  tiles.draw_walls(walls, palette)
  render.shader()
  each_visible(board, tiles.draw)
  render.pop()

  render.blend("add")
  each_visible(board, tiles.draw_glow)
  render.blend()
  render.color(1, 1, 1)
  effects.draw()
  ball_view.draw(ball)
  backdrop.draw_front()
  render.pop()
end

return view
