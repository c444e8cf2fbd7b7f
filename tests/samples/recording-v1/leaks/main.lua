-- run.rec is 120 ticks of this game in Ghost 0.1.0, which kept every label and emitter, and did not
-- call the second handler of a pair that the first had destroyed.
local world, hits = ghost.world, 0
local function hit()
  hits = hits + 1
  ghost.debug.watch(hits)
end

world.on_overlap("shot", "enemy", world.destroy)
world.on_overlap("enemy", "shot", hit)

return {
  update = function()
    local tick = ghost.app.tick
    for i = 1, 200 do world.spawn { lifetime = 0.1, image = ghost.render.label { text = tick * i } } end
    for i = 1, 20 do ghost.particles.emitter { burst = 2, lifetime = 0.05, once = i % 3 == 0 } end
    world.spawn { tags = "shot", radius = 1, x = tick * 10 }
    world.spawn { tags = "enemy", radius = 1, x = tick * 10 }
  end,
  quit = function() print(hits, tostring(ghost.particles.emitter())) end,
}
