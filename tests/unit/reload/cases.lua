-- What the cases beside this file share. scripts_test.c runs it with its functions and a filter,
-- and gets the names of the cases.
local driver, filter = ...

local t = { tick = driver.tick, memory = driver.memory, limit_memory = driver.limit_memory }
local names, bodies, done = {}, {}, 0
local files

function t.case(name, body)
  if not name:find(filter, 1, true) then return end
  names[#names + 1], bodies[#bodies + 1] = name, body
end

local function sorted_names(texts)
  local list = {}
  for name in pairs(texts) do list[#list + 1] = name end
  table.sort(list)
  return list
end

-- Starts a game of these files. A string is a main.lua, between `local game = {}` and its return.
function t.play(texts, options)
  files = type(texts) == "table" and texts or { ["main.lua"] = t.main(texts) }
  driver.start(files, sorted_names(files), not (options and options.no_reload))
end

function t.main(text) return "local game = {} " .. text .. "\nreturn game" end

-- Saves files, and returns the report.
function t.try_save(texts)
  for name, text in pairs(texts) do files[name] = text end
  local reloaded, notices, problem = driver.save(texts, sorted_names(texts))
  return { reloaded = reloaded, notices = notices, problem = problem }
end

function t.save(texts)
  local report = t.try_save(texts)
  if report.problem ~= "" then error("the reload failed: " .. report.problem, 2) end
  return report
end

-- A file's text with each old part replaced by the new part that follows it.
function t.edited(name, ...)
  local text, parts = files[name], { ... }
  for i = 1, #parts, 2 do
    local from, to = text:find(parts[i], 1, true)
    assert(from, "the file does not hold " .. parts[i])
    text = text:sub(1, from - 1) .. parts[i + 1] .. text:sub(to + 1)
  end
  return { [name] = text }
end

function t.edit_file(name, ...) return t.save(t.edited(name, ...)) end
function t.edit(...) return t.edit_file("main.lua", ...) end
function t.try_edit(...) return t.try_save(t.edited("main.lua", ...)) end

-- Runs code in the game, where it sees the top-level locals of main.lua or of `file`.
function t.run(code, file) return driver.evaluate(code, file or "main.lua") end

function t.equal(actual, expected)
  if actual ~= expected then error(("expected %q, got %q"):format(expected, actual), 2) end
end

function t.expect(expressions, expected, file)
  local actual = t.run("return " .. expressions, file)
  if actual == expected then return end
  error(("%s: expected %q, got %q"):format(expressions, expected, actual), 2)
end

function t.contains(text, part)
  if not text:find(part, 1, true) then error(("expected %q in %q"):format(part, text), 2) end
end

for _, subject in ipairs { "values", "functions", "modules", "host", "failures", "property" } do
  assert(loadfile("tests/unit/reload/" .. subject .. ".lua"))(t)
end

function names.run_next()
  done = done + 1
  local ok, problem = xpcall(bodies[done], debug.traceback)
  if not ok then error(problem, 0) end
end

return names
