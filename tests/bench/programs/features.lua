-- Times the main features at a usual size and at ten times that, in milliseconds of processor time.
-- Run it with ./dev bench features
package.path = "tests/e2e/support/?.lua;tests/bench/?.lua;" .. package.path
local e2e = require "e2e"
local sized = require "sized"

local ROUNDS = 3 -- Each runs both sizes. Medians count.

local function measure(job, game)
  if not job.command then
    local ran = e2e.ok { "run", game, "--headless", "--save-dir", e2e.path(), table.unpack(job.options or {}) }
    return sized.time(ran.out)
  end
  local timed = e2e.ok { program = "bash", cwd = game, "-c", 'TIMEFORMAT="%U %S"; time "$@"', "bash",
    e2e.ghost, table.unpack(job.command) }
  local user, system = timed.err:match("(%S+) (%S+)\n$")
  return (user + system) * 1000
end

for _, job in ipairs(require "feature_jobs") do
  local name, size = table.unpack(job)
  e2e.case(name, function()
    local usual_game, large_game, rounds = sized.game(job, size), sized.game(job, size * 10), {}
    for i = 1, ROUNDS do rounds[i] = { measure(job, usual_game), measure(job, large_game) } end
    print(("features job=%s per=%s size=%d cpu_ms=%.2f tenfold_cpu_ms=%.2f time_ratio=%.1f"):format(name,
      (job.code or job.command) and "run" or "frame", size,
      sized.median(rounds, function(usual) return usual end),
      sized.median(rounds, function(_, large) return large end),
      sized.median(rounds, function(usual, large) return large / usual end)))
  end)
end
e2e.finish()
