-- Writes the API as definitions for the Lua language server.

---@type ApiModule[]
local modules = ...

---@type string[]
local lines = {}

---@param format string
---@param ... string
local function line(format, ...) lines[#lines + 1] = format:format(...) end

---@param summary? string
local function comment(summary)
  for text in (summary or ""):gmatch("[^\n]+") do line("---%s", text) end
end

---@param param ApiParam
---@return string
local function declared(param) return param.name .. (param.optional and "?" or "") end

---@param record ApiRecord|ApiModule
---@param class string
local function write_class(record, class)
  line("")
  comment(record.summary)
  line("---@class %s", class)
  for _, field in ipairs(record.fields) do
    local note = field.summary and " # " .. field.summary:gsub("\n", " ") or ""
    line("---@field %s %s%s", field.name, field.type, note)
  end
end

---@param owner string Such as "ghost.render.".
---@param fn ApiFunction
local function write_function(owner, fn)
  line("")
  comment(fn.summary)
  local names = {}
  for i, param in ipairs(fn.params) do
    names[i] = param.name
    line("---@param %s %s", declared(param), param.type)
  end
  for _, result in ipairs(fn.returns) do
    line("---@return %s%s%s", result.type, result.optional and "?" or "",
      result.name == "" and "" or " " .. result.name)
  end
  line("function %s%s(%s) end", owner, fn.name, table.concat(names, ", "))
end

---@param call ApiFunction
local function write_call(call)
  local params = {}
  for i, param in ipairs(call.params) do params[i] = declared(param) .. ": " .. param.type end
  line("---@overload fun(%s): %s", table.concat(params, ", "), call.returns[1].type)
end

---@param value ApiValue
local function write_value(value)
  local variable = value.name:match("[^.]+$")
  write_class(value, value.name)
  for _, operator in ipairs(value.operators) do line("---@operator %s", operator) end
  line("local %s = {}", variable)
  for _, method in ipairs(value.methods) do write_function(variable .. ":", method) end
end

line("---@meta")
line("-- Written by `ghost api definitions`.")
line("")
line("---What `main.lua` returns.")
line("---@class ghost.Game")
line("---@field init? fun() # Runs once, after the main file.")
line("---@field update? fun(dt: number) # Runs each tick.")
line("---@field draw? fun() # Runs each frame, and may not change the simulation.")
line("---@field reloaded? fun(names: string[]) # Runs after edited files have been applied.")
line("---@field error? fun(message: string, traceback: string): boolean? # True plays on.")
line("---@field quit? fun() # Runs when the game ends.")
line("")
line("---@class ghost")
line("ghost = {}")

for _, module in ipairs(modules) do
  write_class(module, "ghost." .. module.name)
  if module.call then write_call(module.call) end
  line("ghost.%s = {}", module.name)
  for _, handle in ipairs(module.types) do
    write_class(handle, handle.name)
    line("---@field alive boolean # False once it has ended. Always readable.")
  end
  for _, options in ipairs(module.options) do write_class(options, options.name) end
  for _, value in ipairs(module.values or {}) do write_value(value) end
  for _, fn in ipairs(module.functions) do write_function("ghost." .. module.name .. ".", fn) end
end

return table.concat(lines, "\n") .. "\n"
