-- Each bundled game replays its committed recording, so a change in what the engine computes or in a
-- game's rules shows here. With GHOST_RECORD set, it first records each again from its input script.
local e2e = require "e2e"

local FOLDER = "tests/e2e/recordings/"
local SOLVER = e2e.ok { "--version" }.out:match("Box2D (%d)")
local LAST_TICKS = 120 -- Played after the script's last line.

-- `bodies`: each solver has its own recording. `goal`: true of the saves if the script still plays
-- the game as it is meant to. `change`: a file, and an edit of a rule that the replay must notice.
local GAMES = {
  duel = { bodies = true, change = { "fight.lua", "820, 560", "820, 561" } },
  dynasty = { goal = "read('game').realm.turn == 17",
    change = { "rules/data.lua", "data.REIGN = 7", "data.REIGN = 8" } },
  ember = { bodies = true, goal = "read(1).has['glade.tmx']",
    change = { "hero.lua", "RUN, GRIP, AIR_GRIP = 120", "RUN, GRIP, AIR_GRIP = 121" } },
  linesweeper = { goal = "read('records').deepest == 2",
    change = { "dive.lua", "SONAR_ROWS = 3", "SONAR_ROWS = 2" } },
  minimal = { bodies = true, change = { "main.lua", "JUMP = 600", "JUMP = 601" } },
  sinball = { bodies = true, goal = "read('profile').best[1]",
    change = { "ball.lua", "BOOST_SPEED = 580", "BOOST_SPEED = 581" } },
}

local function record(name, recording)
  local script, saves, last = FOLDER .. name .. ".txt", e2e.folder(), 0
  for line in io.lines(script) do last = math.max(last, tonumber(line:match("^%d+") or 0)) end
  local made = e2e.path("new.rec")
  e2e.ok { "run", "games/" .. name, "--headless", "--no-draw", "--no-reload", "--input", script,
    "--ticks", last + LAST_TICKS, "--save-dir", saves, "--record", made }
  if GAMES[name].goal then
    local check = ("local read = ghost.save.read assert(%s, '%s misses its goal') return {}")
      :format(GAMES[name].goal, script)
    e2e.ok { "run", e2e.folder { ["main.lua"] = check }, "--headless", "--ticks", 0, "--save-dir", saves }
  end
  e2e.write(recording, e2e.read(made))
end

local function changed_copy(name, file, old, new)
  local copy = e2e.path(name)
  e2e.ok { program = "cp", "-r", "games/" .. name, copy }
  local source = e2e.read(copy .. "/" .. file)
  e2e.contains(source, old)
  local first, last = source:find(old, 1, true)
  e2e.write(copy .. "/" .. file, source:sub(1, first - 1) .. new .. source:sub(last + 1))
  return copy
end

for name in e2e.shell("ls games/*/main.lua"):gmatch("games/([^/]+)") do
  local game = assert(GAMES[name], name .. " has no recording")
  local recording = FOLDER .. name .. (game.bodies and "-box2d" .. SOLVER or "") .. ".rec"

  e2e.case(name .. " replays its recording", function()
    if os.getenv("GHOST_RECORD") then record(name, recording) end
    e2e.ok { "replay", recording, "games/" .. name, "--headless", "--no-draw" }
  end)

  e2e.case(name .. " replays it as on a processor without fused multiply-add", function()
    e2e.ok { "replay", recording, "games/" .. name, "--headless", "--no-draw",
      env = { GLIBC_TUNABLES = "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2" } }
  end)

  e2e.case(name .. " diverges from it once a rule is changed", function()
    local copy = changed_copy(name, table.unpack(game.change))
    local result = e2e.run { "replay", recording, copy, "--headless", "--no-draw" }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, "the replay diverged")
  end)
end

e2e.finish()
