-- A recording made on one system replays on another. A replay compares the checksum of every tick.
local e2e = require "e2e"
local wine = require "wine"

local ACTIONS = { "left", "right", "up", "down", "primary", "secondary", "enter", "enter" }
local lines = {}
math.randomseed(1)
for tick = 1, 600, 4 do
  local action = ACTIONS[math.random(#ACTIONS)]
  lines[#lines + 1] = ("%d %s 1\n%d %s 0"):format(tick, action, tick + math.random(20), action)
end
local input = e2e.write(e2e.path("input.txt"), table.concat(lines, "\n"))

for main in e2e.shell("ls games/*/main.lua"):gmatch("[^\n]+") do
  local game = main:match("(.*)/")
  for _, way in ipairs { { "Linux to Windows", e2e, wine }, { "Windows to Linux", wine, e2e } } do
    e2e.case(game .. " goes from " .. way[1], function()
      local recording = e2e.path("run.rec")
      local live = way[2].ok { "run", game, "--headless", "--no-draw", "--ticks", 600, "--input", input,
        "--record", recording, "--save-dir", e2e.path("saves") }
      local again = way[3].ok { "replay", recording, game, "--headless", "--no-draw" }
      e2e.equal(again.out .. again.err, live.out)
    end)
  end

  e2e.case(game .. " goes from a browser to Windows", function()
    local recording = e2e.path("run.rec")
    e2e.ok { program = "node", "tests/windows/record_in_browser.js", game, input, 600, recording }
    wine.ok { "replay", recording, game, "--headless", "--no-draw" }
  end)
end

e2e.finish()
