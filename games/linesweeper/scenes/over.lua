-- The end of a dive. One of the best is signed with three letters.
local Menu = require "menu"
local content = require "content"
local paint = require "paint"
local records = require "records"
local sea = require "sea"

local input, render, scene, fonts = ghost.input, ghost.render, ghost.scene, content.fonts

local over = { overlay = true }

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
local ITEMS = {
  { label = "Dive again", choose = function() scene.pop { data = "again" } end },
  { label = "Back to the title", choose = function() scene.pop { data = "title" } end },
}

---@param result { dive: Dive, place: integer? }
function over:enter(result)
  self.dive, self.place, self.menu = result.dive, result.place, Menu(ITEMS)
  self.cursor = result.place and 1 -- Which letter is being chosen; nil once all are.
  self.risen = 0
  self.rising = ghost.tween.to(self, 0.5, { risen = 1 }, { ease = "back_out" })
  ghost.audio.play_music(content.music.title, { fade = 3 })
end

function over:sign()
  local step, name, at = Menu.step("down", "up"), records.kept.name, self.cursor
  if step ~= 0 then
    local index = (ALPHABET:find(name:sub(at, at)) - 1 + step) % #ALPHABET + 1
    records.sign(self.place, name:sub(1, at - 1) .. ALPHABET:sub(index, index) .. name:sub(at + 1))
  end
  self.cursor = math.max(1, math.min(at + Menu.step("left", "right"), #name))
  if input.pressed("enter") then
    ghost.audio.play(content.sounds.chime)
    self.cursor = nil
  end
end

function over:update()
  if self.rising.alive then return end -- The player may still be hammering at the controls.
  if self.cursor then return self:sign() end
  if input.pressed("back") then return scene.pop { data = "title" } end
  self.menu:update()
end

function over:draw_letters()
  for i = 1, 3 do
    local x, chosen = 300 + i * 50, i == self.cursor
    local color = chosen and paint.GOLD or paint.WHITE
    paint.text(records.kept.name:sub(i, i), x, 424, fonts.large, color)
    if chosen then
      render.polygon { x - 7, 420, x + 7, 420, x, 412 }
      render.polygon { x - 7, 461, x + 7, 461, x, 469 }
    end
  end
  paint.text("Set your initials, then " .. input.label("enter"), 400, 480, fonts.small, paint.DIM)
end

function over:draw()
  local dive = self.dive
  paint.dim(math.min(self.risen, 1))
  render.translate(0, (1 - self.risen) * 520)
  paint.panel("", 245, 80, 310, 440, 0.97)
  paint.text("DIVE OVER", 400, 102, fonts.caption, paint.DIM)
  paint.text(dive.score, 400, 124, fonts.large, paint.WHITE)
  local lines = dive.rows == 1 and "1 line" or dive.rows .. " lines"
  paint.text(lines .. ", down to " .. sea.depth(dive.level), 400, 166, fonts.small, paint.DIM)
  local heading = self.place == 1 and "A NEW RECORD" or "BEST DIVES"
  paint.text(heading, 400, 220, fonts.caption, self.place == 1 and paint.GOLD or paint.MINT)
  paint.best(275, 252, self.place)
  if self.cursor then self:draw_letters() else self.menu:draw(428) end
end

return over
