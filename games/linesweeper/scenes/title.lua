local Menu = require "menu"
local content = require "content"
local paint = require "paint"
local pieces = require "pieces"
local play = require "scenes.play"
local records = require "records"
local sea = require "sea"
local settings = require "scenes.settings"

local noise, render, fonts = ghost.noise, ghost.render, content.fonts

local title = { level = 1 }

local NAME = "LINESWEEPER"
local DRIFTERS = {
  { shape = pieces.shapes.ray, x = 110, y = 245, pearl = 1 },
  { shape = pieces.shapes.shrimp, x = 205, y = 305 },
  { shape = pieces.shapes.wave, x = 610, y = 235 },
  { shape = pieces.shapes.hook, x = 705, y = 300, pearl = 3 },
}
local beam = { x = -100 }

local function dive()
  ghost.scene.push(play, { data = title.level, transition = "blinds", color = paint.INK })
end

local menu = Menu {
  {
    label = function()
      if records.kept.deepest == 1 then return "Dive" end
      return "‹ Dive from " .. sea.depth(title.level) .. " ›"
    end,
    choose = dive,
    adjust = function(direction)
      title.level = (title.level - 1 + direction) % records.kept.deepest + 1
      sea.go_to(title.level)
    end,
  },
  settings.ITEM,
  { label = "Quit", choose = ghost.app.quit },
}

function title:enter()
  ghost.tween.to(beam, 4, { x = 1000 }, { ease = "sine_in_out", loops = math.huge })
  self:resume()
end

function title:resume()
  sea.go_to(self.level)
  local playing = ghost.audio.music
  if not playing or playing.asset ~= content.music.title then
    ghost.audio.play_music(content.music.title, { fade = 1 })
  end
end

function title.update() menu:update() end

---The name, lit up where the beam passes.
local function draw_logo()
  paint.glow(paint.MINT, 0.18, 400, 100, 620)
  paint.text(NAME, 404, 60, fonts.logo, paint.WHITE)
  render.push()
  render.scissor(beam.x - 110, 0, 110, 150)
  paint.text(NAME, 404, 60, fonts.logo, paint.MINT)
  render.pop()
  paint.color(paint.MINT, 0.3)
  render.rect(140, 139, 520, 2)
  if beam.x > 140 and beam.x < 660 then paint.glow(paint.MINT, 1, beam.x, 140, 46) end
  paint.text("FILL THE LINES · GATHER THE PEARLS · GO DEEPER", 400, 154, fonts.caption, paint.WHITE)
end

function title.draw()
  for i, piece in ipairs(DRIFTERS) do
    local time = ghost.app.time / 9
    render.push()
    render.translate(piece.x, piece.y + 30 * noise.at(i * 7, time) - 15)
    render.rotate(1.6 * noise.at(i * 7, time, 9) - 0.8)
    paint.glow(piece.shape.color, 0.4, 0, 0, 170)
    paint.piece(piece, 0, 0, 24)
    render.pop()
  end
  draw_logo()
  menu:draw(222)
  paint.panel("BEST DIVES", 95, 365, 295, 184)
  paint.best(117, 405)
  paint.panel("CONTROLS", 410, 365, 295, 184)
  paint.controls(432, 403)
  paint.text("Five pearls charge the sonar, which sweeps away the lowest three lines.", 400, 564,
    fonts.small, paint.DIM)
end

return title
