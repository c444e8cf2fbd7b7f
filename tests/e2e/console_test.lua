-- The console on standard input, under a pseudo-terminal.
local e2e = require "e2e"

local GAME = {
  ["main.lua"] = [[
local enemy = require "enemy"
local game = {}
local speed = 10
local player = { hp = 3, items = { "sword", "key" } }
player.self = player
-- Gives back what was lost.
local function heal(amount) player.hp = player.hp + amount end
local broken = false
function game.update()
  ghost.debug.watch("speed", speed + enemy.rate() + player.hp)
  if broken then error("broken on purpose") end
end
function game.reloaded() print("was reloaded") end
function game.quit() print("at the end", speed, enemy.rate(), heal ~= nil) end
return game
]],
  ["enemy.lua"] = "local BASE <const> = 0\nlocal rate = 1\nreturn { rate = function() return BASE + rate end }\n",
}

local Session = {}
Session.__index = Session

function Session:send(keys)
  self.keys:write(keys)
  self.keys:flush()
end

-- Types a line, and waits for `answer` to follow it.
function Session:ask(line, answer)
  self:send(line .. "\n")
  self.process:expect(answer)
end

local function start(options, after)
  local fifo, game = e2e.path("keys"), e2e.folder(GAME)
  e2e.shell("mkfifo " .. e2e.quote(fifo))
  local keys = assert(io.open(fifo, "r+"))
  local command = ("%s %s run %s --headless --pace realtime --keep-going %s%s"):format(
    after and "" or "exec", e2e.quote(e2e.ghost), e2e.quote(game), options or "", after or "")
  local process = e2e.start { program = "script", "-qefc", command, "/dev/null", stdin = fifo,
    env = { SHELL = "/bin/sh" } }
  process:expect("> ")
  return setmetatable({ keys = keys, process = process, game = game }, Session)
end

e2e.case("it prints values, and reads and writes top-level locals", function()
  local session = start()
  session:ask("1 + 1, 'a\\n'", '2, "a\\n"')
  session:ask("player.items", '{ "sword", "key" }')
  session:ask("player", "  self = <cycle>")
  session:ask("ghost.vec2(1, 2) * 2", "(2, 4)")
  session:ask("ghost.physics.body { x = 7, circle = 1 }", "  x = 7.0,")
  session:ask("for i = 1, 3 do", ">> ")
  session:ask("heal(i) end return player.hp * 111", "999")
  session:ask("locals('enemy').rate = 41 return enemy.rate() + 1", "42")
  session:ask("locals('enemy').rat = 1", 'no top-level local "rat"')
  session:ask("locals('enemy').BASE = 1", "'BASE' is <const>")
  session:ask("locals('enemi')", "enemy.lua")
end)

e2e.case("it edits, completes and recalls lines, and gives the terminal back", function()
  local session = start("", "; stty -a")
  session:ask("play\t.it\t[2]", '"key"')
  session:send("ghost.physics.set_v\t")
  session.process:expect("ghost.physics.set_velocity")
  session:send("\21ghost.app.ti\t")
  session.process:expect("tick  tick_rate  time  ")
  session:ask("\21" .. "2*é\127" .. "1\27[D2", "42")
  session:ask("\27[A\27[H10*", "420")
  session:send("ghost.app.quit()\n")
  local out = session.process:wait().out
  assert(out:find(" icanon") and out:find(" echo "), out)
end)

e2e.case("help describes the API and the game's own functions", function()
  local session = start()
  session:ask("help(ghost.timer.after)", "ghost.timer.after(seconds: number, callback: function")
  session.process:expect("unscaled?: boolean")
  session:ask("help(ghost.physics)", "functions: ")
  session:ask("help 'Body'", "  vx: number")
  session:ask("help(heal)", "-- Gives back what was lost.")
  session:ask("help(42)", "no help for 42")
end)

e2e.case("lines are recorded and replay, those that fail too", function()
  local recording = e2e.path("console.rec")
  local session = start("--record " .. e2e.quote(recording))
  session:ask("speed = math.random(1000) return 'set' .. 1", "set1")
  session:ask("locals('enemy').rate = 5 error('oo' .. 'ps')", "\nconsole:1: oops")
  session:ask("ghost.timer.after(0.05, function() print('sti' .. 'll on') end)", "still on")
  session:send("ghost.app.quit()\n")
  local live = session.process:wait()
  e2e.equal(live.status, 0)
  e2e.lacks(live.out, "was reloaded")
  local ending = live.out:match("at the end\t%d+\t5")
  e2e.contains(e2e.ok { "replay", recording, session.game, "--headless" }.out, assert(ending))
end)

e2e.case("a line reads a halted game, and leaves it halted", function()
  local session = start()
  session:ask("broken = true", "broken on purpose")
  session:ask("broken = false at = ghost.app.tick return player.hp * 111", "333")
  for i = 1, 5 do session:ask(("'moved ' .. ghost.app.tick - at + %d"):format(i), "moved " .. i) end
  session:send("\3")
  e2e.equal(session.process:wait().status, 1)
end)

e2e.case("standard input that is no terminal is not read", function()
  local lines = e2e.write(e2e.path(), "print('typed')\n")
  local result = e2e.ok { "run", e2e.folder(GAME), "--headless", "--pace", "realtime", "--ticks", 5,
    stdin = lines }
  e2e.equal(result.out, "at the end\t10\t1\ttrue\n")
end)

e2e.finish()
