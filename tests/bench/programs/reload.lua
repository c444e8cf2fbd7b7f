-- Measures the time from saving a script to the first tick that runs its new code, at 60 ticks a
-- second, and what it costs to have reloading on. Run it with ./dev bench reload
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

-- Plays the game beside it, and saves one of its files again and again. Each save moves every line, so
-- that every function of the file is replaced.
local PROBE = [[
local game, clock = require "main", ghost.debug.clock
local name, path = os.getenv("PROBE_NAME"), os.getenv("PROBE_PATH")
local saves = tonumber(os.getenv("PROBE_SAVES"))
local source = assert(io.open(path, "rb")):read("a")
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

local function measure(name, folder, saves, file)
  e2e.write(folder .. "/probe.lua", PROBE)
  io.write(e2e.ok { "run", folder .. "/probe.lua", "--headless", "--pace", "realtime", "--trust",
    "--", "--level", 1,
    env = { PROBE_NAME = name, PROBE_PATH = folder .. "/" .. (file or "main.lua"), PROBE_SAVES = saves } }.out)
end

local SMALL = [[
local kind = { hp = %d, drops = { 1, 2 } }
function kind.update(e, dt) e.x = e.x + dt * %d end
return kind
]]
local WITH_DATA = "local rows = {} for i = 1, 200 do rows[i] = { id = i } end\n" ..
  SMALL:gsub("drops", "rows = rows, %0")

local function with_modules(main, text, count)
  local files = { ["main.lua"] = main:gsub("COUNT", count) }
  for i = 1, count do files[("kinds/k%d.lua"):format(i)] = text:format(i, 1) end
  return e2e.folder(files)
end

-- The least number that five runs print.
local function least(...)
  local best = math.huge
  for _ = 1, 5 do best = math.min(best, tonumber(e2e.ok { "run", ... }.out)) end
  return best
end

local function against_no_reload(name, unit, folder)
  local on = least(folder, "--headless", "--trust", "--ticks", 2)
  local off = least(folder, "--headless", "--trust", "--ticks", 2, "--no-reload")
  print(("%s %s=%.1f no_reload_%s=%.1f ratio=%.2f"):format(name, unit, on, unit, off, on / off))
end

local REQUIRING = [[
local function require_all()
  local start = ghost.debug.clock("thread")
  for i = 1, COUNT do require("kinds.k" .. i) end
  print((ghost.debug.clock("thread") - start) * 1000)
end
]]

local GRID = [[
local grid = {}
for y = 1, 1000 do
  grid[y] = {}
  for x = 1, 1000 do grid[y][x] = { id = 0, solid = false } end
end
return { quit = function()
  print(io.open("/proc/self/status"):read("a"):match("VmHWM:%s*(%d+)") / 1024 + grid[1][1].id)
end }
]]

local MANY = [[
local kinds = {}
for i = 1, COUNT do kinds[i] = require("kinds.k" .. i) end
return { init = function() end, update = function() end, draw = function() end }
]]

e2e.case("the cost of following", function()
  for _, when in ipairs { "init", "update" } do
    local main = REQUIRING .. ("return { %s = function() require_all() ghost.app.quit(0) end }"):format(when)
    for _, count in ipairs { 400, 1600 } do
      against_no_reload(("require_%d_in_%s"):format(count, when), "ms", with_modules(main, SMALL, count))
      against_no_reload(("require_%d_with_data_in_%s"):format(count, when), "ms", with_modules(main, WITH_DATA, count))
    end
  end
  against_no_reload("million_top_level_tables", "peak_mb", e2e.folder { ["main.lua"] = GRID })
end)

e2e.case("reload benchmarks", function()
  for _, count in ipairs { 500, 5000 } do
    measure(("reload_one_of_%d_scripts"):format(count), with_modules(MANY, SMALL, count), 11, "kinds/k1.lua")
  end
  measure("reload_million_tables", e2e.folder { ["main.lua"] = CROWDED }, 7)
  measure("reload_top_level_data", e2e.folder { ["main.lua"] = DATA }, 7)
  local sinball = e2e.path("sinball")
  e2e.shell("cp -r games/sinball " .. e2e.quote(sinball))
  measure("reload_sinball", sinball, 21)
end)
e2e.finish()
