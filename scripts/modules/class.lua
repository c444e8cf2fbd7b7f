-- Comments that start with three dashes are this module's description: see api/model.lua.

---Classes with single inheritance. A class is a plain table of methods, and the metatable of its
---instances. Calling it makes an instance and hands that, with the arguments, to its `init`.
local class = {}

local type, getmetatable, setmetatable, rawget = type, getmetatable, setmetatable, rawget

local function construct(Class, ...)
  local instance = setmetatable({}, Class)
  if Class.init then Class.init(instance, ...) end
  return instance
end

local function is_class(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and meta.__call == construct
end

---Makes a class. It has the methods of `parent`, which is its `super`, and the metamethods that
---`parent` has by now.
---@param name string
---@param parent? table
---@return any class
local function call(_, name, parent)
  if type(name) ~= "string" then
    error("ghost.class: name must be a string, as in ghost.class(\"Enemy\")", 2)
  elseif parent ~= nil and not is_class(parent) then
    error("ghost.class: parent must be a class, got a " .. type(parent), 2)
  end
  local Class = {}
  for key, value in pairs(parent or Class) do
    if type(key) == "string" and key:find("^__") then Class[key] = value end
  end
  if Class.__index == parent then Class.__index = Class end
  Class.__name, Class.super = name, parent
  return setmetatable(Class, { __index = parent, __call = construct })
end

---The class of an instance. Nil for any other value.
---@param value any
---@return any class
function class.of(value)
  local meta = getmetatable(value)
  return is_class(meta) and meta or nil
end

---Whether a value is an instance of a class, or of one derived from it.
---@param value any
---@param ancestor table
---@return boolean is
function class.is(value, ancestor)
  if not is_class(ancestor) then error("ghost.class.is: ancestor must be a class", 2) end
  local Class = class.of(value)
  while Class and Class ~= ancestor do Class = rawget(Class, "super") end
  return Class ~= nil
end

return setmetatable(class, { __call = call })
