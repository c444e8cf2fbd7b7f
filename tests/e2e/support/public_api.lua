-- The kept list of the public API: tests/samples/api.txt. An entry is a line whose first two words
-- are its key.
local e2e = require "e2e"

local api = { KEPT = "tests/samples/api.txt" }

local function key_of(entry) return entry:match("^%S+ %S+") end

function api.lines(text)
  local lines = {}
  for line in text:gmatch("[^\n]+") do lines[#lines + 1] = line end
  return lines
end

-- The entries that the executable has now.
function api.present()
  local entries = api.lines(e2e.ok { "api", "list" }.out)
  local commands = {}
  for command, forms in e2e.ok { "--help" }.out:gmatch("\n  ghost (%l+) ?([%l|]*)") do
    commands[command] = true
    for form in forms:gmatch("%l+") do
      entries[#entries + 1] = ("command %s:%s"):format(command, form)
    end
  end
  for command in pairs(commands) do
    entries[#entries + 1] = "command " .. command
    for flag, rest in e2e.ok { command, "--help" }.out:gmatch("\n +(%-[%w-]+)([^\n]*)") do
      local value = rest:find("^ %S") and " VALUE" or ""
      entries[#entries + 1] = ("flag %s:%s%s"):format(command, flag, value)
    end
  end
  return entries
end

local function items_of(list)
  local items = {}
  for name, mark, type in list:gmatch(" ?([^:;?]*)(%??): ([^;]*);?") do
    items[#items + 1] = { name = name, optional = mark == "?" or name == "...", type = type }
  end
  return items
end

-- Whether what was written for `old` works with `new`. A parameter may become optional or take more
-- types, and optional parameters and results may be added at the end.
function api.covers(new, old)
  local shape = "^%S+ %S+ %((.*)%) %-> %((.*)%)$"
  local old_params, old_results = old:match(shape)
  local params, results = new:match(shape)
  if not (old_params and params) then return new == old end
  if old_results ~= "" and (results .. ";"):find(old_results .. ";", 1, true) ~= 1 then
    return false
  end
  local before, now = items_of(old_params), items_of(params)
  for i, param in ipairs(now) do
    local was = before[i]
    if not was then
      if not (param.optional or new:find("^event ")) then return false end
    elseif param.name ~= was.name or (was.optional and not param.optional)
      or (param.type .. "|"):find(was.type .. "|", 1, true) ~= 1 then
      return false
    end
  end
  return #now >= #before
end

-- Returns a line for each kept entry that is broken, and the list with all that is new in it.
function api.compare(kept, present)
  local now, broken, merged = {}, {}, {}
  for _, entry in ipairs(present) do now[key_of(entry)] = entry end
  for _, old in ipairs(kept) do
    local new = now[key_of(old)]
    local holds = new and api.covers(new, old)
    if not holds then broken[#broken + 1] = old .. "\n  is now: " .. (new or "gone") end
    merged[#merged + 1], now[key_of(old)] = holds and new or old, nil
  end
  for _, entry in pairs(now) do merged[#merged + 1] = entry end
  table.sort(merged)
  return broken, table.concat(merged, "\n") .. "\n"
end

return api
