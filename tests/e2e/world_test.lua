-- The world in a running game: between ticks in a real window.
local e2e = require "e2e"

e2e.case("in a window, entities are drawn and read between their ticks", function()
  local game = e2e.folder {
    ["game.json"] = '{"title": "Between", "width": 100, "height": 100, "tick_rate": 2}',
    ["main.lua"] = [[
      local entity
      return {
        init = function() entity = ghost.world.spawn { vx = 2 } end,
        draw = function()
          local app = ghost.app
          if app.tick == 0 or app.alpha < 0.1 or app.alpha > 0.9 then return end
          print(entity.x - (app.tick - 1 + app.alpha))
        end,
      }]],
  }
  local process = e2e.display():start { "run", game }
  process:expect("\n")
  e2e.near(tonumber(process:out():match("[^\n]+")), 0, 1e-4)
end)

e2e.finish()
