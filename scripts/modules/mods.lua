-- Comments that start with three dashes are this module's description: see api/model.lua.

---The player's mods, for a game whose `game.json` has `"mods"`. A mod that fails is stopped and
---gets a `problem`, and the game plays on.
local mods = {}

local host = ... -- See bindings/api/pak/mods_module_api.c.
local protect, pak = ghost.app.protect, ghost.pak

-- The mods that `load` was called for, in that order and by name. `stopped` is part of the
-- simulation. `hidden` is its twin for failures in `draw`, which `update` must not see.
local loaded, loaded_by_name = {}, {}
local chosen -- The order and switches for the next start, once they differ from this one's.

local function stop(record, problem)
  record[host.drawing() and "hidden" or "stopped"] = problem
  host.report(record.name, problem)
end

local function settle(record, ok, ...)
  if not ok then stop(record, (...)) end
  return ok, ...
end

local function guard(record, f, ...)
  local problem = record.stopped or host.drawing() and record.hidden
  if problem then return false, problem end
  return settle(record, protect(f, nil, ...))
end

local function find(list, name, caller)
  for place, mod in ipairs(list) do
    if mod.name == name then return mod, place end
  end
  if caller then
    error(("ghost.mods.%s: there is no mod called '%s'"):format(caller, tostring(name)), 3)
  end
end

local function read_info(mod)
  local file = "mods/" .. mod.name .. "/mod.json"
  if not pak.has(file) then return {} end
  local ok, info, why = pcall(function() return ghost.json.decode(pak.read(file)) end)
  if ok and type(info) == "table" then return info end
  why = ok and why or not ok and info
  mod.problem = mod.problem or file .. " is not a JSON object" .. (why and ": " .. why or "")
  return {}
end

local function in_chosen_order()
  local list = host.list()
  if not chosen then return list end
  local ordered = {}
  for _, choice in ipairs(chosen) do
    local mod = find(list, choice.name)
    mod.enabled = choice.enabled
    ordered[#ordered + 1] = mod
  end
  return ordered
end

---A new list of the mods that were found; a later one lies above an earlier. Each has its `name`;
---`info`, which is its `mod.json`; a `title`; `enabled`, which is its switch for the next start;
---`active`, if it is mounted now; and its `problem`, if any.
---@return table[] mods
function mods.list()
  local list = in_chosen_order()
  for _, mod in ipairs(list) do
    mod.info = read_info(mod)
    local title = mod.info.title
    mod.title = type(title) == "string" and title ~= "" and title or mod.name
  end
  return list
end

local function choose(list)
  local choices, kept = {}, {}
  for place, mod in ipairs(list) do
    choices[place] = { name = mod.name, enabled = mod.enabled }
    if utf8.len(mod.name) then kept[#kept + 1] = choices[place] end
  end
  ghost.save.write_file(host.choices_file,
    ghost.json.encode { version = 1, mods = kept })
  chosen = choices
end

---Switches a mod on or off. The choice is kept in the save folder, and applies from the next start,
---as by `ghost.app.restart`.
---@param name string
---@param enabled boolean
function mods.set_enabled(name, enabled)
  if type(enabled) ~= "boolean" then
    error("ghost.mods.set_enabled: enabled must be true or false", 2)
  end
  local list = in_chosen_order()
  find(list, name, "set_enabled").enabled = enabled
  choose(list)
end

---Puts the named mods in this order, below any that are left out. It is kept and applied as a
---switch is.
---@param names string[]
function mods.set_order(names)
  if type(names) ~= "table" then error("ghost.mods.set_order: names must be a list", 2) end
  local list = in_chosen_order()
  for place = #names, 1, -1 do
    local _, now = find(list, names[place], "set_order")
    table.insert(list, 1, table.remove(list, now))
  end
  choose(list)
end

local function run_entry(record)
  local environment = host.environment(record.name, record.globals, function(f, ...)
    return guard(record, f, ...)
  end)
  local module = environment.require("mod")
  record.module = type(module) == "table" and module or environment
end

---Runs an active mod's `mod.lua`, protected and with globals of its own, to which `globals` are
---added. Returns the table that the file returns, or else its globals. After a failure it returns
---nil and the problem. A mod loads only once.
---@param name string
---@param globals? table
---@return table? module
---@return string? problem
function mods.load(name, globals)
  if globals ~= nil and type(globals) ~= "table" then
    error("ghost.mods.load: globals must be a table", 2)
  elseif host.drawing() then
    error("ghost.mods.load: draw may not change the simulation; move this call to init", 2)
  end
  local record = loaded_by_name[name]
  if not record then
    local mod = find(host.list(), name, "load")
    if not mod.active then return nil, mod.problem or "it is switched off" end
    if not pak.has("mods/" .. name .. "/mod.lua") then return nil, "it has no mod.lua" end
    record = { name = name, globals = globals }
    loaded[#loaded + 1], loaded_by_name[name] = record, record
    guard(record, run_entry, record)
  end
  if record.stopped then return nil, record.stopped end
  return record.module
end

---Loads every active mod that has a `mod.lua`, in order.
---@param globals? table
function mods.load_all(globals)
  for _, mod in ipairs(host.list()) do mods.load(mod.name, globals) end
end

local function call_member(module, name, ...)
  local f = module[name]
  if f ~= nil then f(...) end
end

---Calls the function `name` of each loaded mod that has one, protected.
---@param name string
---@param ... any
function mods.call(name, ...)
  for place = 1, #loaded do
    local record = loaded[place]
    if record.module then guard(record, call_member, record.module, name, ...) end
  end
end

---Calls a function that a loaded mod has given to the game, as `ghost.app.protect` does. A failure
---stops that mod, and a stopped mod's function is not called.
---@param name string
---@param f function
---@param ... any
---@return boolean ok
---@return any ...
function mods.protect(name, f, ...)
  if not loaded_by_name[name] then
    error(("ghost.mods.protect: no mod called '%s' is loaded"):format(tostring(name)), 2)
  end
  return guard(loaded_by_name[name], f, ...)
end

function host.blame(name, problem)
  local record = loaded_by_name[name]
  if record then stop(record, problem) end
  return record
end

function host.edited(name)
  local record = loaded_by_name[name]
  if not record then return end
  record.stopped, record.hidden = nil, nil
  host.report(name, nil)
  if not record.module then guard(record, run_entry, record) end
end

return mods
