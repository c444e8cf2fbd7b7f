-- What logging 10,000 lines a second costs a frame, when standard error is read slowly or never.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local GAME = [[
  local clock, log = ghost.debug.clock, ghost.log
  local FRAMES, LINES = 240, 167
  local game, times = {}, {}
  function game.update()
    local tick, start = ghost.app.tick, clock("wall")
    for i = 1, LINES do log.warn("line", i, "of tick", tick, "with a few words after it") end
    times[tick] = (clock("wall") - start) * 1e3
    if tick < FRAMES then return end
    start = clock("thread")
    for _ = 1, 1e6 do log.debug("skipped") end
    table.sort(times)
    print(("log reader=%s median_ms=%.2f worst_ms=%.2f skipped_line_ns=%.0f"):format(
      ghost.app.args[1], times[FRAMES // 2], times[FRAMES], (clock("thread") - start) * 1e3))
    ghost.app.quit(0)
  end
  return game]]

-- Each leaves after the game's four seconds, which spares the wait for the rest at exit.
local READERS = {
  { "slow", "for _ in $(seq 50); do head -c 1000 >/dev/null; sleep 0.1; done" },
  { "stuck", "sleep 5" },
}

e2e.case("log", function()
  local game = e2e.folder { ["main.lua"] = GAME }
  for _, reader in ipairs(READERS) do
    io.write(e2e.shell(("{ %s run %s --headless --pace realtime -- %s 2>&1 >&3 | (%s); } 3>&1")
      :format(e2e.quote(e2e.ghost), e2e.quote(game), reader[1], reader[2])))
  end
end)
e2e.finish()
