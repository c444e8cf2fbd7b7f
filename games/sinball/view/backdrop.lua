-- Hell, behind the level: a burning sky, layers that scroll at their own speeds, and embers.
local content = require "content"
local ui = require "ui"

local camera, particles, render = ghost.camera, ghost.particles, ghost.render

local backdrop = {}

local EMBERS = 22 -- A second, in each of two layers.
-- How fast each layer scrolls, as a share of the camera's speed.
local HORIZON, RIDGE, CAVERN, FAR_EMBERS = 0.08, 0.2, 0.42, 0.5

local palette ---@type sinball.Palette
local horizon ---@type ghost.Texture
local middle = 0.0 -- The camera's y at which the layers are level.
local far, near ---@type ghost.Emitter, ghost.Emitter

---@param parallax number
---@param size number
---@return ghost.Emitter
local function embers(parallax, size)
  local r, g, b = table.unpack(palette.fire)
  return particles.emitter {
    x = camera.x * parallax, y = camera.y * parallax, area = { 1500, 1100 },
    image = content.textures.glow, blend = "add", rate = EMBERS, warm_up = 6,
    lifetime = { 3, 6 }, direction = -1.4, spread = 1, speed = { 15, 70 }, gravity = { 5, -10 },
    size = { size / 2, size },
    colors = { { 1, 1, 1, 0 }, { 1, 0.9, 0.6 }, { r, g, b }, { r, g, b, 0 } },
  }
end

---Call it once the camera is in place.
---@param new_palette sinball.Palette
---@param new_horizon ghost.Texture
---@param level_height number Pixels.
function backdrop.set(new_palette, new_horizon, level_height)
  palette, horizon, middle = new_palette, new_horizon, level_height / 2
  if far then
    particles.destroy(far)
    particles.destroy(near)
  end
  far, near = embers(FAR_EMBERS, 0.14), embers(1, 0.22)
end

function backdrop.update()
  particles.set_position(far, camera.x * FAR_EMBERS, camera.y * FAR_EMBERS)
  particles.set_position(near, camera.x, camera.y)
end

---Sets the pen between the sky's colour, at 0, and the fire's, at 1.
---@param heat number
local function tint(heat)
  local sky, fire = palette.sky, palette.fire
  render.color(sky[1] + (fire[1] - sky[1]) * heat, sky[2] + (fire[2] - sky[2]) * heat,
    sky[3] + (fire[3] - sky[3]) * heat)
end

---@param image ghost.Texture
---@param parallax number
---@param top number
---@param heat number
local function layer(image, parallax, top, heat)
  local x = -(camera.x * parallax % image.width)
  local y = top + 80 * math.sin(math.atan((middle - camera.y) * parallax / 80))
  tint(heat)
  render.sprite(image, x, y)
  render.sprite(image, x + image.width, y)
  render.rect(0, y + image.height - 2, ui.WIDTH, ui.HEIGHT)
end

function backdrop.draw()
  local glow = content.textures.glow
  render.clear(palette.sky[1], palette.sky[2], palette.sky[3])
  ui.color(palette.fire, 0.92 + 0.08 * math.sin(ui.clock() * 1.3))
  render.sprite(glow, ui.WIDTH / 2, 450, 0, 44, 21, 32, 32)
  layer(horizon, HORIZON, 150, 0.36)
  layer(content.textures.ridge, RIDGE, 300, 0.2)

  render.push()
  render.translate(ui.WIDTH / 2 - camera.x * FAR_EMBERS, ui.HEIGHT / 2 - camera.y * FAR_EMBERS)
  render.color(1, 1, 1)
  render.particles(far)
  render.pop()
  layer(content.textures.cavern, CAVERN, -84, 0.05)
end

---The embers in front of the level. Call it under the camera.
function backdrop.draw_front()
  render.color(1, 1, 1)
  render.particles(near)
end

return backdrop
