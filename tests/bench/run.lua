-- Runs the benchmarks, from the repository's root. docs/performance.md gives the method.
--
--   lua5.4 tests/bench/run.lua [--rounds N] [--times N] [--tenfold] [name...]
--
-- $GHOST is the executable. `--times` multiplies each size. `--tenfold` compares each scene with
-- itself at ten times the work, and not with LÖVE.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local HERE = e2e.root .. "/tests/bench"
local TIMINGS = { n = true, ms_per_frame = true, mean_ms = true, worst_ms = true, wall_ms = true }

---@param message string
local function refuse(message)
  io.stderr:write("bench: ", message, "\n")
  os.exit(2)
end

---@return bench.Comparison[] rows With a row that has no target for each scene that runs alone.
local function all_rows()
  local rows, paired = dofile(HERE .. "/comparisons.lua"), {}
  for _, row in ipairs(rows) do
    row.ghost = row.ghost or row.name
    row.love, row.key = row.love or row.ghost, row.key or "ms_per_frame"
    paired[row.ghost] = true
  end
  for scene in e2e.shell("ls", HERE .. "/ghost"):gmatch("[^\n]+") do
    if not paired[scene] then rows[#rows + 1] = { name = scene, ghost = scene } end
  end
  return rows
end

---@return { rounds: integer, times: number, tenfold: boolean?, rows: bench.Comparison[] }
local function read_arguments()
  local plan, rows, by_name, names = { rounds = 5, times = 1, rows = {} }, all_rows(), {}, {}
  for i, row in ipairs(rows) do by_name[row.name], names[i] = row, row.name end
  local at = 1
  while arg[at] do
    local word = arg[at]
    if word == "--rounds" or word == "--times" then
      local number = math.tointeger(tonumber(arg[at + 1]))
      if not number or number < 1 then refuse(word .. " needs a whole number above 0") end
      plan[word:sub(3)], at = number, at + 1
    elseif word == "--tenfold" then
      plan.tenfold = true
    elseif by_name[word] then
      plan.rows[#plan.rows + 1] = by_name[word]
    else
      refuse(("there is no scene '%s'; there are: %s"):format(word, table.concat(names, " ")))
    end
    at = at + 1
  end
  if #plan.rows == 0 then plan.rows = rows end
  return plan
end

---Runs a command once.
---@return table<string, string> figures The `key=value` pairs that it printed.
---@return string line
local function measure(row, words, env)
  -- Both are needed: with the first alone, Mesa 22 leaks a vertex buffer each frame.
  if not row.rasterise then env.GALLIUM_NOOP, env.GALLIUM_THREAD = 1, 0 end
  local script = 'start=$EPOCHREALTIME; "$@" || exit; end=$EPOCHREALTIME\n'
    .. "echo process_us=$(( ${end//[.,]/} - ${start//[.,]/} ))"
  if row.key == "peak_mib" then script = 'exec /usr/bin/time -f peak_kib=%M "$@" 2>&1' end
  local out = e2e.ok { program = "bash", env = env, "-c", script, "bench", table.unpack(words) }.out
  local figures = {}
  for key, value in out:gmatch("([%w_]+)=(%S+)") do figures[key] = value end
  local process_us, peak_kib = figures.process_us, figures.peak_kib
  figures.process_us, figures.peak_kib = nil, nil
  if row.key == "process_ms" then figures.process_ms = process_us / 1000 end
  if row.key == "peak_mib" then figures.peak_mib = peak_kib / 1024 end
  return figures, (out:gsub("%s*process_us=%d+%s*$", ""))
end

local saves = {}

---The scene's save folder, which its `prepare` program, if it has one, fills.
local function save_folder(scene, size)
  local key = ("%s-%s"):format(scene, size)
  if saves[key] then return saves[key] end
  saves[key] = e2e.folder({}, scene)
  local prepare = ("%s/ghost/%s/prepare"):format(HERE, scene)
  if e2e.exists(prepare) then e2e.ok { program = prepare, e2e.ghost, saves[key], size } end
  return saves[key]
end

local function run_ghost(row, size, display)
  local words = { e2e.ghost, "run", HERE .. "/ghost/" .. row.ghost, "--pace", "fast", "--seed", 1,
    "--mount", HERE .. "/common", "--save-dir", save_folder(row.ghost, size) }
  if not row.reloads then words[#words + 1] = "--no-reload" end
  if row.headless then words[#words + 1] = "--headless" end
  if row.mixes then table.move({ "--audio-out", "/dev/null" }, 1, 2, #words + 1, words) end
  words[#words + 1] = "--"
  words[#words + 1] = size
  for _, word in ipairs(row.args or {}) do words[#words + 1] = word end
  return measure(row, words, { DISPLAY = display.name })
end

local function run_love(row, size, display)
  local folder = save_folder(row.ghost, size)
  local words = { "love", HERE .. "/love", row.love, size or "usual", folder }
  return measure(row, words, { DISPLAY = display.name, ALSOFT_DRIVERS = "null" })
end

---@param values number[]
local function median(values)
  table.sort(values)
  return (values[(#values + 1) // 2] + values[#values // 2 + 1]) / 2
end

---The figures other than times, by which to see that both did the same work.
local function outcome(figures, key)
  local parts = {}
  for name, value in pairs(figures) do
    if not TIMINGS[name] and name ~= key then parts[#parts + 1] = name .. "=" .. value end
  end
  table.sort(parts)
  return table.concat(parts, " ")
end

---Runs the two in turn, so that a drift in the machine's speed falls on both alike.
---@return table medians Of `first`, `second` and their `ratio`; the `least` and `most` ratio too.
---@return table first_figures Those of the last round.
---@return table second_figures
local function alternate(row, rounds, first, second)
  local firsts, seconds, ratios, first_figures, second_figures = {}, {}, {}, {}, {}
  local function figure(figures)
    return assert(tonumber(figures[row.key]), ("%s printed no %s"):format(row.name, row.key))
  end
  for round = 1, rounds do
    first_figures, second_figures = first(), second()
    firsts[round], seconds[round] = figure(first_figures), figure(second_figures)
    ratios[round] = firsts[round] / seconds[round]
  end
  local medians = { first = median(firsts), second = median(seconds), ratio = median(ratios) }
  medians.least, medians.most = ratios[1], ratios[#ratios]
  return medians, first_figures, second_figures
end

local function compare(row, plan, display)
  local size = row.size and row.size * plan.times
  local function ghost() return run_ghost(row, size, display) end
  local function love() return run_love(row, size, display) end
  if not row.size then -- The process is timed whole, so the driver's shader cache must be warm.
    ghost()
    love()
  end
  local got, ghost_figures, love_figures = alternate(row, plan.rounds, ghost, love)
  print(("%-24s %-12s %9.3f %9.3f %7.3f (%.3f-%.3f) %6.2f %s"):format(row.name, row.key, got.first,
    got.second, got.ratio, got.least, got.most, row.target,
    got.ratio <= row.target and "met" or "MISSED"))
  local ghost_did, love_did = outcome(ghost_figures, row.key), outcome(love_figures, row.key)
  if ghost_did ~= "" then print("    Ghost: " .. ghost_did) end
  if love_did ~= "" then print("    LÖVE:  " .. love_did) end
  return got.ratio
end

local function compare_tenfold(row, plan, display)
  local got = alternate(row, plan.rounds,
    function() return run_ghost(row, row.tenfold or row.size * 10, display) end,
    function() return run_ghost(row, row.size, display) end)
  print(("%-24s %-12s %9.3f %9.3f %7.2f (%.2f-%.2f)"):format(row.name, row.key, got.second,
    got.first, got.ratio, got.least, got.most))
end

local plan = read_arguments()
io.stdout:setvbuf("line")
_G.arg = {} -- e2e.case would take the first argument as a filter.

local function run_tenfold()
  print(("%-24s %-12s %9s %9s %7s %13s"):format("scene", "figure", "usual", "tenfold", "ratio",
    "(range)"))
  local display = e2e.display()
  for _, row in ipairs(plan.rows) do
    if row.size and not row.rasterise then compare_tenfold(row, plan, display) end
  end
end

e2e.case("benchmarks", function()
  if plan.tenfold then return run_tenfold() end
  local function first_line(words) return e2e.ok(words).out:match("[^\n]*") end
  local version = first_line { "--version" }
  print(("%s beside %s; medians of %d rounds\n"):format(version,
    first_line { program = "love", "--version" }, plan.rounds))
  print(("%-24s %-12s %9s %10s %7s %13s %6s"):format("scene", "figure", "Ghost", "LÖVE", "ratio",
    "(range)", "target"))
  local display, product, ordinary = e2e.display(), 1, 0
  for _, row in ipairs(plan.rows) do
    if version:find("Box2D 2") then row.target = row.target_box2d2 or row.target end
    if row.target then
      local ratio = compare(row, plan, display)
      if row.reloads then product, ordinary = product * ratio, ordinary + 1 end
    else
      print((select(2, run_ghost(row, row.size, display))))
    end
  end
  if ordinary > 1 then
    print(("\nThe geometric mean of %d ordinary scenes is %.2f."):format(ordinary, product ^ (1 / ordinary)))
  end
end)
e2e.finish()
