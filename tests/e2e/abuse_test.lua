-- Calls every function of the API with wrong types, extreme numbers, and dead and foreign handles,
-- from every place. A call may raise, and so may the tick after it; the host must live.
-- GHOST_ABUSE_SEED picks other calls.
local e2e = require "e2e"

local files = e2e.folder { ["definitions.txt"] = e2e.ok { "api", "definitions" }.out,
  ["tunes/a.ogg"] = e2e.read("docs/examples/theme.ogg") }

local modules = {}
for module in e2e.read(files .. "/definitions.txt"):gmatch("\nghost%.([%w_]+) = ") do
  modules[#modules + 1] = module
end

local total, unaccepted = 0, 0
for _, filter in ipairs(table.move(modules, 1, #modules, 2, { "every field" })) do
  e2e.case(filter, function()
    local result = e2e.run { "test", "tests/e2e/abuse", "--mount", "docs/examples", "--mount", files,
      "--seed", os.getenv("GHOST_ABUSE_SEED") or 1, "--log", "off",
      "--filter", ": " .. filter .. (filter:find(" ") and "" or ".") }
    local passed, failed, skipped = result.out:match("(%d+) passed, (%d+) failed, (%d+) skipped\n$")
    assert(passed, ("status %d after:\n%s%s"):format(result.status, result.out:sub(-400), result.err))
    for name in result.out:gmatch("skip  %S+ (%S+)") do print("      accepted no call: " .. name) end
    for name in result.out:gmatch("FAIL  %S+ (%S+)") do print("      failed a later tick: " .. name) end
    total, unaccepted = total + passed + failed + skipped, unaccepted + skipped + failed
  end)
end

e2e.case("nine functions in ten accepted some call, and got through every place", function()
  assert(total > 350 and unaccepted < total / 10, unaccepted .. " of " .. total)
end)

e2e.finish()
