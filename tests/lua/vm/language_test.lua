-- Faults that some release of Lua 5.4 has.
local test = ghost.test

local function failing_closer()
  return setmetatable({}, { __close = function() error("in close", 0) end })
end

test.case("a comparison indexes an upvalue", function()
  local SPEED = { [true] = 300, [false] = 100 }
  local function speed(hp) return SPEED[hp > 0] end
  local function set(a, b) SPEED[a == b] = a end
  test.equal({ speed(5), speed(0) }, { 300, 100 })
  set(1, 1)
  set(2, 3)
  test.equal(SPEED, { [true] = 1, [false] = 2 })
end)

test.case("a bitwise operator takes an `or` in a function of many constants", function()
  local constants = {}
  for i = 1, 300 do constants[i] = i + 0.5 end
  test.equal(load("local _ = {" .. table.concat(constants, ",") .. "} return 1 | (2 or 3)")(), 3)
end)

test.case("break closes a loop's closing value", function()
  local closed = false
  local closer = setmetatable({}, { __close = function() closed = true end })
  for _ in next, { 1 }, nil, closer do break end -- luacheck: ignore 512
  assert(closed)
end)

test.case("an error in __close under xpcall reaches the handler", function()
  test.equal({ xpcall(function() local _ <close> = failing_closer() error("first") end, string.upper) },
    { false, "IN CLOSE" })
end)

test.case("closing a coroutine that waits inside xpcall gives the error of its __close", function()
  local waiting = coroutine.create(function()
    local _ <close> = failing_closer()
    xpcall(coroutine.yield, string.upper)
  end)
  coroutine.resume(waiting)
  test.equal({ coroutine.close(waiting) }, { false, "in close" })
end)

test.case("utf8.codes refuses a stray continuation byte", function()
  test.fails(function() for _ in utf8.codes("a\x80b") do end end, "invalid UTF-8")
end)

test.case("a remainder by zero is blamed on its own line", function()
  test.fails(load("local a = 0\nlocal b = 1\nreturn b % a", "=code"), "code:3:")
end)
