-- Online matches between real processes, on loopback.
local e2e = require "e2e"

-- Each player's `right` moves their box. It prints the places at tick 120, or when told how.
local GAME = [[
local input, net = ghost.input, ghost.net
local boxes, score = {}, { bonus = 0 }
local rules = ghost.json.decode(ghost.pak.read("rules.json"))
ghost.events.on("player_left", function(player) print("left " .. player .. " at " .. ghost.app.tick) end)
ghost.events.on("player_joined", function(player)
  if ghost.app.tick > 1 then print("back " .. player .. " at " .. ghost.app.tick) score.last = ghost.app.tick + 60 end
end)
return {
  init = function()
    score.last = tonumber(ghost.app.args[1] or 120)
    for player = 1, net.players do boxes[player] = ghost.physics.body { y = player * 100, box = { 9, 9 } } end
  end,
  update = function()
    local tick = ghost.app.tick
    if tick == 50 then score.bonus = rules.bonus ghost.physics.set_gravity(0, rules.gravity) end
    if tick == 60 then print("under way") end
    for player, box in ipairs(boxes) do ghost.physics.set_velocity(box, input.value("right", player) * 60, 0) end
    if tick ~= score.last then return end
    for player, box in ipairs(boxes) do print(("%s %.0f"):format(net.name(player), box.x)) end
    ghost.app.quit()
  end,
}
]]

local function game(changes)
  local files = { ["main.lua"] = GAME, ["game.json"] = '{"id": "boxes", "version": "1"}',
    ["rules.json"] = '{"bonus": 1, "gravity": 0}' }
  for name, text in pairs(changes or {}) do files[name] = text end
  return e2e.folder(files)
end

local function play(folder, ...)
  local saves = e2e.path("saves")
  local process = e2e.start { "run", folder, "--headless", "--save-dir", saves, ... }
  process.saves = saves
  return process
end

local function holds_right(from, to) return e2e.write(e2e.path(), ("%d right 1\n%d right 0"):format(from, to)) end

local function said(process, stream, pattern)
  return e2e.wait(function() return pattern .. " in " .. process:err() end,
    function() return process[stream](process):match(pattern) end)
end

local function host(folder, ...)
  local process = play(folder, "--host", "127.0.0.1:0", ...)
  return process, said(process, "err", "Hosting at (%S+)\n")
end

local function relay(...)
  return said(e2e.start { "relay", "127.0.0.1:0", ... }, "out", "Relaying on (%S+)\n")
end

local function ends(process, status)
  local result = process:wait()
  assert(result.status == status, ("exit status %d: %s%s"):format(result.status, result.out, result.err))
  return result
end

e2e.case("two play directly over a bad line, and each one's recording replays", function()
  local folder = game()
  local first, address = host(folder, "--name", "Ada", "--input", holds_right(10, 30))
  local second = play(folder, "--join", address, "--input", holds_right(20, 90), "--net-delay", 20,
    "--net-jitter", 10, "--net-loss", 10)
  for _, process in ipairs { first, second } do
    e2e.equal(ends(process, 0).out, "under way\nAda 20\nPlayer 2 70\n")
    local again = e2e.ok { "replay", process.saves .. "/last-match.rec", folder, "--headless" }
    e2e.equal(again.out .. again.err, process:out())
  end
end)

e2e.case("lockstep plays the same", function()
  local folder = game { ["game.json"] = '{"online": {"lockstep": true}}' }
  local first, address = host(folder, "--input", holds_right(10, 30))
  local second = play(folder, "--join", address, "--input", holds_right(20, 90))
  e2e.equal(ends(first, 0).out, "under way\nPlayer 1 20\nPlayer 2 70\n")
  e2e.equal(ends(second, 0).out, first:out())
end)

e2e.case("through a relay, the room's opener drops and comes back, and a spectator sees it all", function()
  local folder, address = game(), relay("--timeout", 200)
  local first = play(folder, "--relay", address, "--name", "Ada", "--pace", "realtime", "--", 1000000)
  local code = said(first, "err", "In room (%S+)")
  local function join(...)
    return play(folder, "--relay", address, "--room", code:lower(), "--pace", "realtime", ...)
  end
  local watcher = join("--watch")
  watcher:expect("In room")
  local second = join("--name", "Bo")
  second:expect("under way")
  first:signal("TERM")
  second:expect("left 1")
  local again = join("--name", "Ada")
  local out = ends(second, 0).out
  assert(out:match("^under way\nleft 1 at %d+\nback 1 at %d+\nAda 0\nBo 0\n$"), out)
  e2e.equal(ends(watcher, 0).out, out)
  e2e.equal(ends(again, 0).out:match("back.*"), out:match("back.*"))
  e2e.lacks(again:out(), "under way")
end)

e2e.case("another game, version or script is refused by name, and the room stays open", function()
  local first, address = host(game())
  for reason, changes in pairs {
    ["the room's game is 'boxes', and this one is 'balls'"] = { ["game.json"] = '{"id": "balls"}' },
    ["version of the game is '1', and this one is '2'"] = { ["game.json"] = '{"id": "boxes", "version": "2"}' },
    ["the room has another main.lua"] = { ["main.lua"] = GAME .. "-- Edited." },
  } do
    e2e.contains(ends(play(game(changes), "--join", address), 1).err, reason)
  end
  ends(play(game { ["main.lua"] = GAME:gsub("\n", "\r\n"), ["tool.lua"] = "" }, "--join", address), 0)
  ends(first, 0)
end)

e2e.case("a desync ends the match with its tick and its value, and leaves a recording", function()
  for rules, expected in pairs {
    ['{"bonus": 1, "gravity": 9}'] = "out of step at tick 50, in physics",
    ['{"bonus": 2, "gravity": 0}'] = "score.bonus is 1, and was 2 for Player 2",
  } do
    local folder = game()
    local first, address = host(folder, "--", 1000)
    local second = play(game { ["rules.json"] = rules }, "--join", address)
    local err = ends(first, 1).err
    e2e.contains(err, expected)
    e2e.contains(ends(second, 1).err, "out of step")
    e2e.ok { "replay", err:match("ghost replay (%S+)"), folder, "--headless" }
  end
end)

e2e.case("a read that differs between machines stops both, and says what to do", function()
  for code, expected in pairs {
    ["ghost.save.read('x')"] = "main.lua:1: ghost.save.read: what is saved differs between the machines",
    ["local _ = ghost.input.mouse_x"] = 'share it with "mouse": true',
  } do
    local folder = game { ["main.lua"] = ("return { update = function() %s end }"):format(code) }
    local first, address = host(folder)
    e2e.contains(ends(play(folder, "--join", address), 1).err, expected)
    e2e.contains(ends(first, 1).err, expected)
  end
end)

e2e.case("a restart is a new match with a new seed", function()
  local folder = game { ["main.lua"] = [[return { update = function()
    if ghost.app.tick < 20 then return end
    print(ghost.app.seed)
    if ghost.app.seed == 8 then ghost.app.quit(3) else ghost.app.restart() end
  end }]] }
  local first, address = host(folder, "--seed", 7)
  e2e.equal(ends(play(folder, "--join", address), 3).out, "7\n8\n")
  e2e.equal(ends(first, 3).out, "7\n8\n")
end)

e2e.case("a wrong way in is explained", function()
  local folder, address = game(), relay("--rooms", 1, "--timeout", 200)
  play(folder, "--relay", address):expect("In room")
  for expected, words in pairs {
    ["there is no room with that code"] = { 1, "--relay", address, "--room", "0000-0000-0000" },
    ["'abc' is no room code"] = { 1, "--relay", address, "--room", "abc" },
    ["a relay needs a room's code"] = { 1, "--join", address },
    ["the relay is full"] = { 1, "--relay", address },
    ["the port is taken"] = { 1, "--host", address },
    ["'127.0.0.1' is no address"] = { 1, "--join", "127.0.0.1" },
    ["cannot go with --trust"] = { 1, "--join", address, "--trust" },
    ["--room needs --relay"] = { 2, "--room", "0000-0000-0000" },
    ["only one of"] = { 2, "--host", address, "--join", address },
  } do
    e2e.contains(ends(play(folder, table.unpack(words, 2)), words[1]).err, expected)
  end
end)

e2e.case("a script gets no socket", function()
  local main = "return { update = function() ghost.net.lobby { address = '127.0.0.1:9' } print('asked') end }"
  local refused = e2e.run { "run", game { ["main.lua"] = main }, "--headless", "--ticks", 1 }
  e2e.contains(refused.err, "game.json does not allow online play")
  local process = play(game { ["main.lua"] = main, ["game.json"] = '{"online": {}}' }, "--pace", "realtime")
  process:expect("asked\nasked\n")
  e2e.lacks(e2e.shell(("ls -l /proc/%d/fd/ | awk '$9 > 2'"):format(process.pid)), "socket")
end)

e2e.case("the lobby joins by the address that it shows, and takes the match back", function()
  local folder = game { ["game.json"] = '{"title": "Lobby", "online": {}}', ["main.lua"] = [[
    local net = ghost.net
    return {
      init = function()
        print(net.players and "match with " .. net.profile(2).hat or "offline")
        if not net.players then net.lobby { name = "Bo", address = ghost.app.args[1], profile = { hat = "fez" } } end
      end,
      update = function() if net.players and ghost.input.pressed("primary", 2) then net.finish() end end,
    }]] }
  local first, address = host(folder, "--pace", "realtime")
  local display = e2e.display()
  local second = display:start { "run", folder, "--log", "info", "--", address }
  display:focus("Lobby")
  second:expect("the lobby is open")
  e2e.wait("the room", function()
    display:xdotool("mousemove", "--window", display:focus("Lobby"), 290, 405, "click", 1)
    return second:err():find("connecting to " .. address, 1, true)
  end)
  e2e.wait("the match", function()
    if second:err():find("in the room") and not second.ready then second.ready = display:xdotool("key", "Return") end
    return second:out():find("match with fez")
  end)
  display:xdotool("key", "space")
  e2e.equal(ends(first, 0).out, "match with fez\n")
  second:expect("match with fez\noffline\n")
end)

e2e.case("each player keeps their own language in a match", function()
  local folder = game { ["locale/texts.csv"] = "key,en,de,fr\nyes,Yes,Ja,Oui\n", ["main.lua"] = [[
    return {
      update = function() if ghost.app.tick == 60 then ghost.app.quit() end end,
      draw = function() if ghost.net.players then print(ghost.locale.text("yes")) end end,
    }]] }
  local function saves(language, version)
    local text = ('{"version": %d, "values": {"language": "%s"}}'):format(version, language)
    return e2e.folder { ["ghost-settings.json"] = text }
  end
  for version, seen in ipairs { "Oui", "Yes" } do -- A file of an unknown version is ignored.
    local first = e2e.start { "run", folder, "--headless", "--save-dir", saves("de", 1), "--host", "127.0.0.1:0" }
    local second = e2e.start { "run", folder, "--headless", "--save-dir", saves("fr", version),
      "--join", said(first, "err", "Hosting at (%S+)\n") }
    e2e.equal(ends(first, 0).out:match("%a+"), "Ja")
    e2e.equal(ends(second, 0).out:match("%a+"), seen)
  end
end)

e2e.finish()
