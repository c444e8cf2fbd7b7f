-- The share of one processor that Sinball uses while it plays, is paused, and is minimised, in a
-- window with the software rasteriser on.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local SECONDS = 4
local CLOCK_RATE = tonumber(e2e.shell("getconf CLK_TCK"))

local function seconds_used(process)
  local fields = e2e.read(("/proc/%d/stat"):format(process.pid)):match("%) (.*)")
  local user, system = fields:match(("%S+ "):rep(11) .. "(%d+) (%d+)")
  return (user + system) / CLOCK_RATE
end

local function percent(process)
  e2e.shell("sleep 1.5")
  local before = seconds_used(process)
  e2e.shell("sleep " .. SECONDS)
  return (seconds_used(process) - before) / SECONDS * 100
end

e2e.case("idle", function()
  local display = e2e.display()
  local game = display:start { "run", "games/sinball", "--save-dir", e2e.path(), "--", "--level", 1 }
  local window = display:focus("Sinball")
  local playing = percent(game)
  display:xdotool("key", "Escape")
  local paused = percent(game)
  display:xdotool("key", "Escape", "windowunmap", window)
  print(("idle playing_percent=%.1f paused_percent=%.1f minimised_percent=%.1f"):format(
    playing, paused, percent(game)))
end)
e2e.finish()
