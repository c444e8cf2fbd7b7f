local test = ghost.test

local function keys_by(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = key end
  return keys
end

test.case("pairs and next visit numbers, strings, booleans, then objects by creation", function()
  local first, second = {}, function() end
  local third, fourth = ghost.timer.after(1, print), coroutine.create(print)
  local expected = { -math.huge, -1, 0.5, 1, 2, 2 ^ 63, "", "B", "a", "a\0b", "ab", "é", false, true,
    first, second, third, fourth }
  local set = {}
  for i = #expected, 1, -1 do set[expected[i]] = i end
  for _, keys in ipairs { keys_by(pairs(set)), keys_by(next, set) } do
    test.equal(#keys, #expected)
    for i, key in ipairs(expected) do assert(rawequal(keys[i], key), i) end
  end
end)

test.case("large integers and floats are ordered exactly", function()
  local set = { [math.maxinteger] = 1, [2 ^ 63] = 1, [math.maxinteger - 1] = 1 }
  test.equal(keys_by(pairs(set)), { math.maxinteger - 1, math.maxinteger, 2 ^ 63 })
end)

test.case("a key cleared during a loop is skipped, and one added is visited if it comes later", function()
  for items, expected in pairs { [{ 1, 2, 3, 4 }] = { 1, 2, 4, 5, 6 },
    [{ a = 1, b = 2, c = 3, d = 4 }] = { 1, 2, 4, 6 } } do
    local keys, seen = keys_by(pairs(items)), {}
    for key, value in pairs(items) do
      seen[#seen + 1] = value
      items[key], items[keys[3]], items[5], items.z = nil, nil, 5, 6
      collectgarbage()
    end
    test.equal(seen, expected)
  end
end)

test.case("an item appended to a list during a loop is visited", function()
  for _, queue in ipairs { { 1 }, { 1, [0] = 0, name = 0 } } do
    local sum = 0
    for _, item in pairs(queue) do
      sum = sum + item
      if item > 0 and item < 100 then queue[#queue + 1] = item + 1 end
    end
    test.equal(sum, 5050)
  end
end)

test.case("next gives the least later key, whatever was done to the table before", function()
  local names = {}
  for i = 1, 40 do names[i] = ("%s%02d"):format(i > 30 and ("z"):rep(50) or "k", i) end
  local all = {} -- In order.
  for i = -3, 40 do table.move({ i, i + 0.5 }, 1, i % 8 == 0 and 2 or 1, #all + 1, all) end
  table.move(names, 1, #names, #all + 1, all)
  table.move({ false, true }, 1, 2, #all + 1, all)
  for i = 1, 40 do all[#all + 1] = i % 2 == 0 and {} or ghost.timer.after(9, print) end
  table.move({ assert, math.sin }, 1, 2, #all + 1, all)
  for round = 1, 200 do
    local set, low = {}, math.random(#all)
    local high, full = math.random(low, #all), math.random()
    if round % 4 == 0 then low, high = 1, round % 8 == 0 and #all or 50 end
    for step = 1, 300 do
      set[all[math.random(low, high)]] = math.random() < full or nil
      if step % 97 == 0 and round % 10 == 0 then collectgarbage() end
      local at = math.random(2) == 1 and 0 or math.random(#all)
      for _ = 1, math.random(-6, 5) do
        local key = next(set, all[at])
        repeat at = at + 1 until at > #all or set[all[at]]
        assert(rawequal(key, all[at]), at)
        if key == nil then break end
        if math.random(4) == 1 then set[key] = nil end
      end
      if step % 50 == 0 then
        local expected = {}
        for _, key in ipairs(all) do expected[#expected + 1] = set[key] and tostring(key) end
        local keys = keys_by(pairs(set))
        for i, key in ipairs(keys) do keys[i] = tostring(key) end
        test.equal(keys, expected)
      end
    end
  end
end)

test.case("the library's functions are ordered by name, and not by address", function()
  local set = { [string.rep] = 4, [math.sin] = 3, [math.abs] = 2, [assert] = 1 }
  local values = {}
  for _, value in pairs(set) do values[#values + 1] = value end
  test.equal(values, { 1, 2, 3, 4 })
end)

test.case("next goes on from a cleared key, in nested loops, and sees later keys", function()
  local set, seen = { a = 1, b = 2, c = 3 }, ""
  for outer in next, set do
    for inner in next, set do seen = seen .. outer .. inner .. " " end
    set[outer] = nil
  end
  test.equal(seen, "aa ab ac bb bc cc ")
  set = { a = 1, b = 2, d = 4 }
  test.equal(next(set, "a"), "b")
  set.c = 3
  test.ticks(1)
  test.equal(next(set, "b"), "c")
end)

test.case("next(t) alone allocates nothing", function()
  local set = {}
  for i = 1, 200 do set["k" .. i] = i end
  collectgarbage("stop")
  next(set)
  local before = collectgarbage("count")
  for _ = 1, 100 do next(set) end
  test.equal(collectgarbage("count"), before)
  test.equal({ next(set) }, { "k1", 1 })
  test.equal(next {}, nil)
end)

test.case("pairs honours __pairs", function()
  local proxy = setmetatable({}, { __pairs = function() return ipairs { "x", "y" } end })
  test.equal(keys_by(pairs(proxy)), { 1, 2 })
end)

test.case("table.sort is stable, at every size", function()
  for _, count in ipairs { 0, 1, 2, 7, 64, 65, 1000 } do
    local items = {}
    for i = 1, count do items[i] = { rank = math.random(5), place = i } end
    table.sort(items, function(a, b) return a.rank < b.rank end)
    test.equal(#items, count)
    for i = 2, count do
      local a, b = items[i - 1], items[i]
      assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
    end
  end
end)

test.case("a comparison that fails leaves the list as it was", function()
  local items = { 3, 1, "two" }
  test.fails(function() table.sort(items) end, "attempt to compare")
  test.equal(items, { 3, 1, "two" })
end)

test.case("objects print by serial, which draw does not move", function()
  local function serial(value) return tonumber(tostring(value):match("0x%x+")) end
  local first = {}
  local function draw() return { {}, {}, pairs { a = 1 } } end
  test.draw(draw)
  test.equal(serial {} - serial(first), 2)
  test.equal(("%s|%p|%5.1f%%"):format(first, first, 1), ("%s|%s|  1.0%%"):format(
    tostring(first), tostring(first):match("0x%x+")))
end)

test.case("math.random follows its seed, and draw has its own stream", function()
  math.randomseed(7)
  local expected = { math.random(1000), math.random(), math.random(-5, 5) }
  math.randomseed(7)
  test.draw(function() math.randomseed(math.random(100)) end)
  test.equal({ math.random(1000), math.random(), math.random(-5, 5) }, expected)
  local seen = {}
  for _ = 1, 200 do seen[math.random(3)] = true end
  test.equal(seen, { true, true, true })
  test.fails(function() math.random(2, 1) end, "interval is empty")
end)
