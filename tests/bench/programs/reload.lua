-- Measures the time from saving a script to the first tick that runs its new code, at 60 ticks a
-- second. Run it with ./dev bench reload
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

-- Plays the game beside it, and saves its main.lua again and again. Each save moves every line, so
-- that every function of the file is replaced.
local PROBE = [[
local game, clock = require "main", ghost.debug.clock
local name, path = os.getenv("PROBE_NAME"), os.getenv("PROBE_PATH")
local saves = tonumber(os.getenv("PROBE_SAVES"))
local source = ghost.pak.read("main.lua")
local walls, cpus, saved_at, cpu_at = {}, {}, nil, nil

local function save(number)
  local file <close> = assert(io.open(path, "wb"))
  file:write(("function Edit() return %d end"):format(number), ("\n"):rep(number), source)
end

local function report()
  table.sort(walls)
  table.sort(cpus)
  print(("%s saves=%d median_ms=%.1f worst_ms=%.1f median_cpu_ms=%.1f"):format(name, saves,
    walls[(saves + 1) // 2] * 1000, walls[saves] * 1000, cpus[(saves + 1) // 2] * 1000))
  ghost.app.quit(0)
end

local probe = { init = function() game.init() end }
function probe.update(dt)
  if saved_at and Edit and Edit() == #walls + 1 then
    walls[#walls + 1], cpus[#cpus + 1] = clock("wall") - saved_at, clock("thread") - cpu_at
    saved_at = nil
    if #walls == saves then report() end
  elseif not saved_at and ghost.app.tick % 10 == 0 then
    saved_at, cpu_at = clock("wall"), clock("thread")
    save(#walls + 1)
  end
  game.update(dt)
end
function probe.draw() game.draw() end
return probe
]]

local CROWDED = [[
local game, Thing = {}, {}
Thing.__index = Thing
function Thing:speed() return self.vx end
function game.init()
  Things = {}
  for i = 1, 1000000 do
    Things[i] = setmetatable({ x = i, y = i, vx = 1, name = "thing" }, Thing)
  end
end
function game.update() end
function game.draw() end
return game
]]

local DATA = [[
local game, rows = {}, {}
for i = 1, 100000 do rows[i] = { x = i, y = i } end
function game.init() end
function game.update() end
function game.draw() end
return game
]]

local function measure(name, folder, saves)
  e2e.write(folder .. "/probe.lua", PROBE)
  io.write(e2e.ok { "run", folder .. "/probe.lua", "--headless", "--pace", "realtime", "--trust",
    "--", "--level", 1,
    env = { PROBE_NAME = name, PROBE_PATH = folder .. "/main.lua", PROBE_SAVES = saves } }.out)
end

e2e.case("reload benchmarks", function()
  measure("reload_million_tables", e2e.folder { ["main.lua"] = CROWDED }, 7)
  measure("reload_top_level_data", e2e.folder { ["main.lua"] = DATA }, 7)
  local sinball = e2e.path("sinball")
  e2e.shell("cp -r games/sinball " .. e2e.quote(sinball))
  measure("reload_sinball", sinball, 21)
end)
e2e.finish()
