-- Seeded random play of every bundled game, each run replayed in a new process. The argument, if
-- any, picks games by name.
local e2e = require "e2e"

local RUNS = e2e.sanitized and 3 or 100
local TICKS = 240
local ACTIONS = { "left", "right", "up", "down", "primary", "secondary", "enter", "enter", "mouse:left" }

local function random_input(seed)
  math.randomseed(seed)
  local lines = {}
  for tick = 1, TICKS do
    if math.random(3) == 1 then
      local action = ACTIONS[math.random(#ACTIONS)]
      lines[#lines + 1] = ("%d %s 1\n%d %s 0\n%d mouse:x %d\n%d mouse:y %d"):format(tick, action,
        tick + math.random(20), action, tick, math.random(800), tick, math.random(600))
    end
  end
  return e2e.write(e2e.path("input.txt"), table.concat(lines, "\n"))
end

for main in e2e.shell("ls games/*/main.lua"):gmatch("[^\n]+") do
  local game = main:match("(.*)/")
  e2e.case(("%d random runs of %s replay exactly"):format(RUNS, game), function()
    local saves = e2e.path("saves") -- Shared, so that later runs start from what earlier ones stored.
    for seed = 1, RUNS do
      local recording = e2e.path("seed-" .. seed .. ".rec")
      local live = e2e.ok { "run", game, "--headless", "--ticks", TICKS, "--seed", seed,
        "--input", random_input(seed), "--record", recording, "--save-dir", saves }
      local again = e2e.ok { "replay", recording, game, "--headless", "--no-draw" }
      e2e.equal(again.out .. again.err, live.out)
    end
  end)
end

e2e.finish()
