-- Online play: random matches of Duel on a bad line, the cost of a rollback, and a full relay.
-- GHOST_MATCHES sets the number of matches.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local build = e2e.ghost:match("(.*)/")
local program = build .. "/tests/bench_net"
e2e.ok { program = "cmake", "--build", build, "--target", "bench_net" }

e2e.case("matches", function()
  io.write(e2e.ok { program = program, "matches", "games/duel", os.getenv("GHOST_MATCHES") or 100, e2e.path() }.out)
end)

e2e.case("rollback", function()
  local game = e2e.folder { ["main.lua"] = [[
    local things = {}
    for i = 1, 18000 do things[i] = { x = i, y = 0, speed = i % 7 } end
    ghost.physics.set_gravity(0, 500)
    ghost.physics.body { type = "static", chain = { 0, 0, 0, 600, 800, 600, 800, 0 } }
    for i = 0, 99 do ghost.physics.body { x = 50 + i % 20 * 35, y = i * 4, circle = 12, bounce = 1, sleep = false } end
    return { update = function(dt)
      for i = ghost.app.tick % 10 + 1, #things, 10 do things[i].y = things[i].y + things[i].speed * dt end
    end }]] }
  io.write(e2e.ok { program = program, "rollback", game, 0, e2e.path() }.out)
end)

e2e.case("relay", function()
  local SECONDS = 10
  local relay = e2e.start { "relay", "127.0.0.1:0" }
  relay:expect("\n")
  local address = relay:out():match("on (%S+)")
  local function seconds_used()
    local user, system = e2e.read("/proc/" .. relay.pid .. "/stat"):match("%) " .. ("%S+ "):rep(11) .. "(%d+) (%d+)")
    return (user + system) / 100
  end
  local load = e2e.start { program = program, "rooms", address, 500, SECONDS + 1 }
  load:expect("ready")
  local before = seconds_used()
  local probe = e2e.ok { program = program, "rooms", address, 1, SECONDS }
  local share = (seconds_used() - before) / SECONDS
  print(("net relay %s core_percent=%.0f %s"):format(load:wait().out:match("rooms[^\n]*"), share * 100,
    probe.out:match("median[^\n]*")))
end)

e2e.finish()
