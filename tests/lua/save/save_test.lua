local save, test = ghost.save, ghost.test

local function round_trip(data)
  save.write("trip", data)
  return save.read("trip")
end

test.case("holes, mixed keys, big integers and binary strings come back exactly", function()
  local data = {
    1, 2, nil, 4, [0] = "zero", [-1] = false, [1.5] = true, [true] = 1, [false] = 0, ["1"] = "one",
    [math.maxinteger] = math.mininteger, big = (1 << 53) + 1, ["\0\255"] = "a\0b\255\r\n",
    whole = 3.0, tenth = 0.1 + 0.2, tiny = 5e-324, huge = -math.huge, empty = {},
  }
  local back = round_trip(data)
  test.equal(back, data)
  test.equal({ math.type(back.whole), math.type(back.big) }, { "float", "integer" })
  back = round_trip { 0 / 0, -0.0 }
  assert(back[1] ~= back[1] and 1 / back[2] == -math.huge)
end)

test.case("shared and cyclic parts keep their identity, as keys too", function()
  local sword = { damage = 3 }
  local data = { hand = sword, bag = { sword }, owners = { [sword] = "me" } }
  data.self = data
  local back = round_trip(data)
  assert(back.self == back and back.hand == back.bag[1] and back.hand ~= sword)
  test.equal(back.owners[back.hand], "me")
end)

test.case("a chain of 20,000 tables is no deeper than a list", function()
  local chain
  for i = 1, 20000 do chain = { chain, i } end
  local count = 0
  chain = round_trip(chain)
  while chain do chain, count = chain[1], count + 1 end
  test.equal(count, 20000)
end)

test.case("random tables round trip", function()
  local function value(depth)
    local kind = math.random(depth > 0 and 6 or 4)
    if kind == 1 then return math.random(0) >> math.random(0, 63) end
    if kind == 2 then return (math.random() - 0.5) * 10 ^ math.random(-300, 300) end
    if kind == 3 then return string.pack("j", math.random(0)):rep(math.random(0, 20)) end
    if kind == 4 then return math.random(2) == 1 end
    local made = {}
    for i = 1, math.random(0, 8) do
      made[math.random(2) == 1 and i or value(0)] = value(depth - 1)
    end
    return made
  end
  local data = {}
  for i = 1, 300 do data[i] = value(4) end
  test.equal(round_trip(data), data)
end)

test.case("a function or a handle is an error naming its key, and the slot stays", function()
  save.write("kept", { gold = 5 })
  test.fails(function() save.write("kept", { party = { {}, { on_hit = print } } }) end,
    "cannot save a function, at the key 'party[2].on_hit'")
  test.fails(function() save.write("kept", { ["my pak"] = ghost.pak.mounts()[1] }) end,
    [[at the key '["my pak"]']])
  test.fails(function() save.write("kept", { [print] = 1 }) end, "[a function]")
  test.equal(save.read("kept"), { gold = 5 })
end)

test.case("vectors come back as vectors, and JSON objects as objects", function()
  local vec2 = ghost.vec2
  local place = vec2(3, 4)
  local back = round_trip { place, place, [vec2(1, 2)] = "key", plain = { x = 1, y = 2 } }
  assert(back[1] * 2 == vec2(6, 8) and rawequal(back[1], back[2]) and not vec2.is(back.plain))
  for key, value in pairs(back) do test.equal(vec2.is(key), value == "key") end
  assert(round_trip(place) == place)
  test.equal(ghost.json.encode(round_trip(ghost.json.decode("[{},[]]"))), "[{},[]]")
end)

test.case("other metatables are neither stored nor run", function()
  local traps = { __index = error, __pairs = error, __len = error }
  local back = round_trip(setmetatable({ a = 1 }, traps))
  test.equal(back, { a = 1 })
  test.equal(getmetatable(back), nil)
end)

test.case("a table past the limit is refused, naming it", function()
  local piece, data = ("x"):rep(1 << 20), {}
  for i = 1, 65 do data[i] = piece end
  test.fails(function() save.write("big", data) end, "limit of 64 MiB")
end)

test.case("slots and files are listed and deleted", function()
  for _, slot in ipairs(save.list()) do save.delete(slot) end
  save.write(2, {})
  save.write("auto", {})
  save.write_file("shots/b.bin", "\0\1")
  save.write_file("shots/a.bin", "")
  test.equal(save.list(), { "2", "auto" })
  test.equal(save.list_files("shots"), { "a.bin", "b.bin" })
  test.equal({ save.read_file("shots/a.bin"), save.read_file("shots/b.bin") }, { "", "\0\1" })
  save.delete("2")
  save.delete_file("shots")
  test.equal({ save.read(2), save.read_file("shots/a.bin") }, {})
end)

test.case("a name cannot lead outside, and draw cannot write", function()
  test.fails(function() save.write("../up", {}) end, "cannot hold '/'")
  test.fails(function() save.write_file("../up", "") end, "outside the save folder")
  test.fails(function() save.read_file("/etc/hostname") end, "absolute")
  test.fails(function() test.draw(function() save.write("a", {}) end) end, "update")
end)
