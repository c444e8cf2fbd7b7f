local class, json, test, vec2 = ghost.class, ghost.json, ghost.test, ghost.vec2

test.case("a class inherits methods and metamethods, and knows its instances", function()
  local Animal = class("Animal")
  function Animal:init(name) self.name = name end
  function Animal:__tostring() return self.name .. " says " .. self:sound() end
  local Dog = class("Dog", Animal)
  function Dog:init(name) Dog.super.init(self, name:upper()) end
  function Dog.sound() return "woof" end
  local Puppy = class("Puppy", Dog)
  local rex = Puppy("rex")
  test.equal(tostring(rex), "REX says woof")
  assert(class.of(rex) == Puppy and class.is(rex, Animal) and not class.is(Animal("x"), Dog))
  assert(not class.is(Dog, Animal) and not class.is(5, Animal) and class.of("text") == nil)
  assert(tostring(class("Plain")()):find("^Plain: "))
  test.fails(function() class("Cat", rex) end, "parent must be a class")
  test.fails(function() class(Animal) end, "name must be a string")
end)

test.case("vectors add, scale and compare", function()
  local a = vec2(3, 4)
  assert(a + vec2(1, 1) == vec2(4, 5) and a - { x = 3, y = 4 } == vec2() and -a == vec2(-3, -4))
  assert(2 * a == a * 2 and a * vec2(2, 3) == vec2(6, 12) and a / 2 == vec2(1.5, 2))
  assert(a ~= { x = 3, y = 4 } and vec2.is(a) and not vec2.is {})
  test.equal(tostring(a / 2), "(1.5, 2)")
  test.fails(function() vec2(1) end, "must be numbers")
end)

test.case("vector arithmetic keeps integers, and takes anything with x and y", function()
  local function spelled(v) return v.x .. " " .. v.y end
  local a, grown = vec2(3, 4.0), vec2(1, 2)
  grown.z = 3
  test.equal({ spelled(a + a), spelled(a * 2), spelled(a / 1), spelled(12 / a) },
    { "6 8.0", "6 8.0", "3.0 4.0", "4.0 3.0" })
  test.equal(spelled(vec2(math.maxinteger, 0) + vec2(1, 0)), math.mininteger .. " 0")
  for _, other in ipairs { { y = 2, x = 1 }, grown, setmetatable({ x = 1, w = 9 }, { __index = { y = 2 } }),
    ghost.world.spawn { x = 1, y = 2 } } do
    assert(a - other == vec2(2, 2) and a * other == vec2(3, 8) and vec2.is(a + other))
  end
  test.equal((a + grown).z, nil)
  test.fails(function() return a + 1 end, "needs something with x and y, got 1")
  test.fails(function() return a * { x = 1, z = 2 } end, "y must be a number, got nil")
  test.fails(function() return getmetatable(a).__add() end, "needs something with x and y")
end)

test.case("vectors measure and turn, clockwise with y down", function()
  local a, right, down = vec2(3, 4), vec2(1, 0), vec2(0, 1)
  test.equal({ a:length(), a:distance(vec2(6, 8)), a:dot(down), right:cross(down) }, { 5, 5, 4, 1 })
  assert(a:normalized() == vec2(0.6, 0.8) and vec2():normalized() == vec2())
  assert(a:limited(2.5) == a / 2 and a:limited(9) == a and right:perpendicular() == down)
  assert(a:reflected(down) == vec2(3, -4) and a:lerp(vec2(7, 0), 0.25) == vec2(4, 3))
  test.near(a:rotated(math.pi / 2):distance(vec2(-4, 3)), 0, 1e-12)
  test.near(vec2.from_angle(a:angle(), 5):distance(a), 0, 1e-12)
  test.equal({ vec2.from(ghost.physics.body { x = 8, y = 16, circle = 1 }):unpack() }, { 8, 16 })
end)

test.case("JSON is written in order, briefly, and read back exactly", function()
  local value = { b = { 1, 2.0, nil, 0.1 }, a = "é\n\"\0", c = {}, d = math.mininteger, e = false }
  local text = json.encode(value)
  test.equal(text,
    [[{"a":"é\n\"\u0000","b":[1,2.0,null,0.1],"c":[],"d":-9223372036854775808,"e":false}]])
  test.equal(json.encode(json.decode(text)), text)
  test.equal(json.decode(json.encode { 1 / 3, 1e300 }), { 1 / 3, 1e300 })
  test.equal(json.encode({ a = { 1 }, b = {} }, { pretty = true }),
    '{\n  "a": [\n    1\n  ],\n  "b": []\n}')
  test.equal(json.decode("\u{FEFF}[1,\r\n\t2]"), { 1, 2 })
end)

test.case("a JSON object stays an object when it is empty, and is a plain table", function()
  local value = json.decode('{"a":{},"b":[],"c":[{}],"d":{"gone":1},"e":{"nothing":null}}')
  value.d.gone = nil
  collectgarbage()
  test.equal(json.encode(value), '{"a":{},"b":[],"c":[{}],"d":{},"e":{}}')
  test.equal(getmetatable(value.a), nil)
  value.a[1] = true
  test.equal(json.encode(value.a), "[true]")
end)

test.case("what JSON cannot hold is named with its place", function()
  local loop = {}
  loop.next = loop
  for value, message in pairs {
    [{ a = { 1, print } }] = "value.a[2] cannot be written as JSON: it is a function",
    [{ 0 / 0 }] = "value[1] cannot be written as JSON: it is nan",
    [{ 1, x = 2 }] = 'it has the key "x"',
    [{ [1e9] = 1 }] = "it has the key 1000000000",
    [{ name = "\xff" }] = "value.name holds text that is not UTF-8",
    [loop] = "holds itself",
  } do
    test.fails(function() json.encode(value) end, message)
  end
  local value, problem = json.decode("[1,\n2,,]")
  assert(value == nil and problem:find("^text:2: "), problem)
end)
