-- Merges the parts of the API's description into a list of modules, sorted by name.
--
-- A module written in Lua is described by the `---` comments above these lines of its source:
--   local <module> = {}            the module
--   function <module>.<name>(      one of its functions
--   <module>.<name> =              with `@type`, one of its fields
--   local function call(           what calling the module does
--   local <Name> = {               with `@class <Name>`, a kind of value: `ghost.<Name>` to games
--   function <Name>:<name>(        a method of that

---@class (private) ApiParam
---@field name string Empty for a result that has none.
---@field type string
---@field optional boolean

---@class (private) ApiField
---@field name string An option's ends in "?" unless it is required.
---@field type string
---@field summary? string
---@field setter? string

---@class (private) ApiFunction An event is described as one too.
---@field name string
---@field summary string
---@field effect? "any"|"change"|"draw"
---@field params ApiParam[]
---@field returns? ApiParam[]

---@class (private) ApiRecord A kind of handle, or a plain table with known keys.
---@field name string
---@field summary string
---@field fields ApiField[]

---@class (private) ApiValue: ApiRecord A kind of table that has methods.
---@field methods ApiFunction[]
---@field operators string[] As `@operator` takes them.

---@class (private) ApiModule
---@field name string
---@field summary? string
---@field fields ApiField[]
---@field functions ApiFunction[]
---@field types ApiRecord[]
---@field options ApiRecord[]
---@field events ApiFunction[]
---@field values? ApiValue[]
---@field call? ApiFunction What calling the module itself does.

---@type ApiModule[], { name: string, source: string }[]
local parts, scripts = ...

local LISTS <const> = { "fields", "functions", "types", "options", "events" }

---@param a { name: string }
---@param b { name: string }
---@return boolean
local function by_name(a, b) return a.name < b.name end

---Splits the type off the start of an annotation's text.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local function blank(part) return ("_"):rep(#part) end
  local spaceless = text:gsub("%b{}", blank):gsub("%b<>", blank)
  local length = #spaceless:match("%S*")
  return text:sub(1, length), text:sub(length + 2)
end

---Reads one run of `---` comments, for whichever kind of thing it turns out to describe.
---@param comments string[]
---@return ApiFunction|ApiValue|table
local function read_comments(comments)
  local item, prose = { params = {}, returns = {}, fields = {}, operators = {}, methods = {} }, {}
  for _, comment in ipairs(comments) do
    local tag, text = comment:match("^@(%a+) (.*)")
    if tag == "param" then
      local name, mark, type = text:match("([%w_.]+)(%??) (.*)")
      table.insert(item.params, { name = name, type = split_type(type), optional = mark == "?" })
    elseif tag == "return" then
      local type, name = split_type(text)
      table.insert(item.returns, { name = name, type = type, optional = false })
    elseif tag == "field" then
      local name, type, summary = text:match("(%S+) (.-) # (.*)")
      table.insert(item.fields, { name = name, type = type, summary = summary })
    elseif tag == "type" then
      item.type = split_type(text)
    elseif tag == "operator" then
      table.insert(item.operators, text)
    elseif tag == "class" then
      item.name = text:match("%S+$")
    elseif not tag then
      table.insert(prose, comment)
    end
  end
  item.summary = table.concat(prose, " ")
  return item
end

---@param name string
---@param source string
---@return ApiModule
local function read_script(name, source)
  local module, values, comments = { name = name, values = {} }, {}, {}
  for _, list in ipairs(LISTS) do module[list] = {} end
  for class in source:gmatch("\n%-%-%-@class [^\n]-([%w_]+)\n") do
    source = source:gsub("\n%-%-%-@[^\n]*", function(annotation)
      return (annotation:gsub("%f[%w_]" .. class .. "%f[^%w_]", "ghost.%0"))
    end)
  end
  for line in source:gmatch("[^\n]+") do
    if line:find("^%-%-%-") then
      table.insert(comments, line:sub(4))
    elseif #comments > 0 then
      local item, variable = read_comments(comments), line:match("^local ([%w_]+) = {")
      local owner, member = line:match("^function ([%w_]+)[.:]([%w_]+)")
      local field = line:match("^" .. name .. "%.([%w_]+) =")
      comments = {}
      if variable == name then
        module.summary = item.summary
      elseif variable and item.name then
        values[variable] = item
        table.insert(module.values, item)
      elseif field and item.type then
        table.insert(module.fields, { name = field, type = item.type, summary = item.summary })
      elseif line:find("^local function call%(") then
        item.name, item.effect, module.call = name, "any", item
      elseif owner == name or values[owner] then
        item.name, item.effect = member, "any"
        table.insert(owner == name and module.functions or values[owner].methods, item)
      end
    end
  end
  return module
end

for _, script in ipairs(scripts) do
  table.insert(parts, read_script(script.name:match("([%w_]+)%.lua$"), script.source))
end

---@type ApiModule[], table<string, ApiModule>
local modules, named = {}, {}
for _, part in ipairs(parts) do
  local module = named[part.name]
  if module then
    module.summary = module.summary or part.summary
    for _, list in ipairs(LISTS) do
      table.move(part[list], 1, #part[list], #module[list] + 1, module[list])
    end
  else
    named[part.name], modules[#modules + 1] = part, part
  end
end

table.sort(modules, by_name)
for _, module in ipairs(modules) do
  for _, list in ipairs(LISTS) do table.sort(module[list], by_name) end
end
return modules
