-- Makes and times a game that does one job at a given size. A job is a table of:
--   files(n)      the game's files, by name
--   setup         Lua that runs first, and is not timed. All the Lua sees the size as N
--   code          Lua that is timed with two more ticks, so that what it leaves for a step counts
--   update, draw  in place of `code`, Lua for each frame, which sees its number as `tick`
local e2e = require "e2e"

local sized = {}

local WARM_UP, FRAMES = 10, 30

local MAIN = [[
local N, first, last, frames = %d, %d, %d, %d
local function set_up()
  %s
  return function() %s end, function(tick) %s end, function(tick) %s end
end
local code, update, draw, started
return {
  update = function()
    local tick = ghost.app.tick
    if tick == 1 then code, update, draw = set_up() end
    if tick == first then
      print("mark")
      started = ghost.debug.clock("cpu")
      code()
    elseif tick == last then
      print("ms", (ghost.debug.clock("cpu") - started) * 1000 / frames)
      print("mark")
      print("done")
      ghost.app.quit()
    end
    update(tick)
  end,
  draw = function() if draw then draw(ghost.app.tick) end end,
}
]]

-- The game prints its processor time in milliseconds, for `code` or for one frame, and quits. A page's
-- processor time comes from a trace, between the two marks. The second result is the count of frames.
function sized.game(job, size)
  local files = job.files and job.files(size) or {}
  local first, last, frames = 1, 3, 1
  if not job.code then first, last, frames = WARM_UP, WARM_UP + FRAMES, FRAMES end
  files["game.json"] = '{"id": "bench", "mods": true, "limits": {"tick_seconds": 600}}'
  files["main.lua"] = files["main.lua"]
    or MAIN:format(size, first, last, frames, job.setup or "", job.code or "", job.update or "", job.draw or "")
  return e2e.folder(files), frames
end

function sized.time(printed) return tonumber(printed:match("ms\t(%S+)")) end

-- Each round is a list, of which `figure` makes a number.
function sized.median(rounds, figure)
  local values = {}
  for i, round in ipairs(rounds) do values[i] = figure(table.unpack(round)) end
  table.sort(values)
  return values[(#values + 1) // 2]
end

return sized
