local test = ghost.test

test.case("# counts past the holes of a constructor, of table.pack and of a filled list", function()
  test.equal({ #{ 1, nil, 3 }, #{ nil, nil, 3 }, #{ 1, nil, 3, nil }, #table.pack(nil, 2), #{ [100] = 1 } },
    { 3, 3, 3, 2, 0 })
  local list = {}
  for i = 1, 10 do list[i] = i end
  list[1], list[4] = nil, nil
  test.equal(#list, 10)
end)

test.case("# gives a border that depends neither on reads nor on the other keys", function()
  for round = 1, 300 do
    local plain, read, crowded = {}, {}, {}
    local size = 1 + round % 40
    for step = 1, 120 do
      local key = step <= size and round % 2 == 0 and step or math.random(size)
      local value = step <= size or math.random(2) == 1 or nil
      plain[key], read[key], crowded[key] = value, value, value
      local _, _ = #read, read[math.random(size)]
      crowded[{}] = true
      if step % 20 == 0 then
        local length = #plain
        assert((length == 0 or plain[length]) and not plain[length + 1])
        test.equal({ #read, #crowded }, { length, length })
      end
    end
  end
end)

test.case("what draw reads does not move #", function()
  local lengths = {}
  for _, draws in ipairs { false, true } do
    local list = {}
    for i = 1, 16 do list[i] = i end
    list[16], list[15], list[14] = nil, nil, nil
    if draws then test.draw(function() return #list end) end
    list[16] = 16
    lengths[#lengths + 1] = #list
  end
  test.equal(lengths[1], lengths[2])
end)
