-- The first code of a background job's VM: takes away what reaches the game or the world outside,
-- and runs the job's function. See bindings/api/job/machine.c.
local pass_pause_on, keep_printed, module_name, function_name, request = ...

local globals = _G ---@type table<string, any>
for _, name in ipairs { "io", "os" } do globals[name], package.loaded[name] = nil, nil end

function globals.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  keep_printed(table.concat(words, "\t") .. "\n")
end

-- The end of a slice pauses the innermost coroutine. Its resumer must not take that for a yield.
local create, resume = coroutine.create, coroutine.resume

local function settle(thread, ...)
  if pass_pause_on() then return settle(thread, resume(thread)) end
  return ...
end

local function unwrap(ok, ...)
  if not ok then error(..., 0) end
  return ...
end

function globals.coroutine.resume(thread, ...) return settle(thread, resume(thread, ...)) end

function globals.coroutine.wrap(f)
  local thread = create(f)
  return function(...) return unwrap(settle(thread, resume(thread, ...))) end
end

local module = require(module_name)
local f = type(module) == "table" and module[function_name]
if not f then
  error(("the module '%s' has no function '%s'"):format(module_name, function_name), 0)
end
return { result = f(request.data) }
