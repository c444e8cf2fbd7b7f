-- Makes the globals of one mod. They keep its mistakes from the game: it has its own copies of
-- Lua's libraries, and what it hands to timers, tweens and events runs protected.

local VALUES = { "_VERSION", "assert", "error", "ipairs", "next", "pairs", "pcall", "print",
  "rawequal", "rawget", "rawlen", "rawset", "select", "tonumber", "tostring", "type", "xpcall" }
local LIBRARIES = { "coroutine", "math", "string", "table", "utf8" }
local WITHHELD = { app = { "quit", "restart" }, pak = { "unmount", "unmount_scope" } }
local ENDED = {}

---@alias ModGuard fun(f: function, ...: any): boolean, any

---@param source table
---@return table
local function copy(source)
  local new = {}
  for key, value in pairs(source) do new[key] = value end
  return new
end

---A function that runs `f` under the guard. Any other value passes through.
---@param guard ModGuard
---@param f any
---@return any
local function guarded(guard, f)
  if type(f) ~= "function" then return f end
  return function(...)
    local ok, result = guard(f, ...)
    if ok then return result end
  end
end

---A protected call cannot yield, so a mod's task is a coroutine, for which the real task waits.
---@param guard ModGuard
---@param f any
---@return any
local function guarded_task(guard, f)
  if type(f) ~= "function" then return f end
  return function()
    local resume = coroutine.wrap(function()
      f()
      return ENDED
    end)
    local ok, what = guard(resume)
    while ok and what ~= ENDED do
      local waited, value = pcall(ghost.timer.wait, guarded(guard, what))
      ok, what = guard(waited and resume or error, value)
    end
  end
end

---@param guard ModGuard
---@return table
local function make_ghost(guard)
  local timer = ghost.timer
  local own = { mods = false, plugin = false } ---@type table<string, any>
  own.timer = {
    after = function(seconds, f, ...) return timer.after(seconds, guarded(guard, f), ...) end,
    every = function(seconds, f, ...) return timer.every(seconds, guarded(guard, f), ...) end,
    run = function(f, ...) return timer.run(guarded_task(guard, f), ...) end,
    wait = coroutine.yield,
  }
  local on = ghost.events.on ---@type function
  own.events = { on = function(name, f, ...) return on(name, guarded(guard, f), ...) end }
  own.tween = {
    to = function(target, seconds, goals, options)
      if type(options) == "table" then
        options = copy(options)
        options.on_update = guarded(guard, options.on_update)
        options.on_done = guarded(guard, options.on_done)
      end
      return ghost.tween.to(target, seconds, goals, options)
    end,
  }
  for module, names in pairs(WITHHELD) do
    own[module] = {}
    for _, name in ipairs(names) do
      own[module][name] = function()
        error(("a mod may not call ghost.%s.%s"):format(module, name), 2)
      end
    end
  end
  for module, members in pairs(own) do
    if members then setmetatable(members, { __index = ghost[module] }) end
  end
  return setmetatable(own, { __index = ghost })
end

---@param name string The mod's.
---@param environment table
---@return function require
local function make_require(name, environment)
  local modules = {}
  return function(module)
    local stem = "mods/" .. name .. "/" .. module:gsub("%.", "/")
    if modules[stem] == nil then
      local path, init = stem .. ".lua", stem .. "/init.lua"
      if not ghost.pak.has(path) and ghost.pak.has(init) then path = init end
      local chunk, problem = loadfile(path, "t", environment)
      if not chunk then error(problem, 0) end
      local value = chunk(module, path)
      modules[stem] = value == nil or value
    end
    return modules[stem]
  end
end

---@param name string
---@param globals? table
---@param guard ModGuard
---@return table
return function(name, globals, guard)
  local environment = { ghost = make_ghost(guard) }
  for _, key in ipairs(VALUES) do environment[key] = _G[key] end
  for _, key in ipairs(LIBRARIES) do environment[key] = copy(_G[key]) end
  environment.os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time }
  environment._G, environment.require = environment, make_require(name, environment)
  function environment.load(chunk, chunk_name, _, own)
    return load(chunk, chunk_name, "t", own or environment)
  end
  function environment.getmetatable(value) -- That of strings is the game's too.
    return type(value) ~= "string" and getmetatable(value) or nil
  end
  function environment.setmetatable(object, metatable) -- A finalizer would run unprotected.
    if type(metatable) == "table" and rawget(metatable, "__gc") then
      error("a mod may not use __gc", 2)
    end
    return setmetatable(object, metatable)
  end
  for key, value in pairs(globals or {}) do environment[key] = value end
  return environment
end
