-- Composes what the console's `help` prints about a value, or about a name given as a string.

---@type ApiModule[], any, string, string, integer
local modules, subject, summary, source, line = ...

local GENERAL <const> = [[
Type Lua. An expression shows its value.
  help(x)         about a function, module or handle
  help "Body"     the same, by name
  locals "enemy"  a file's top-level locals; those of
                  the main file need no prefix
  picked          what is picked in the World panel
Tab completes; Up and Down recall earlier lines.
Modules: ]]

---@param items { name: string }[]
---@return string
local function names(items)
  local list = {}
  for i, item in ipairs(items) do list[i] = item.name end
  return table.concat(list, ", ")
end

---@param params ApiParam[]
---@return string
local function signature(params)
  local list = {}
  for i, param in ipairs(params) do
    local name = param.name .. (param.optional and "?" or "")
    list[i] = name == "" and param.type or name .. ": " .. param.type
  end
  return table.concat(list, ", ")
end

---@param record ApiRecord
---@return string
local function describe_record(record)
  local lines = { record.name .. ": " .. (record.summary or "") }
  for _, field in ipairs(record.fields) do
    lines[#lines + 1] = ("  %s: %s  %s"):format(field.name, field.type, field.summary or "")
  end
  return table.concat(lines, "\n")
end

---@type table<string, ApiRecord>, table<string, ApiRecord>
local records, options = {}, {}
for _, module in ipairs(modules) do
  for _, record in ipairs(module.types) do records[record.name] = record end
  for _, record in ipairs(module.values or {}) do records[record.name] = record end
  for _, record in ipairs(module.options) do
    records[record.name], options[record.name] = record, record
  end
end

---@param name string
---@param fn ApiFunction
---@return string
local function describe_function(name, fn)
  local results = fn.returns and #fn.returns > 0 and " -> " .. signature(fn.returns) or ""
  local lines = { ("%s(%s)%s"):format(name, signature(fn.params), results), fn.summary }
  for _, param in ipairs(fn.params) do
    if options[param.type] then lines[#lines + 1] = describe_record(options[param.type]) end
  end
  return table.concat(lines, "\n")
end

---@param module ApiModule
---@return string
local function describe_module(module)
  local lines = { ("ghost.%s: %s"):format(module.name, module.summary or "") }
  if module.call then lines[2] = describe_function("ghost." .. module.name, module.call) end
  for _, list in ipairs { "fields", "functions", "events" } do
    if #module[list] > 0 then lines[#lines + 1] = ("  %s: %s"):format(list, names(module[list])) end
  end
  return table.concat(lines, "\n")
end

-- One of the game's own: the comment above it, and its first line.
---@return string
local function describe_source()
  local kept, at = {}, 0
  for text in source:gmatch("[^\n]*") do
    at, text = at + 1, text:match("^%s*(.-)%s*$")
    if at == line then return summary .. "\n" .. table.concat(kept) .. text end
    if text:find("^%-%-") then kept[#kept + 1] = text .. "\n" else kept = {} end
  end
  return summary
end

---@param module ApiModule
---@param wanted string
---@return string?
local function describe_in(module, wanted)
  local prefix, live = "ghost." .. module.name, ghost[module.name]
  if wanted == prefix or rawequal(subject, live) then return describe_module(module) end
  for _, fn in ipairs(module.functions) do
    local name = prefix .. "." .. fn.name
    local found, value = pcall(function() return live[fn.name] end)
    if wanted == name or found and rawequal(subject, value) then
      return describe_function(name, fn)
    end
  end
  for _, field in ipairs(module.fields) do
    if wanted == prefix .. "." .. field.name then
      return ("%s: %s\n%s"):format(wanted, field.type, field.summary or "")
    end
  end
  for _, event in ipairs(module.events) do
    if rawequal(subject, event.name) then return describe_function(event.name, event) end
  end
end

---@return string
local function describe()
  if subject == nil or rawequal(subject, ghost) then return GENERAL .. names(modules) end
  if source ~= "" then return describe_source() end
  local wanted = summary:match("^ghost%.%u%w*") or ""
  if type(subject) == "string" then wanted = "ghost." .. subject:gsub("^ghost%.", "") end
  if records[wanted] then return describe_record(records[wanted]) end
  for _, module in ipairs(modules) do
    local text = describe_in(module, wanted)
    if text then return text end
  end
  return "There is no help for " .. summary .. ". Try help()."
end

return describe() .. "\n"
