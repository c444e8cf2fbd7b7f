-- The API's description, read back from `ghost api definitions`.
local description = { functions = {}, classes = {}, handles = {} }

local class, params = nil, {}
for line in io.lines("definitions.txt") do
  local tag, name, optional, type = line:gsub(" #.*", ""):match("^%-%-%-@(%a+) ([%w_.]+)(%??) ?(.*)")
  local item = { name = name, optional = optional == "?", type = type }
  if tag == "class" then
    class = { name = name }
    description.classes[name] = class
  elseif tag == "field" and name == "alive" then
    description.handles[class.name] = class
  elseif tag == "field" or tag == "param" then
    table.insert(tag == "field" and class or params, item)
  elseif line:find("^function") then
    local module, member = line:match("^function ghost%.([%w_]+)%.([%w_]+)")
    if module then table.insert(description.functions, { module = module, name = member, params = params }) end
    params = {}
  end
end

return description
