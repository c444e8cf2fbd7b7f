return {
  draw = function()
    ghost.render.clear(0.1, 0.1, 0.15)
    ghost.render.world()
    ghost.render.particles()
  end,
}
