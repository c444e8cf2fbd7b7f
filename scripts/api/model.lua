-- Merges the parts of the API's description into a list of modules, sorted by name.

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
---@field effect? "read"|"prepare"|"change"|"draw"
---@field params ApiParam[]
---@field returns? ApiParam[]

---@class (private) ApiRecord A kind of handle, or a plain table with known keys.
---@field name string
---@field summary string
---@field fields ApiField[]

---@class (private) ApiModule
---@field name string
---@field summary? string
---@field fields ApiField[]
---@field functions ApiFunction[]
---@field types ApiRecord[]
---@field options ApiRecord[]
---@field events ApiFunction[]

---@type ApiModule[]
local parts = ...

local LISTS <const> = { "fields", "functions", "types", "options", "events" }

---@param a { name: string }
---@param b { name: string }
---@return boolean
local function by_name(a, b) return a.name < b.name end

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
