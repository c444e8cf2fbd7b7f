-- Records an hour of Sinball under busy random input, and times its replay without drawing.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local SECONDS, RATE = 3600, 60
local KEYS = { "left", "right", "right", "up", "down", "space" }

-- About four key presses a second. Enter leaves whatever screen follows a finished level.
local function keys(add)
  for tick = 1, SECONDS * RATE do
    if math.random(15) == 1 or tick % 300 == 0 then
      local key = "key:" .. (tick % 300 == 0 and "return" or KEYS[math.random(#KEYS)])
      add(tick, key, 1)
      add(tick + math.random(3, 30), key, 0)
    end
  end
end

-- A stick that swings to a new side twice a second, in six ticks.
local function stick(add)
  local x, y = 0, 0
  for tick = 1, SECONDS * RATE, 30 do
    local angle = math.random() * 2 * math.pi
    for step = 1, 6 do
      x, y = (x + math.cos(angle)) / 2, (y + math.sin(angle)) / 2
      add(tick + step, "pad:leftx", x)
      add(tick + step, "pad:lefty", y)
    end
    add(tick, "pad:a", math.random(0, 1))
  end
end

local function measure(name, player)
  local lines = {}
  math.randomseed(1)
  player(function(...) lines[#lines + 1] = ("%d %s %.4f"):format(...) end)
  local recording, input = e2e.path("hour.rec"), e2e.write(e2e.path(), table.concat(lines, "\n"))
  e2e.ok { "run", "games/sinball", "--headless", "--no-draw", "--ticks", SECONDS * RATE,
    "--input", input, "--record", recording, "--save-dir", e2e.path(), "--", "--level", 3 }
  local timed = e2e.ok { program = "/usr/bin/time", "-f", "%e", e2e.ghost, "replay", recording,
    "games/sinball", "--headless", "--no-draw" }
  local seconds = tonumber(timed.err)
  print(("replay input=%s played_s=%d recording_kb=%d replay_s=%.2f times_real_time=%.0f"):format(
    name, SECONDS, #e2e.read(recording) // 1000, seconds, SECONDS / seconds))
end

e2e.case("replay", function()
  measure("keys", keys)
  measure("stick", stick)
end)
e2e.finish()
