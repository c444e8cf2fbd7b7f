-- Times rewinding after an hour of Sinball under busy random input.
package.path = "tests/e2e/support/?.lua;tests/bench/?.lua;" .. package.path
local e2e, players = require "e2e", require "players"

e2e.case("rewind", function()
  local build = e2e.ghost:match("(.*)/")
  e2e.ok { program = "cmake", "--build", build, "--target", "bench_rewind" }
  local input = e2e.write(e2e.path(), players.script(players.keys))
  io.write(e2e.ok { program = build .. "/tests/bench_rewind", input, e2e.path() }.out)
end)
e2e.finish()
