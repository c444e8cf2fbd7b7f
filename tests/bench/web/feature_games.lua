-- Writes the features' games into the given folder, at both sizes, and prints a line for each pair.
package.path = "tests/e2e/support/?.lua;tests/bench/?.lua;" .. package.path
local e2e = require "e2e"
local sized = require "sized"

local out = table.remove(arg, 1)

e2e.case("games", function()
  for _, job in ipairs(require "feature_jobs") do
    local name, size = table.unpack(job)
    if not (job.command or job.options or job.native) then
      local usual, frames = sized.game(job, size)
      e2e.ok { program = "mv", usual, ("%s/%s-usual"):format(out, name) }
      e2e.ok { program = "mv", (sized.game(job, size * 10)), ("%s/%s-tenfold"):format(out, name) }
      print(("game %s %d %d"):format(name, size, frames))
    end
  end
end)
e2e.finish()
