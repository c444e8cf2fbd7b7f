-- One case for each function. Every call must return or raise, and the game must tick and draw after.
local description, values, game = require "description", require "values", require "main"
local test = ghost.test

local ATTEMPTS = 200

-- Each runs `work` in another of the places that a script can be in.
local PLACES = {
  function(work)
    game.in_update = work
    test.ticks(1)
    game.in_update = nil
  end,
  function(work) test.draw(work) end,
  function(work)
    local subscription = ghost.events.on("abuse", work)
    ghost.events.emit("abuse")
    test.ticks(1)
    ghost.events.off(subscription)
  end,
  function(work) coroutine.wrap(work)() end,
  function(work)
    setmetatable({}, { __gc = work })
    collectgarbage()
  end,
}

local function plausible_arguments(fn)
  local arguments = { n = #fn.params }
  for i, param in ipairs(fn.params) do
    if not param.optional or math.random(3) > 1 then arguments[i] = values.plausible(param.type, 0) end
  end
  return arguments
end

local function attempt(call, arguments)
  return pcall(call, table.unpack(arguments, 1, arguments.n))
end

-- Arguments that the function accepts, if any can be found, so that the hostile one is reached.
local function accepted_arguments(fn, call, attempts)
  for _ = 1, attempts do
    local arguments = plausible_arguments(fn)
    if attempt(call, arguments) then return arguments, true end
  end
  return plausible_arguments(fn), false
end

-- Puts each hostile value under `key`, and then puts back what was there.
local function assault(call, arguments, holder, key, hostile, step)
  local kept = holder[key]
  for i = math.random(step), hostile.n, step do
    holder[key] = hostile[i]
    attempt(call, arguments)
  end
  holder[key] = kept
end

local function abuse(fn, hostile, thorough)
  local call, step = ghost[fn.module][fn.name], thorough and 1 or 4
  local accepted
  for i = 1, #fn.params + 1 do
    local arguments, works = accepted_arguments(fn, call, thorough and ATTEMPTS or 10)
    accepted, arguments.n = accepted or works, math.max(arguments.n, i)
    assault(call, arguments, arguments, i, hostile, step)
    local type = fn.params[i] and fn.params[i].type
    local class = not description.handles[type] and description.classes[type]
    for _, field in ipairs(class or {}) do
      arguments[i] = arguments[i] or values.fields(class, 2)
      assault(call, arguments, arguments[i], field.name, hostile, step)
    end
  end
  for _ = 1, 20 do
    local arguments = plausible_arguments(fn)
    for i = 1, arguments.n do
      if math.random(2) == 1 then arguments[i] = hostile[math.random(19)] end -- The numbers.
    end
    attempt(call, arguments)
  end
  return accepted
end

for _, fn in ipairs(description.functions) do
  test.case(fn.module .. "." .. fn.name, function()
    local hostile, accepted = values.hostile(), false
    for place, enter in ipairs(PLACES) do
      enter(function()
        pcall(ghost.ui.window, "a") -- Outside one, widgets do not look at their arguments.
        accepted = abuse(fn, hostile, place <= 2) or accepted
        while pcall(ghost.ui.end_tree) or pcall(ghost.ui.end_scroll) or pcall(ghost.ui.end_window) do end
      end)
    end
    test.ticks(1)
    test.pixel(0, 0)
    if not accepted then test.skip("no call of it was accepted") end
  end)
end

test.case("every field of every handle, live or dead", function()
  local hostile = values.hostile()
  for i = 1, hostile.n do
    local view = type(hostile[i]) == "userdata" and hostile[i]
    for _, field in ipairs(view and description.handles[tostring(view):match("%S+")] or {}) do
      test.equal(pcall(function() return view[field.name] end), view.alive)
      test.fails(function() view[field.name] = 1 end, "read-only")
    end
  end
end)
