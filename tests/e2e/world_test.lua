-- The world in a running game: between ticks in a real window, and through a reload.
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

e2e.case("a reload changes handlers and effects, and keeps the entities", function()
  local source = [[
    local emitter
    return {
      init = function()
        emitter = ghost.particles.emitter { effect = ghost.assets.particles("a.particles") }
        ghost.world.spawn { radius = 1, tags = "cell" }
        ghost.world.spawn { radius = 1, tags = "cell" }
        ghost.world.on_overlap("cell", "cell", function()
          print("WORD", ghost.world.count, emitter.count)
        end, "stay")
      end,
    }]]
  local effect = '{"rate": 600, "lifetime": 3600, "max": MOST}'
  local game = e2e.folder {
    ["main.lua"] = source:gsub("WORD", "old"), ["a.particles"] = effect:gsub("MOST", "3"),
  }
  local process = e2e.start { "run", game, "--headless", "--pace", "realtime" }
  process:expect("old\t2\t3\n")
  e2e.write(game .. "/main.lua", (source:gsub("WORD", "new")))
  e2e.write(game .. "/a.particles", (effect:gsub("MOST", "5")))
  process:expect("new\t2\t5\n")
end)

e2e.case("the benchmark scenes do their work, and make no garbage", function()
  local function scene(name, size)
    local out = e2e.ok { "run", "tests/bench/ghost/" .. name, "--headless",
      "--mount", "tests/bench/common", "--", size }.out
    e2e.contains(out, " garbage_bytes=0 ")
    return tonumber(out:match("=(%d+)\n"))
  end
  e2e.near(scene("entities", 2000), 396, 20) -- Their mean x.
  e2e.near(scene("particles", 2000), 1980, 40) -- How many are alive.
  e2e.near(scene("crowd", 500), 110, 25) -- Their mean distance from the player.
end)

e2e.case("a replay without `draw` is the same, though `draw` kept objects from being freed", function()
  local game = e2e.folder { ["main.lua"] = [[
    local latest, drawn = {}, {}
    return {
      update = function()
        for i = 1, 200 do
          latest = { ghost.render.label { text = i }, ghost.particles.emitter { burst = i % 2, lifetime = 0.05 } }
        end
        local font = ghost.assets.style_font { outline = ghost.app.tick % 20 }
        ghost.debug.watch(("%s %s %p %p"):format(latest[1], latest[2], {}, font))
      end,
      draw = function()
        drawn[#drawn + 1] = { latest, ghost.assets.style_font { outline = 3 } }
        ghost.assets.new_texture { width = 1024, height = 1024 }
      end,
    }]] }
  local recording = e2e.path("freed.rec")
  e2e.ok { "run", game, "--headless", "--ticks", 600, "--record", recording }
  e2e.ok { "replay", recording, game, "--headless", "--no-draw" }
end)

e2e.case("a recording of 0.1.0 that diverges names that version, and plays all its input", function()
  local game = "tests/samples/recording-v1/leaks"
  local result = e2e.run { "replay", game .. "/run.rec", game, "--headless" }
  e2e.equal(result.status, 1)
  assert(result.err:find("diverged at tick %d+, [^\n]*; it was recorded with Ghost 0%.1%.0\n$"), result.err)
  e2e.equal(select(2, result.err:gsub("diverged", "")), 1)
  e2e.contains(result.out, "120\tghost.Emitter")
end)

e2e.finish()
