-- Duel is played to its end between Linux, Windows and a browser, through a relay.
local e2e = require "e2e"
local wine = require "wine"

-- Each dashes about for a while in every round. Windows and the browser then walk off the edge.
local function script(seed, direction)
  local lines = {}
  math.randomseed(seed)
  for tick = 1, 3000, 10 do
    local action = ({ "up", "down", "primary" })[math.random(3)]
    if not direction then action = ({ "up", "down" })[tick // 10 % 2 + 1] end
    lines[#lines + 1] = ("%d %s 1\n%d %s 0"):format(tick, action, tick + math.random(2, 6), action)
  end
  lines[#lines + 1] = direction and "1 " .. direction .. " 1"
  return e2e.write(e2e.path("keys.txt"), table.concat(lines, "\n"))
end

local function said(process, stream, pattern)
  return e2e.wait(function() return pattern .. " in " .. process:out() .. process:err() end,
    function() return process[stream](process):match(pattern) end)
end

e2e.case("three systems finish one match, and each replays another's recording", function()
  local address = said(e2e.start { "relay", "127.0.0.1:0", "--timeout", 200 }, "out", "Relaying on (%S+)\n")
  local recordings = { e2e.path("linux.rec"), e2e.path("windows.rec"), e2e.path("web.rec") }
  local function words(place, name, keys, ...)
    return { "run", "games/duel", "--headless", "--no-draw", "--relay", address, "--name", name, "--input", keys,
      "--record", recordings[place], "--save-dir", e2e.path("saves"), ... }
  end
  local linux = e2e.start(words(1, "Linux", script(1), "--players", 3))
  local code = said(linux, "err", "In room (%S+)")
  local windows = wine.start(words(2, "Windows", script(2, "right"), "--room", code))
  said(windows, "err", "In room")
  local browser = e2e.ok { program = "node", "tests/windows/record_in_browser.js", "games/duel", script(3, "right"),
    100000, recordings[3], "--relay", address, "--room", code, "--name", "Browser" }
  local result = linux:wait()
  assert(result.status == 0 and result.out:match("^Linux wins at tick %d+\n$"), result.out .. result.err)
  e2e.contains(browser.out, result.out)
  local other = windows:wait()
  e2e.equal(other.status .. other.out, "0" .. result.out)
  e2e.equal(e2e.ok { "replay", recordings[3], "games/duel", "--headless", "--no-draw" }.out, result.out)
  e2e.equal(wine.ok { "replay", recordings[1], "games/duel", "--headless", "--no-draw" }.out, result.out)
end)

e2e.finish()
