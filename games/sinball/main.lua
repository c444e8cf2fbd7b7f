-- Sinball: roll a damned soul down through hell to the water. Edit any file while it runs.
local content = require "content"
local profile = require "profile"
local scene = require "scene"
local stages = require "stages"

local game = {} ---@type ghost.Game

local USAGE = "usage: ghost run sinball -- [--level 1 to %d | --editor [FILE]]"

---Opens the splash screen, or what the command line asks for.
---@param args string[]
local function open(args)
  local number = math.tointeger(tonumber(args[2] or ""))
  if #args == 0 then
    scene.set("splash")
  elseif args[1] == "--editor" then
    scene.set("editor", args[2] and content.level(args[2]).value)
  elseif args[1] == "--level" and stages[number] then
    scene.set("play", number)
  else
    error(USAGE:format(#stages), 0)
  end
end

function game.init()
  content.load()
  profile.load()
  ghost.events.on("focus", scene.focus)
  open(ghost.app.args)
end

---@param dt number Seconds in this tick; 0 while paused.
function game.update(dt) scene.update(dt) end

function game.draw() scene.draw() end

return game
