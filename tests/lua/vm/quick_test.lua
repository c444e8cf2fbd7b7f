-- The interpreter's short cuts give what the long ways do.
local test, world = ghost.test, ghost.world

test.case("floor, sqrt, sin and cos give the same when called directly and through pcall", function()
  for _, name in ipairs { "floor", "sqrt", "sin", "cos" } do
    local f = math[name]
    for _, x in ipairs { 0.0, -0.0, 0.5, -0.5, -3.0, 2 ^ 53, -2 ^ 63, 1e300, math.huge, 0 / 0, 7, "2.5" } do
      local direct, _, called = f(x), pcall(f, x)
      test.equal(("%q %d"):format(direct, select("#", f(x))), ("%q 1"):format(called))
    end
  end
  local first, second = math.floor(1.5)
  test.equal({ first, second }, { 1 })
end)

test.case("ipairs stops at a hole, follows __index and sees what the loop appends", function()
  local function seen(list, during)
    local all = {}
    for i, item in ipairs(list) do all[i] = item if during then during(i) end end
    return all
  end
  test.equal(seen { 1, false, nil, 4 }, { 1, false })
  test.equal(seen(setmetatable({ 1, nil, 3 }, { __index = { [2] = "b", [4] = "d" } })), { 1, "b", 3, "d" })
  local list = { 1 }
  test.equal(seen(list, function(i) list[i + 1] = i < 5 and i + 1 or nil end), { 1, 2, 3, 4, 5 })
  for i, item, extra in ipairs { "a" } do test.equal({ i, item, extra }, { 1, "a" }) end
end)

test.case("a field comes from the table, its class, or further up", function()
  local base = setmetatable({ b = 2, off = false }, { __index = function(_, key) return key end })
  local object = setmetatable({ a = 1 }, { __index = base })
  test.equal({ object.a, object.b, object.off, object.other }, { 1, 2, false, "other" })
  getmetatable(object).__index = nil
  test.equal(object.b, nil)
end)

test.case("one line of code finds a field in tables of any shape, as they change", function()
  local function get(t) return t.key end
  local function set(t, value) t.key = value end
  local growing = {}
  for i = 1, 300 do
    local fresh = { ["other" .. i] = 0, key = i }
    growing["other" .. i] = 0
    set(growing, i % 3 > 0 and -i or nil)
    test.equal({ get(fresh), get {}, get(growing) }, { i, nil, i % 3 > 0 and -i or nil })
  end
  local class = { a = 1, b = 2, c = 3 }
  local object = setmetatable({ a = 0, b = 0, c = 0 }, class)
  test.equal(object.key, nil)
  class.__index = { key = "inherited" }
  class.__newindex = function(_, key) error("no " .. key) end
  test.equal(get(object), "inherited")
  test.fails(function() set(object, 1) end, "no key")
end)

test.case("insert and remove move holes, and use metamethods there", function()
  local list = { 1, 2, nil, 4, 5, 6 }
  test.equal(table.remove(list, 1), 1)
  table.insert(list, 1, 0)
  test.equal(list, { 0, 2, nil, 4, 5, 6 })
  setmetatable(list, { __index = function(_, i) return -i end })
  table.remove(list, 2)
  test.equal({ table.unpack(list) }, { 0, -3, 4, 5, 6 })
end)

test.case("an entity's quick fields agree with the slow ones, and fail once it is gone", function()
  local function same(entity)
    for key, quick in pairs { x = entity.x, y = entity.y, angle = entity.angle, vx = entity.vx, vy = entity.vy,
      data = entity.data } do
      test.equal(quick, entity[key])
    end
  end
  local plain = world.spawn { x = 1, y = 2, vx = 30, vy = 40, spin = 1, data = { 5 } }
  local heavy = world.spawn { x = 1, y = 2, vx = 30, body = { circle = 3 } }
  test.ticks(3)
  same(plain)
  same(heavy)
  test.near(plain.y, 4, 1e-4)
  world.destroy(plain)
  test.fails(function() return plain.x end, "destroyed")
  test.fails(function() return plain.data end, "destroyed")
end)
