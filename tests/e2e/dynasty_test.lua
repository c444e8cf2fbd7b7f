-- Dynasty, exported as one file and played from an empty folder by scripted input.
local e2e = require "e2e"

local folder = e2e.folder({}, "install")
local program = folder .. "/dynasty"
e2e.ok { "export", "games/dynasty", "-o", program }

---Taps keys in turn. A number in the list is a pause of that many ticks. The pointer rests where
---the first heir's button appears.
local function play(saves, keys)
  local lines, tick = { "1 mouse:x 315", "1 mouse:y 470" }, 5
  for _, key in ipairs(keys) do
    if type(key) == "string" then
      local source = key == "click" and "mouse:left" or "key:" .. key
      lines[#lines + 1] = ("%d %s 1\n%d %s 0"):format(tick, source, tick + 2, source)
    end
    tick = tick + (type(key) == "string" and 5 or key)
  end
  local picture = e2e.path("last.png")
  local result = e2e.ok { program = program, cwd = folder, "--headless", "--seed", 3,
    "--ticks", tick, "--input", e2e.write(e2e.path("input.txt"), table.concat(lines, "\n")),
    "--save-dir", saves, "--screenshot", picture }
  e2e.equal(result.err, "")
  return picture
end

local READER = e2e.folder { ["main.lua"] = [[
  local saved = ghost.save.read("game")
  if not saved then return print("none") or {} end
  local house = saved.realm.houses[1]
  local built = next(house.cities[1].has)
  print(("turn %d, %d heirs, %s"):format(saved.realm.turn, #house.rulers, built))
  return {}
]] }

local function saved(saves)
  return e2e.ok { "run", READER, "--headless", "--ticks", 0, "--save-dir", saves }.out
end

local function turns(count, pause)
  local keys = { "return", 40 } -- Continue.
  for _ = 1, count do table.move({ "click", "e", pause }, 1, 3, #keys + 1, keys) end
  return keys
end

e2e.case("the exported game builds, saves, continues, and is played to its end", function()
  local saves = e2e.path("saves")
  local picture = play(saves, { "down", "right", "right", "return", "up", "return", 40, -- Ruthless.
    "c", "right", "return", "down", "return", "e", 60 })
  e2e.equal(saved(saves), "turn 2, 0 heirs, granary\n")
  local red, green, blue = e2e.image(picture):pixel(530, 23)
  e2e.equal(("%d %d %d"):format(red, green, blue), "64 128 224") -- The player's share of the glory.

  play(saves, turns(7, 100))
  e2e.equal(saved(saves), "turn 9, 1 heirs, granary\n")
  play(saves, turns(50, 30)) -- Presses during the rival's turn do nothing.
  e2e.equal(saved(saves), "none\n")
end)

e2e.finish()
