-- Hands the player's controls to a dive.
local Dive = require "dive"
local board = require "board"
local content = require "content"
local over = require "scenes.over"
local pause = require "scenes.pause"
local paint = require "paint"
local records = require "records"
local sea = require "sea"

local input, scene = ghost.input, ghost.scene

local REPEAT_DELAY, REPEAT_PERIOD = 0.16, 0.04 -- Seconds, while left or right is held.

---@class PlayScene
---@field dive Dive
local play = {}

local sliding = { direction = 0, wait = 0 }
local subscriptions = {} ---@type ghost.Subscription[]

local function interrupt()
  if scene.current == play and not scene.changing and not play.dive.over then scene.push(pause) end
end

---Puts out the lights row by row, and then shows the result.
local function drown()
  local place = records.add(play.dive.score, play.dive.level)
  ghost.tween.to(play.shown, 1.2, { drowned = #play.dive.well.rows }, {
    on_done = function() scene.push(over, { data = { dive = play.dive, place = place } }) end,
  })
end

---@param level integer
function play:enter(level)
  self.level, self.dive, self.shown = level, Dive(level), { score = 0, drowned = 0 }
  sea.go_to(level)
  ghost.audio.play_music(content.music.dive, { fade = 0.5 })
  subscriptions = {
    ghost.events.on("sunk", drown),
    ghost.events.on("pad_disconnected", interrupt),
    ghost.events.on("focus", function(focused) if not focused then interrupt() end end),
  }
end

function play:leave()
  -- A dive that is given up still counts.
  local dive = self.dive
  if not dive.over and dive.rows > 0 then records.add(dive.score, dive.level) end
  dive:stop()
  for _, subscription in ipairs(subscriptions) do ghost.events.off(subscription) end
end

---@param choice? "again"|"title" From the pause or game-over screen.
function play:resume(choice)
  if choice then self.dive:stop() end
  if choice == "again" then
    scene.switch(self, { data = self.level, transition = "blinds", color = paint.INK })
  elseif choice == "title" then
    scene.pop { transition = "fade", color = paint.INK }
  end
end

---A press moves the piece once; held, it repeats after a delay. The later of two presses wins.
---@param dive Dive
---@param dt number
local function slide(dive, dt)
  local left, right = input.down("left"), input.down("right")
  local direction = left and -1 or right and 1 or 0
  if left and right then
    direction = input.pressed("left") and -1 or input.pressed("right") and 1 or sliding.direction
  end
  sliding.wait = sliding.wait - dt
  if direction ~= 0 and (direction ~= sliding.direction or sliding.wait <= 0) then
    sliding.wait = direction == sliding.direction and sliding.wait + REPEAT_PERIOD or REPEAT_DELAY
    dive:move(direction)
  end
  sliding.direction = direction
end

---@param dt number
function play:update(dt)
  local dive, shown = self.dive, self.shown
  if input.pressed("pause") then return interrupt() end
  if input.pressed("hold") then dive:hold() end
  if input.pressed("sonar") then dive:ping() end
  if input.pressed("turn") then dive:turn(1) end
  if input.pressed("turn_back") then dive:turn(-1) end
  slide(dive, dt)
  if input.pressed("drop") then dive:drop() end
  dive:update(dt, input.down("down"))
  shown.score = math.min(dive.score, shown.score + 1 + (dive.score - shown.score) * 8 * dt)
  ghost.debug.watch(dive.score)
end

function play:draw() board.draw(self.dive, self.shown) end

return play
