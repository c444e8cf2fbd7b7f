-- The time limit reaches every kind of loop, in Lua and in its library, and names the loop's line.
local e2e = require "e2e"

-- Runs the lines of `update`, which start on line 2, and returns the error.
local function stopped(lines, ...)
  local result = e2e.run { "run", e2e.folder { ["game.json"] = '{"limits": {"tick_seconds": 0.1}}',
    ["main.lua"] = "return { update = function()\n" .. lines .. "\nend }" }, "--headless", "--ticks", 1, ... }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "traceback")
  return result.err
end

local HUGE = "setmetatable({}, { __len = function() return 1 << 62 end })"

for _, loop in ipairs {
  "repeat until false",
  "local x = 0 repeat until x == 1",
  "for _ = 1, math.maxinteger do end",
  "for _ = 0.5, math.huge do end",
  "for _ in math.abs, 1 do end",
  "local function f() return f() end f()",
  "local function f(...) return f(...) end f(1)",
  "local function f(n) return n and f(n > 0 and n - 1) or n and f(n > 0 and n - 1) end f(99)",
  "local _ = ('a' .. (' '):rep(200000) .. 'b'):match('^%s*(.-)%s*$')",
  "local _ = ('a'):rep(99):gsub(('a*'):rep(20) .. 'b', '')",
  "for _ in ('('):rep(1 << 22):gmatch('%b()') do end",
  "local _ = ('a'):rep(1 << 23):find(('a'):rep(1 << 22) .. 'b', 1, true)",
  "table.move({}, 1, 1 << 62, 1)",
  "table.move({}, 1, 1 << 62, 2)",
  "table.insert(" .. HUGE .. ", 1, 1)",
  "table.remove(" .. HUGE .. ", 1)",
  "local s = ('a'):rep(1 << 22) while true do s = s:reverse() end",
  "while true do local _ = (''):rep(1 << 62) end",
} do
  e2e.case(loop, function() e2e.contains(stopped(loop), "main.lua:2: stopped after running for 0.1") end)
end

e2e.case("the error names the loop, and not the line that caught it", function()
  local spin = "local function spin() while true do end end\n"
  for _, call in ipairs { "pcall(spin)", "xpcall(spin, print)", "while true do pcall(spin) end",
    "coroutine.resume(coroutine.create(spin))", "pcall(coroutine.wrap(spin))" } do
    local err = stopped(spin .. call .. " ghost.log.warn('went' .. ' on')")
    e2e.contains(err, "main.lua:2: stopped")
    e2e.contains(err, "main.lua:3: in ")
    e2e.lacks(err, "went on")
  end
end)

e2e.case("a trusted script's own hook neither hides a loop nor is one", function()
  e2e.contains(stopped("debug.sethook(function() end, 'l') while true do end", "--trust"), "main.lua:2: stopped")
  e2e.contains(stopped("debug.sethook(function() while true do end end, 'l')\nprint()", "--trust"),
    "main.lua:2: stopped")
end)

e2e.finish()
