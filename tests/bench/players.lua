-- An hour of busy random input for Sinball.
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

-- The text of an input script.
local function script(player)
  local lines = {}
  math.randomseed(1)
  player(function(...) lines[#lines + 1] = ("%d %s %.4f"):format(...) end)
  return table.concat(lines, "\n")
end

return { SECONDS = SECONDS, RATE = RATE, keys = keys, stick = stick, script = script }
