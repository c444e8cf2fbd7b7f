-- `pairs` and `next` in Ghost against the stock Lua 5.4 that runs this file, and other Lua code too.
-- The two take turns, and each one's least processor time counts.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local ROUNDS = 3

-- Both run this. Each line of its output is: name, target ratio, nanoseconds.
local JOBS = [=[
local clock = ghost and function() return ghost.debug.clock("thread") end or os.clock
local pairs, next = pairs, next

local function measure(name, target, count, work, prepare)
  local best = math.huge
  for _ = 1, 3 do
    local input = prepare and prepare()
    collectgarbage()
    local start = clock()
    work(count, input)
    best = math.min(best, clock() - start)
  end
  print(name, target, best / count * 1e9)
end

for _, kind in ipairs { "string", "object" } do
  for _, size in ipairs { 8, 1000, 100000 } do
    local keys, loops = {}, 800000 // size
    for i = 1, size * 2 do keys[i] = kind == "string" and "key" .. i or {} end
    for i = #keys, 2, -1 do
      local j = i * 7919 % 104729 % i + 1
      keys[i], keys[j] = keys[j], keys[i]
    end
    local function filled()
      local set = {}
      for i = 1, size do set[keys[i]] = i end
      return set
    end
    local function visited()
      local set = filled()
      for _ in pairs(set) do end
      return set
    end
    local label = (" keys=%s size=%d"):format(kind, size)
    measure("job=unchanged" .. label, 0.5, loops, function(count, set)
      for _ = 1, count do for _, _ in pairs(set) do end end
    end, visited)
    -- The oldest key goes, so that the size stays.
    measure("job=one_added" .. label, 2, loops, function(count, set)
      for i = 0, count - 1 do
        set[keys[i % #keys + 1]] = nil
        set[keys[(i + size) % #keys + 1]] = i
        for _, _ in pairs(set) do end
      end
    end, visited)
    measure("job=next" .. label, 1, 1000000, function(count, set)
      for _ = 1, count do next(set) end
    end, visited)
    -- Of sets that were never visited. Stock Lua takes seconds for the largest, so a fifth of it goes.
    local sets = math.max(1, 100000 // size)
    measure("job=drain" .. label, 1, sets, function(_, all)
      for _, set in ipairs(all) do
        local left = math.min(size, 20000)
        while next(set) and left > 0 do set[next(set)], left = nil, left - 1 end
      end
    end, function()
      local all = {}
      for i = 1, sets do all[i] = filled() end
      return all
    end)
  end
end

local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
measure("job=calls", "none", 1, function() fib(28) end)
measure("job=arithmetic", "none", 5000000, function(n) local x = 0 for i = 1, n do x = x + i % 7 end end)
measure("job=c_calls", "none", 2000000, function(n) local abs = math.abs for i = 1, n do abs(i) end end)
measure("job=small_tables", "none", 500000, function(n) for i = 1, n do local _ = { x = i, y = i } end end)
measure("job=push_and_pop", "none", 1000, function(n)
  for _ = 1, n do
    local list = {}
    for i = 1, 1000 do list[#list + 1] = i end
    for _ = 1, 1000 do list[#list] = nil end
  end
end)
measure("job=patterns", "none", 200000, function(n) for _ = 1, n do ("  two words "):match("^%s*(.-)%s*$") end end)
]=]

e2e.case("pairs", function()
  local game = e2e.folder { ["main.lua"] = JOBS .. "return {}",
    ["game.json"] = '{"limits": {"tick_seconds": 600}}' }
  local rows = {}
  for _ = 1, ROUNDS do
    for side, command in pairs { ghost = { "run", game, "--headless", "--ticks", 1 },
      stock = { program = "lua5.4", game .. "/main.lua" } } do
      local at = 0
      for name, target, time in e2e.ok(command).out:gmatch("([^\t\n]+)\t(%S+)\t(%S+)") do
        at = at + 1
        rows[at] = rows[at] or { name = name, target = target }
        rows[at][side] = math.min(rows[at][side] or math.huge, tonumber(time))
      end
    end
  end
  for _, row in ipairs(rows) do
    print(("pairs %s ghost_ns=%.1f stock_ns=%.1f ratio=%.2f target=%s"):format(
      row.name, row.ghost, row.stock, row.ghost / row.stock, row.target))
  end
end)

e2e.finish()
