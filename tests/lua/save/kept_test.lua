local test, save = ghost.test, ghost.save
local at_start = save.read("old") -- Each case loads this file after the game's own start.

for round = 1, 2 do
  test.from_saves("a case starts from a fresh copy of kept saves, round " .. round, "kept", function()
    test.equal(at_start.name, "Ada")
    test.equal(save.read_file("notes/a.txt"), "kept\n")
    save.write("old", { name = "Bea" })
    ghost.app.restart()
    test.ticks(1)
  end, function()
    test.equal(at_start.name, "Bea")
  end)
end

test.case("the next case has none", function()
  test.equal(at_start, nil)
  test.fails(function() test.from_saves("lost", "nowhere", print) end, "no folder of saves called 'nowhere'")
end)
