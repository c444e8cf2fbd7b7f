-- Writes the API as a Markdown reference.

---@type ApiModule[]
local modules = ...

local PHASES <const> = { change = " *Not in `draw`.*", draw = " *In `draw`, or on a canvas.*" }

---@type string[]
local lines = {}

---@param format string
---@param ... string
local function line(format, ...) lines[#lines + 1] = format:format(...) end

---@param params ApiParam[]
---@return string
local function listed(params)
  local texts = {}
  for i, param in ipairs(params) do
    local name = param.name .. (param.optional and "?" or "")
    texts[i] = name == "" and param.type or name .. ": " .. param.type
  end
  return table.concat(texts, ", ")
end

---@param text string
---@return string
local function cell(text) return (text:gsub("|", "\\|"):gsub("\n", " ")) end

---@param fields ApiField[]
local function write_fields(fields)
  if #fields == 0 then return end
  line("\n| field | type | |\n|---|---|---|")
  for _, field in ipairs(fields) do
    local setter = field.setter and (" Set by `%s`."):format(field.setter) or ""
    line("| `%s` | `%s` | %s |", field.name, cell(field.type),
      cell((field.summary or "") .. setter))
  end
end

---@param records ApiRecord[]
---@param kind string
local function write_records(records, kind)
  for _, record in ipairs(records) do
    line("\n### %s\n\n*%s.* %s", record.name, kind, record.summary or "")
    write_fields(record.fields)
  end
end

---@param prefix string
---@param fn ApiFunction
local function write_function(prefix, fn)
  local results = #fn.returns > 0 and (" → `%s`"):format(listed(fn.returns)) or ""
  line("- **`%s%s`**`(%s)`%s  \n  %s%s", prefix, fn.name, listed(fn.params), results,
    (fn.summary:gsub("\n", "\n  ")), PHASES[fn.effect] or "")
end

line("# API reference\n")
line("Written by `ghost api reference`. A `?` marks what may be left out. Fields of modules and of")
line("handles are read-only, and every handle also has `alive`.\n")
local links = {}
for i, module in ipairs(modules) do
  links[i] = ("[%s](#ghost%s)"):format(module.name, module.name)
end
line("%s", table.concat(links, " · "))

for _, module in ipairs(modules) do
  line("\n## ghost.%s\n\n%s", module.name, module.summary or "")
  write_fields(module.fields)
  if #module.functions > 0 then line("") end
  if module.call then write_function("ghost.", module.call) end
  for _, fn in ipairs(module.functions) do write_function("", fn) end
  if #module.events > 0 then line("\n| event | values | |\n|---|---|---|") end
  for _, event in ipairs(module.events) do
    local values = #event.params > 0 and "`" .. cell(listed(event.params)) .. "`" or ""
    line("| `%s` | %s | %s |", event.name, values, cell(event.summary))
  end
  write_records(module.types, "Handle")
  write_records(module.options, "Table")
  for _, value in ipairs(module.values or {}) do
    write_records({ value }, "Value")
    line("")
    for _, method in ipairs(value.methods) do write_function(":", method) end
  end
end

return table.concat(lines, "\n") .. "\n"
