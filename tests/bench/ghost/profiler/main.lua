-- What the profiler costs: the same frames, in turns, with it off and on. Each frame marks 100
-- zones around small pieces of work, and draws.
local profiler, render, clock = ghost.profiler, ghost.render, ghost.debug.clock

local GROUPS, GROUP_SIZE = 50, 100
local TURN, TURNS = 10, 400 -- Frames in a turn.

local game = {}
local groups = {}
local turns = { off = {}, on = {} } -- Milliseconds a frame.
local started

function game.init()
  for g = 1, GROUPS do
    groups[g] = { name = "group " .. g }
    for i = 1, GROUP_SIZE do
      groups[g][i] = { x = math.random(800), y = math.random(600), angle = math.random() * 6 }
    end
  end
end

local function median(list)
  table.sort(list)
  return list[#list // 2 + 1]
end

-- Each turn is compared with its neighbour, so that a drift in the machine's speed cancels.
local function finish()
  local ratios = {}
  for i, on in ipairs(turns.on) do ratios[i] = on / turns.off[i] end
  print(("profiler zones=%d off_ms=%.3f on_ms=%.3f overhead_percent=%.2f"):format(
    GROUPS * 2, median(turns.off), median(turns.on), (median(ratios) - 1) * 100))
  ghost.app.quit(0)
end

---@param turn integer The one that starts, from 0. The profiler is on in the odd ones.
local function change_turn(turn)
  local now = clock("thread")
  local ended = turn % 2 == 0 and turns.on or turns.off
  if started then ended[#ended + 1] = (now - started) * 1e3 / TURN end
  started = now
  profiler.set_enabled(turn % 2 == 1)
  if turn == TURNS then finish() end
end

---@param dt number
function game.update(dt)
  local frame = ghost.app.tick - 1
  if frame % TURN == 0 then change_turn(frame // TURN) end
  for _, group in ipairs(groups) do
    profiler.begin_zone(group.name)
    for _, thing in ipairs(group) do
      thing.angle = thing.angle + dt
      thing.x = (thing.x + math.cos(thing.angle)) % 800
      thing.y = (thing.y + math.sin(thing.angle)) % 600
    end
    profiler.end_zone()
  end
end

function game.draw()
  for _, group in ipairs(groups) do
    profiler.begin_zone("draw a group")
    for _, thing in ipairs(group) do render.rect(thing.x, thing.y, 2, 2) end
    profiler.end_zone()
  end
end

return game
