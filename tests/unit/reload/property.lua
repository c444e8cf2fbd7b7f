-- Random sources, random play and random edits, checked against a model of the rule.
--
-- A source declares tables. Each field is a number, a body, a function, an inner table, or an alias
-- of any declared table, so there are cycles. Each table has a list of inner tables too. The model
-- knows which table is which, as the engine must find out, and gives each an id that the game
-- stamps on it at run time.
local t = ...

local KEYS = { "a", "b", "c", "d", "e" }
local FORMS = { number = "%d", body = "ghost.physics.body { x = %d, circle = 1 }",
  ["function"] = "function() return %d end" }
local random = math.random
local model

local function new_table(depth)
  model.last_id = model.last_id + 1
  return { kind = "table", id = model.last_id, depth = depth, source = {}, live = {}, list = {} }
end

local function new_value(depth)
  model.last_id = model.last_id + 1
  local choice = random(depth < 2 and 8 or 7)
  if choice <= 3 then return { kind = "number", n = random(5) } end
  if choice <= 5 then return { kind = "alias", to = model.locals[random(#model.locals)] } end
  if choice == 6 then return { kind = "function", n = model.last_id } end
  if choice == 7 then return { kind = "body", n = model.last_id } end
  return new_table(depth + 1)
end

local function each_table(visit)
  local function walk(node, path)
    visit(node, path)
    for _, key in ipairs(KEYS) do
      local value = node.source[key]
      if value and value.kind == "table" then walk(value, path .. "." .. key) end
    end
    for i, item in ipairs(node.list) do walk(item, ("%s[%d]"):format(path, i)) end
  end
  for i, node in ipairs(model.locals) do walk(node, "t" .. i) end
end

local function write_source()
  local aliases = {}
  local function write(node, path)
    local parts = { ("name = 'n%d'"):format(node.id) }
    for _, key in ipairs(KEYS) do
      local value = node.source[key] or {}
      if value.kind == "alias" then
        aliases[#aliases + 1] = ("%s.%s = t%d"):format(path, key, value.to.place)
      elseif value.kind == "table" then
        parts[#parts + 1] = key .. " = " .. write(value, path .. "." .. key)
      elseif value.kind then
        parts[#parts + 1] = key .. " = " .. FORMS[value.kind]:format(value.n)
      end
    end
    for i, item in ipairs(node.list) do
      parts[#parts + 1] = write(item, ("%s[%d]"):format(path, i))
    end
    return "{ " .. table.concat(parts, ",\n") .. " }"
  end
  local lines = {}
  for i, node in ipairs(model.locals) do
    lines[i] = ("local t%d = %s"):format(i, write(node, "t" .. i))
  end
  return t.main(table.concat(lines, "\n") .. "\n" .. table.concat(aliases, "\n"))
end

local function random_table()
  local all = {}
  each_table(function(node, path) all[#all + 1] = { node, path } end)
  return table.unpack(all[random(#all)])
end

local function edit(touched)
  local node, key = random_table(), KEYS[random(#KEYS)]
  local choice, old = random(6), node.source[key]
  -- Two edits of one table in a save can cancel out, or add up to another edit.
  if touched[node] then return end
  touched[node] = true
  if choice == 1 and node.depth < 2 then
    table.insert(node.list, random(#node.list + 1), new_table(node.depth + 1))
  elseif choice == 2 and #node.list > 0 then
    table.remove(node.list, random(#node.list))
  elseif choice == 3 and old then
    node.source[key], node.live[key] = nil, nil
  else
    local new = new_value(node.depth)
    local same_kind = old and old.kind == new.kind
    if same_kind and (new.kind == "table" or (old.n == new.n and old.to == new.to)) then return end
    node.source[key] = new
    -- An edited function is the same function, so a running value in its place stays.
    if not (same_kind and new.kind == "function") then node.live[key] = nil end
  end
end

local function play()
  local node, path = random_table()
  local key = KEYS[random(#KEYS)]
  if (node.source[key] or {}).kind == "table" then return end
  node.live[key] = { kind = "number", n = random(100, 999) }
  t.run(("%s.%s = %d"):format(path, key, node.live[key].n))
end

local function check_and_stamp()
  local checks, stamps, bodies = {}, {}, 0
  local function check(format, ...)
    local condition = format:format(...)
    checks[#checks + 1] = ("assert(%s, %q)"):format(condition, condition)
  end
  each_table(function(node, path)
    check("%s.stamp == %s and #%s == %d", path, node.stamped and node.id or "nil", path, #node.list)
    stamps[#stamps + 1], node.stamped = ("%s.stamp = %d"):format(path, node.id), true
    for _, key in ipairs(KEYS) do
      local value, field = node.live[key] or node.source[key] or {}, path .. "." .. key
      if (node.source[key] or {}).kind == "body" then bodies = bodies + 1 end
      if value.kind == "number" or not value.kind then check("%s == %s", field, value.n) end
      if value.kind == "alias" then check("%s == t%d", field, value.to.place) end
      if value.kind == "function" then check("%s() == %d", field, value.n) end
      if value.kind == "body" then check("math.abs(%s.x - %d) < 0.1", field, value.n) end
    end
  end)
  check("ghost.physics.body_count == %d", bodies)
  t.run(table.concat(checks, "\n") .. "\n" .. table.concat(stamps, "\n"))
end

t.case("random edits agree with the rule", function()
  for seed = 1, tonumber(os.getenv "GHOST_RELOAD_SEEDS" or 30) do
    math.randomseed(seed)
    model = { last_id = 0, locals = {} }
    for i = 1, 3 do
      model.locals[i] = new_table(0)
      model.locals[i].place = i
    end
    for _ = 1, 25 do edit {} end
    local source = write_source()
    t.play { ["main.lua"] = source }
    check_and_stamp()
    for round = 1, 12 do
      for _ = 1, 3 do play() end
      local touched, before = {}, source
      for _ = 1, random(4) do edit(touched) end
      source = write_source()
      t.save { ["main.lua"] = source }
      local ok, problem = pcall(check_and_stamp)
      if not ok then
        error(("seed %d, round %d: %s\n%s\n\n%s"):format(seed, round, problem, before, source))
      end
    end
  end
end)
