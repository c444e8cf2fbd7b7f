local camera, input, net, test = ghost.camera, ghost.input, ghost.net, ghost.test
local game = require "main"

local BAD = { players = 4, delay = 150, jitter = 30, loss = 5 }
local mode = net.data().mode
local refusals = {}

local LOCAL = {
  ["ghost.net.local_player"] = function() return net.local_player end,
  ["ghost.net.ping"] = function() return net.ping end,
  ["ghost.window.focused"] = function() return ghost.window.focused end,
  ["ghost.window.fullscreen"] = function() return ghost.window.fullscreen end,
  ["ghost.app.headless"] = function() return ghost.app.headless end,
  ["what is saved"] = function() return ghost.save.read("slot") end,
  ["the language"] = function() return ghost.locale.text("hello") end,
  ["ghost.save.read_file: what is saved"] = function() return ghost.settings.get("hints") end,
  ["the time zone"] = function() return os.date("%H") end,
  ["the clock"] = ghost.debug.clock,
  ["the touch screen"] = input.touches,
  ["key:j"] = function() return input.down("key:j") end,
}

function game.each_tick()
  if mode == "local" and ghost.app.tick == 1 then
    for what, read in pairs(LOCAL) do refusals[what] = select(2, pcall(read)) end
    for i = 1, 120 do input.bind("extra" .. i, {}) end
    refusals.extra = select(2, pcall(input.down, "extra120"))
  elseif mode == "cameras" then
    for player = 1, 2 do
      camera.set_player(player)
      camera.set_position(player * 1000, 0)
    end
  elseif mode == "ending" then
    -- Only a wrong guess has the second player hold the button when the first presses it.
    assert(not (input.pressed("jump", 1) and input.down("jump", 2)), "a predicted error")
    if input.pressed("enter", 2) then net.finish() end
  elseif mode == "saving" and input.pressed("jump", 2) then
    ghost.save.write("slot", { jumps = game.jumps[2] })
  end
end

function game.each_frame()
  if mode == "local" then
    for _, read in pairs(LOCAL) do read() end
  elseif mode == "cameras" and ghost.app.tick > 0 then
    assert(camera.x == (net.local_player < 3 and net.local_player * 1000 or 400))
  end
end

local function tap(name)
  test.press(name)
  test.ticks(3)
  test.release(name)
  test.ticks(3)
end

test.case("offline there is no match, and player 1 is local", function()
  test.equal({ net.players, net.name(1), net.data(), net.profile(1) }, { nil, nil, {}, {} })
  test.equal(net.local_player, 1)
  net.leave(1)
  test.press("mouse:x", 12)
  test.ticks()
  test.equal(net.pointer(2), 12)
end)

test.case("offline, finish restarts", function()
  net.finish()
  test.ticks()
end, function() test.equal(ghost.app.tick, 0) end)

test.case("the lobby refuses what is too large or cannot be sent", function()
  for message, options in pairs {
    ["the limit is 1024"] = { profile = { ("x"):rep(2000) } },
    ["limit of 120 bytes"] = { address = ("x"):rep(121) },
    ["from 2 to 4"] = { players = 5 },
    ["function"] = { data = { print } },
  } do
    local ok, problem = pcall(net.lobby, options)
    assert(not ok and problem:find(message, 1, true), problem)
  end
end)

test.match("each player's presses count once, under their number", BAD, function()
  test.equal({ net.players, net.name(4), input.pad_count }, { 4, "Player 4", 4 })
  for _ = 1, 5 do tap("jump@3") end
  tap("key:j")
  test.press("left@2", 0.6)
  test.ticks(40)
  test.equal(game.jumps, { 1, 0, 5, 0 })
  test.near(input.value("left", 2), 0.6, 1 / 255)
  test.equal(game.drawn, 0)
end)

test.match("the mouse is shared", { players = 2 }, function()
  test.press("mouse:x", 300)
  test.press("mouse:left")
  test.wait(function() return input.pressed("mouse:left") end)
  test.equal({ input.mouse_x, net.pointer(1), (net.pointer(2)) }, { 300, 300, 0 })
  test.equal(game.jumps, { 1, 0, 0, 0 })
end)

test.match("a player drops, and joins again", BAD, function()
  test.press("right@2")
  test.ticks(100)
  test.disconnect(2)
  test.wait(function() return not net.name(2) end)
  test.equal({ input.down("right", 2), input.pad_count }, { false, 3 })
  test.ticks(100)
  test.reconnect(2)
  test.wait(function() return net.name(2) end)
  test.ticks(20)
  tap("jump@2")
  test.wait(function() return game.jumps[2] == 1 end)
  test.equal({ table.unpack(game.events, 4) }, { "player_joined 4", "player_left 2", "player_joined 2" })
end)

test.match("what differs between machines is for draw alone", { data = { mode = "local" } }, function()
  test.ticks(2)
  assert(refusals.extra:find("past the first 120 actions"))
  for what in pairs(LOCAL) do
    local expected = what .. " differs between the machines of an online match; "
    assert(tostring(refusals[what]):find(expected, 1, true), what .. ": " .. tostring(refusals[what]))
  end
end)

test.match("each player sees through their own camera", { players = 3, data = { mode = "cameras" } }, function()
  test.ticks(5)
  test.equal(camera.x, 400)
end)

test.match("an error in a wrongly predicted tick is none", { delay = 200, data = { mode = "ending" } }, function()
  test.press("jump@2")
  test.ticks(40)
  test.release("jump@2")
  test.ticks(4)
  test.press("jump@1")
  test.wait(function() return game.jumps[1] == 1 end)
  test.press("enter@2")
  test.wait(function() return input.down("enter", 2) end)
end)

test.match("a save is written when its tick is confirmed", { delay = 100, data = { mode = "saving" } }, function()
  tap("jump@2")
  test.wait(function() return game.jumps[2] == 1 end)
  test.equal(ghost.save.read("slot"), { jumps = 1 })
end)
