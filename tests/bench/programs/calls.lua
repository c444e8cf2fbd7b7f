-- What it costs to reach Ghost from Lua, in nanoseconds of processor time, less the loop's own.
package.path = "tests/e2e/support/?.lua;" .. package.path
local e2e = require "e2e"

local GAME = [[
local function time(work)
  local job = load("local entity, plain, module, v = ... for _ = 1, 200000 do "
    .. ("local _ = " .. work .. "; "):rep(10) .. "end")
  local entity, best = ghost.world.spawn { x = 1 }, math.huge
  for _ = 1, 5 do
    local start = ghost.debug.clock("thread")
    job(entity, { x = 1, tile = print }, ghost.assets, ghost.vec2(3, 4))
    best = math.min(best, ghost.debug.clock("thread") - start)
  end
  return best / 2e6 * 1e9
end
return { init = function()
  local loop = time("1")
  for _, work in ipairs { "plain.x", "entity.x", "plain.tile", "module.tile", "v+v*0.5" } do
    print(("calls job=%s ns=%.1f"):format(work, time(work) - loop))
  end
end }]]

e2e.case("calls", function()
  local game = e2e.folder { ["main.lua"] = GAME, ["game.json"] = '{"limits": {"tick_seconds": 600}}' }
  io.write(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out)
end)
e2e.finish()
