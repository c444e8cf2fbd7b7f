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

local function set_of(names)
  local set = {}
  for name in names:gmatch("%S+") do set[name] = true end
  return set
end

-- These need a state or an argument that random calls do not make, so they may refuse them all.
local MAY_REFUSE = set_of [[
  app.open_url test.from_saves audio.play_stem audio.set_bus_duck locale.set_fallback
  assets.layer assets.reset_map assets.set_colors physics.move_to tween.value
  render.rects render.sprites world.read world.write
  assets.shader assets.slice class.is input.add_mappings physics.set_target render.pop render.send
  test.match test.disconnect test.reconnect
  test.case test.fails test.replay test.screenshot test.skip test.ticks test.wait timer.wait
  settings.menu ui.end_scroll ui.end_tree ui.window world.set_blend]]
-- A later tick raises an error for these: a restart ends the case, and the others keep a hostile value.
local MAY_FAIL_LATER = set_of "app.restart net.finish tween.to ui.scroll"

-- The lists are those of the default seed. Another may miss a few more functions.
local seed = os.getenv("GHOST_ABUSE_SEED")
local total, faults = 0, {}
for _, filter in ipairs(table.move(modules, 1, #modules, 2, { "every field" })) do
  e2e.case(filter, function()
    local result = e2e.run { "test", "tests/e2e/abuse", "--mount", "docs/examples", "--mount", files,
      "--seed", seed or 1, "--log", "off",
      "--filter", ": " .. filter .. (filter:find(" ") and "" or ".") }
    local passed, failed, skipped = result.out:match("(%d+) passed, (%d+) failed, (%d+) skipped\n$")
    assert(passed, ("status %d after:\n%s%s"):format(result.status, result.out:sub(-400), result.err))
    for name in result.out:gmatch("skip  %S+ (%S+)") do
      if not MAY_REFUSE[name] then faults[#faults + 1] = name .. " accepted no call" end
    end
    for name in result.out:gmatch("FAIL  %S+ (%S+)") do
      if not MAY_FAIL_LATER[name] then faults[#faults + 1] = name .. " failed a later tick" end
    end
    total = total + passed + failed + skipped
  end)
end

e2e.case("every other function accepted some call, and got through every place", function()
  assert(total > 350, total .. " functions were called")
  if not seed then e2e.equal(table.concat(faults, "\n"), "") end
  assert(#faults < total / 25, table.concat(faults, "\n"))
end)

e2e.finish()
