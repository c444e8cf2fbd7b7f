-- Turns the events of a dive into sound, particles and floating words.
local Well = require "well"
local content = require "content"
local paint = require "paint"
local sea = require "sea"

local audio, particles, render = ghost.audio, ghost.particles, ghost.render
local timer, tween = ghost.timer, ghost.tween
local fonts, sounds = content.fonts, content.sounds

local effects = {
  jolt = { y = 0 }, -- How far the well is knocked down.
}

local sparks ---@type ghost.Emitter
local silt ---@type ghost.Emitter
local ring = { radius = 0, alpha = 0 }
local notes = {} ---@type { text: string, color: number[], y: number, alpha: number }[]

---Shows words that rise and fade.
---@param text string
---@param color number[]
---@param y number
local function note(text, color, y)
  local new = { text = text, color = color, y = y, alpha = 1 }
  table.insert(notes, new)
  tween.to(new, 1.4, { y = y - 40 })
  tween.to(new, 0.4, { alpha = 0 }, { delay = 1, on_done = function() table.remove(notes, 1) end })
end

local on = {}

function on.moved() audio.play(sounds.tick) end
function on.turned() audio.play(sounds.turn, { pitch = 0.9 + math.random() * 0.2 }) end
function on.held() audio.play(sounds.swap) end

---@param piece Falling
---@param rows_dropped integer
function on.landed(piece, rows_dropped)
  local slammed = rows_dropped > 0
  audio.play(slammed and sounds.slam or sounds.land)
  for _, cell in ipairs(piece.cells) do
    particles.burst(silt, slammed and 5 or 1, paint.center(piece.x + cell.x, piece.y + cell.y))
  end
  if not slammed then return end
  effects.jolt.y = 2 + rows_dropped / 4
  tween.to(effects.jolt, 0.5, { y = 0 }, { ease = "elastic_out" })
  ghost.input.rumble(0.3, 0, 0.06)
end

---@param rows integer[]
---@param words string
---@param points integer
function on.sweeping(rows, words, points)
  audio.play(sounds.sweep, { pitch = 2 ^ (({ 0, 3, 5, 7 })[#rows] / 12) })
  ghost.input.rumble(0.15 * #rows, 0.4, 0.25)
  local y = math.max(select(2, paint.center(1, rows[1])) - 50, 110)
  if words ~= "" then note(words, paint.MINT, y - 28) end
  if points > 0 then note("+" .. points, paint.WHITE, y) end
  sea.stir(6 * #rows)
  timer.run(function()
    for column = 1, Well.WIDTH do
      timer.wait(1 / 30)
      for _, row in ipairs(rows) do particles.burst(sparks, 6, paint.center(column, row)) end
    end
  end)
end

---@param is_full boolean
function on.pearls(is_full) audio.play(sounds.chime, { pitch = is_full and 1.335 or 1 }) end

function on.pinged()
  audio.play(sounds.ping)
  ring.radius, ring.alpha = 0, 0.8
  tween.to(ring, 1.2, { radius = 800, alpha = 0 })
end

---@param level integer
function on.deeper(level)
  audio.play(sounds.deeper)
  sea.go_to(level)
  sea.stir(70)
  note("DOWN TO " .. sea.depth(level), paint.GOLD, 160)
end

function on.sunk()
  audio.stop_music(0.6)
  audio.play(sounds.sunk)
  ghost.input.rumble(0.8, 0.3, 0.5)
end

function effects.start()
  sparks = particles.emitter { effect = content.effects.sparks }
  silt = particles.emitter { effect = content.effects.silt }
  for name, handler in pairs(on) do ghost.events.on(name, handler) end
end

function effects.draw()
  render.color(1, 1, 1)
  render.particles(sparks)
  render.particles(silt)
  if ring.alpha > 0 then
    paint.color(paint.MINT, ring.alpha)
    for i = 1, 3 do render.circle_outline(400, 570, ring.radius * i / 3, i * 2) end
  end
  for _, each in ipairs(notes) do
    local width = render.measure_text(each.text, fonts.body) + 22
    paint.color(paint.INK, each.alpha * 0.75)
    render.rect(400 - width / 2, each.y - 2, width, 26, 13)
    paint.color(each.color, each.alpha)
    render.text(each.text, 400, each.y, fonts.body, nil, "center")
  end
end

return effects
