-- The API with one line for each entry and no prose, for programs to compare.

---@type ApiModule[]
local modules = ...

local lines = {}

---@param params? ApiParam[]
---@return string
local function list(params)
  local items = {}
  for i, param in ipairs(params or {}) do
    items[i] = ("%s%s: %s"):format(param.name, param.optional and "?" or "", param.type)
  end
  return table.concat(items, "; ")
end

---@param kind string
---@param prefix string
---@param functions? ApiFunction[]
local function add_functions(kind, prefix, functions)
  for _, item in ipairs(functions or {}) do
    table.insert(lines, ("%s %s%s (%s) -> (%s)"):format(kind, prefix, item.name, list(item.params),
      list(item.returns)))
  end
end

---@param kind string
---@param owner string
---@param fields ApiField[]
local function add_fields(kind, owner, fields)
  for _, field in ipairs(fields) do
    table.insert(lines, ("%s %s.%s %s"):format(kind, owner, field.name, field.type))
  end
end

for _, module in ipairs(modules) do
  local name = "ghost." .. module.name
  add_functions("function", "ghost.", { module.call })
  add_functions("function", name .. ".", module.functions)
  add_functions("event", "", module.events)
  add_fields("field", name, module.fields)
  for _, view in ipairs(module.types) do add_fields("field", view.name, view.fields) end
  for _, options in ipairs(module.options) do add_fields("option", options.name, options.fields) end
  for _, value in ipairs(module.values or {}) do
    add_fields("field", value.name, value.fields)
    add_functions("method", value.name .. ":", value.methods)
  end
end
table.sort(lines)
return table.concat(lines, "\n") .. "\n"
