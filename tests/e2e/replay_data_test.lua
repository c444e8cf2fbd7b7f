-- What a replay sees of the game's own data, and of the world outside it.
local e2e = require "e2e"

local function record(game, ...)
  local recording = e2e.path("run.rec")
  return recording, e2e.ok { "run", game, "--headless", "--ticks", 130, "--record", recording, ... }
end

local function replay(recording, game, ...)
  return e2e.run { "replay", recording, game, "--headless", ... }
end

local function edit(game, old, new)
  local source = e2e.read(game .. "/main.lua")
  local first, last = assert(source:find(old, 1, true))
  e2e.write(game .. "/main.lua", source:sub(1, first - 1) .. new .. source:sub(last + 1))
end

local GAME = [[
  local game, player, lives, bag = {}, { score = 0 }, 3, {}
  local level = require "level"
  local RED, widths, frames, queue = { 1, 0, 0 }, {}, 0, {}
  local walk = coroutine.wrap(function()
    local steps = 0
    while true do steps = steps + 1; coroutine.yield() end
  end)
  function game.init() ghost.world.spawn { data = { hp = 5 } } end
  function game.update()
    walk()
    player.dirty, player.flash, queue = true, true, { ghost.app.tick }
    if ghost.app.tick == 75 then player.score = player.score + 10 --[=[rule]=] end
  end
  function game.draw()
    frames = frames + 1
    widths[frames], player.dirty, player.flash, player.drawn = { frames }, false, nil, frames
    queue[1] = nil
    ghost.render.rect(RED[1], lives, #bag + level.number, 1)
  end
  function game.quit() ghost.save.write("best", { 7 }) end
  return game
]]

local function new_game()
  return e2e.folder { ["main.lua"] = GAME, ["level.lua"] = "return { number = 1 }" }
end

for _, case in ipairs {
  { "+ 10", "- 10", "between tick 61 and tick 1[23]0: player.score is %-10, and was 10" },
  { "player.score = player.score + 10", "", "player.score is 0, and was 10" },
  { "--[=[rule]=]", "lives = 2", "lives is 2, and was 3" },
  { "--[=[rule]=]", "bag.sword = 'sharp'", 'bag.sword is "sharp", and was nil' },
  { "--[=[rule]=]", "level.number = 1.5", "level.number is 1.5, and was nil" },
  { "steps + 1", "steps + 2", "steps is 120, and was 60" },
  { "hp = 5", "hp = 6", "entity.data.hp is 6, and was 5" },
  { "{ 7 }", "{ 8 }", "at tick 130: what it saved to 'best' is not what the run saved" },
} do
  e2e.case("a replay says: " .. case[3]:gsub(".*: ", ""):gsub("%%", ""), function()
    local game = new_game()
    local recording = record(game)
    edit(game, case[1], case[2])
    local result = replay(recording, game)
    e2e.equal(result.status, 1)
    assert(result.err:find(case[3]), result.err)
  end)
end

e2e.case("what draw writes, and edits to drawing, fail no replay and cause no warning", function()
  for _, recorded in ipairs { "--no-draw", "--keep-going" } do
    local game = new_game()
    local recording, live = record(game, recorded)
    e2e.equal(live.err, "")
    edit(game, "{ 1, 0, 0 }", "{ 0, 1 }")
    edit(game, "function game.draw()", [[
      -- A comment.
      local hero, SHADOW = player, { 2 }
      local function shade() return hero.score + SHADOW[1] end
      function game.draw() hero.shade = shade()]])
    for _, replayed in ipairs { "--no-draw", "--keep-going" } do
      local result = replay(recording, game, replayed)
      assert(result.status == 0, result.err)
    end
  end
end)

e2e.case("a value beside a very long list is compared, and the list at the end", function()
  local source = [[
    local list, score = {}, 0
    return { init = function() for i = 1, 30000 do list[i] = { i } end end,
      update = function() score = 1; list[29000][1] = 1 end }]]
  for old, new in pairs { ["score = 1"] = "score = 2", ["[1] = 1"] = "[1] = 2" } do
    local game = e2e.folder { ["main.lua"] = source }
    local recording = record(game)
    edit(game, old, new)
    e2e.contains(replay(recording, game).err,
      old == "score = 1" and "tick 60: score is 2" or "list[29000][1] is 2, and was 1")
  end
end)

e2e.case("a run names each value that draw wrote and update reads, once", function()
  local game = e2e.folder { ["main.lua"] = [[
    local button, menu, scratch = nil, {}, {}
    return { update = function()
      scratch.x = 1
      local _ = button and button.x, scratch.x
      if ghost.app.tick == 50 then _ = menu.width, Hover end
    end, draw = function() button, menu.width, scratch.x, Hover = { x = 1 }, 2, 3, 4 end }]] }
  local _, live = record(game)
  local named = {}
  for line, name in live.err:gmatch("main.lua:(%d+): update reads (%S+), which draw wrote") do
    named[#named + 1] = name .. "@" .. line
  end
  e2e.equal(table.concat(named, " "), "button@4 menu.width@5 Hover@5")
end)

local function same_again(recording, game, live, ...)
  local again = replay(recording, game, ...)
  assert(again.status == 0, again.err)
  e2e.equal(again.out, live.out)
end

e2e.case("a replay has the run's time zone, in draw too", function()
  local game, recording = e2e.folder { ["main.lua"] = [[
    local function tell()
      print(os.date("%H %z"), os.date("*t").hour, os.time { year = 2001, month = 1, day = 1 })
    end
    return { init = tell, draw = tell }]] }, e2e.path("zone.rec")
  local live = e2e.ok { "run", game, "--headless", "--ticks", 2, "--record", recording,
    env = { TZ = "NZST-12" } }
  e2e.contains(live.out, "\t12\t978307200\n")
  e2e.equal(e2e.ok { "replay", recording, game, "--headless", env = { TZ = "PST8" } }.out, live.out)
end)

e2e.case("a replay has the saves that draw read, and the paks in the save folder", function()
  local saves = e2e.folder { ["mods/one/deep/a.txt"] = "modded", ["note.txt"] = "old" }
  local game = e2e.folder { ["main.lua"] = [[return {
    init = function() ghost.pak.mount("mods/one"); print(ghost.pak.read("deep/a.txt")) end,
    update = function() if ghost.app.tick == 70 then ghost.save.write_file("note.txt", "new") end end,
    draw = function() print((ghost.save.read_file("note.txt"))) end }]] }
  local recording, live = record(game, "--save-dir", saves)
  e2e.equal(live.out, "modded\n" .. ("old\n"):rep(69) .. ("new\n"):rep(61))
  same_again(recording, game, live)
end)

e2e.case("a replay has the files as they were: listed, missing, or large and edited", function()
  local function level(speed) return speed .. (" "):rep(1500000) end
  local game = e2e.folder { ["levels/1.txt"] = level(1), ["main.lua"] = [[return {
    init = function()
      print(#ghost.pak.list("levels"), #ghost.pak.files(), ghost.pak.has_folder("more"),
        io.open("levels/2.txt") ~= nil, tonumber(ghost.assets.text("levels/1.txt")))
    end,
    reloaded = function() print("edited"); ghost.app.quit() end }]] }
  local recording = e2e.path("files.rec")
  local run = e2e.start { "run", game, "--headless", "--pace", "realtime", "--record", recording }
  run:expect("1\t2\tfalse\tfalse\t1\n")
  e2e.write(game .. "/more/3.txt", "three")
  e2e.write(game .. "/levels/2.txt", "two")
  e2e.write(game .. "/levels/1.txt", level(2))
  same_again(recording, game, run:wait())
end)

e2e.case("a test's case goes on with its next function after a restart", function()
  local game = e2e.folder { ["main.lua"] = [[
    local game = { ticks = 0 }
    function game.update()
      game.ticks = game.ticks + 1
      if game.ticks == 3 then ghost.save.write("best", { 3 }); ghost.app.restart() end
    end
    return game]], ["again_test.lua"] = [[
    local test, game = ghost.test, require "main"
    local function wait() test.ticks(10); error("not restarted") end
    test.case("goes on", wait, function()
      test.ticks(2)
      print("after", game.ticks, ghost.save.read("best")[1])
    end)
    test.case("has no more", wait)
    test.case("too soon", function() end, function() end)]] }
  local result = e2e.run { "test", game }
  local said = result.out .. result.err
  e2e.equal(result.status, 1)
  e2e.contains(said, "after\t2\t3\n")
  e2e.contains(said, "the game restarted")
  e2e.contains(said, "the game did not restart")
  e2e.lacks(said, "not restarted")
end)

e2e.finish()
