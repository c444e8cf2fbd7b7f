-- Dialogue, typed out a letter at a time.
local content, effects, hud, story = require "content", require "effects", require "hud",
  require "story"
local input, render = ghost.input, ghost.render

local talk = { overlay = true }

local function turn_to(self, page)
  self.page, self.typed = page, 0
  self.text = self.speech[page]:gsub("{(%a+)}", function(action) return input.label(action) end)
end

function talk:enter(name)
  self.speech = story[name]
  turn_to(self, 1)
end

function talk:update()
  local onward = input.pressed("jump") or input.pressed("strike") or input.pressed("enter")
  if self.typed < utf8.len(self.text) then
    self.typed = onward and utf8.len(self.text) or self.typed + 1
    if self.typed % 5 == 1 then effects.sound("voice", "speech") end
  elseif onward and self.page < #self.speech then
    turn_to(self, self.page + 1)
  elseif onward then
    ghost.scene.pop()
  end
end

local GOLD, PALE, UNSEEN = { 1, 0.82, 0.34 }, { 1, 0.95, 0.85 }, { 1, 1, 1, 0 }

function talk:draw()
  local cut = utf8.offset(self.text, self.typed + 1)
  local typing = cut <= #self.text
  hud.panel(16, 170, 352, 44)
  hud.icon(self.speech.who ~= "Wick" and "gift" or typing and "wick_talks" or "wick", 42, 198)
  render.text({ GOLD, self.speech.who }, 68, 174, content.font)
  -- What is still to come is there unseen, so that no word jumps to the next line.
  render.text({ PALE, self.text:sub(1, cut - 1), UNSEEN, self.text:sub(cut) }, 68, 186,
    content.font, 282)
  if not typing then hud.icon("flame", 357, 204) end
end

return talk
