-- Times the export of a game with 50 MB of assets, and the exported file's first and later starts.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local RUNS = 5

-- The median of the wall-clock and of the processor seconds.
local function timed(command)
  local walls, processors = {}, {}
  for run = 1, RUNS do
    local words = command()
    local result = e2e.ok { program = "/usr/bin/time", env = words.env, "-f", "%e %U %S",
      table.unpack(words) }
    local wall, user, system = result.err:match("(%S+) (%S+) (%S+)\n$")
    walls[run], processors[run] = tonumber(wall), user + system
  end
  table.sort(walls)
  table.sort(processors)
  return walls[RUNS // 2 + 1], processors[RUNS // 2 + 1]
end

e2e.case("export", function()
  local game, out = e2e.folder { ["main.lua"] = "return {}" }, e2e.path("game")
  -- Four fifths do not compress, like images and sounds; the rest is text in small files.
  e2e.shell([[head -c 40000000 /dev/urandom | split -b 200000 - media &&
    seq 10000000 | head -c 10000000 | split -b 10000 -a 3 - text]], game)
  local keys = e2e.folder()
  e2e.ok { "pak", "keygen", "studio", cwd = keys }
  local sealed = { "sealed", "--sign", keys .. "/studio.key", "--encrypt", "word" }
  for _, form in ipairs { sealed, { "plain" } } do
    local wall, processor = timed(function()
      return { e2e.ghost, "export", game, "-o", out, table.unpack(form, 2) }
    end)
    print(("export form=%s assets_mb=50 wall_s=%.2f cpu_s=%.2f target_s=2"):format(
      form[1], wall, processor))
  end
  local kept = e2e.path("cache")
  for _, start in ipairs { "first", "later" } do
    local wall, processor = timed(function()
      return { env = { XDG_CACHE_HOME = start == "first" and e2e.path("cache") or kept },
        out, "--headless", "--ticks", 1 }
    end)
    print(("export start=%s wall_s=%.2f cpu_s=%.2f"):format(start, wall, processor))
  end
end)
e2e.finish()
