local e2e = require "e2e"

local SINBALL = e2e.root .. "/games/sinball"

-- Starts from the splash screen, rolls right and boosts.
local SCRIPT = e2e.write(e2e.path("input.txt"), [[
5 key:return 1
6 key:return 0
40 key:right 1
90 key:space 1
]])

local function play(game, ...)
  return e2e.ok { "run", game, "--headless", "--save-dir", e2e.folder(), ... }
end

local function screenshot(game)
  local path = e2e.path("shot.png")
  e2e.equal(play(game, "--ticks", 100, "--input", SCRIPT, "--screenshot", path).err, "")
  return e2e.read(path)
end

local function copy()
  local folder = e2e.path("sinball")
  e2e.shell("cp -r . " .. e2e.quote(folder), SINBALL)
  return folder
end

local from_folder = screenshot(SINBALL)

e2e.case("looks the same from its folder and from a zip", function()
  local zip = e2e.path("sinball.zip")
  e2e.shell("zip -qr " .. e2e.quote(zip) .. " .", SINBALL)
  assert(screenshot(zip) == from_folder, "the screenshots differ")
end)

e2e.case("plays the same from the paks that it ships in", function()
  local game = copy()
  e2e.ok { "pak", "build", game .. "/paks.json" }
  e2e.equal(e2e.shell("rm -r data/*/ && ls data | wc -l", game):match("%d+"), "12")
  assert(screenshot(game) == from_folder, "the screenshots differ")
  e2e.contains(e2e.ok { "test", game, "--filter", "the next stage" }.out, "1 passed")
end)

e2e.case("a broken level and a wrong argument are named", function()
  local game = copy()
  e2e.write(game .. "/data/stage03/level.txt", "3 2\r\n\r\n2 0 3\r\n1 77 1\r\n")
  for number, message in pairs { [3] = "stage03/level.txt:4: unknown tile 77", [11] = "1 to 10" } do
    local result = e2e.run { "run", game, "--headless", "--ticks", 1, "--", "--level", number }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, message)
  end
end)

e2e.finish()
