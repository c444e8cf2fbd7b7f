-- Records an hour of Sinball under busy random input, and times its replay without drawing.
package.path = "tests/e2e/support/?.lua;tests/bench/?.lua;" .. package.path
local e2e, players = require "e2e", require "players"

local SECONDS, RATE = players.SECONDS, players.RATE

local function measure(name, player)
  local recording, input = e2e.path("hour.rec"), e2e.write(e2e.path(), players.script(player))
  e2e.ok { "run", "games/sinball", "--headless", "--no-draw", "--ticks", SECONDS * RATE,
    "--input", input, "--record", recording, "--save-dir", e2e.path(), "--", "--level", 3 }
  local timed = e2e.ok { program = "/usr/bin/time", "-f", "%e", e2e.ghost, "replay", recording,
    "games/sinball", "--headless", "--no-draw" }
  local seconds = tonumber(timed.err)
  print(("replay input=%s played_s=%d recording_kb=%d replay_s=%.2f times_real_time=%.0f"):format(
    name, SECONDS, #e2e.read(recording) // 1000, seconds, SECONDS / seconds))
end

e2e.case("replay", function()
  measure("keys", players.keys)
  measure("stick", players.stick)
end)
e2e.finish()
