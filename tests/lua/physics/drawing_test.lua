local physics, render, test = ghost.physics, ghost.render, ghost.test

test.case("draw outlines bodies in their colours, and leaves the pen as it was", function()
  physics.body { type = "static", x = 100, y = 100, box = { 80, 40 } }
  physics.body { x = 300, y = 100, circle = 30, sensor = true }
  physics.body { x = 500, y = 100, box = { 80, 40 }, enabled = false }
  test.draw(function()
    render.clear(0, 0, 0)
    render.color(0, 0, 1)
    render.line_width(4)
    physics.draw()
    render.rect(0, 0, 10, 10)
  end)
  for _, expected in ipairs {
    { 100, 80, 0.4, 0.9, 0.4 },
    { 100, 100, 0, 0, 0 },
    { 315, 100, 1, 0.85, 0.2 },
    { 500, 80, 0, 0, 0 },
    { 5, 5, 0, 0, 1 },
  } do
    local color = { test.pixel(expected[1], expected[2]) }
    for i = 1, 3 do
      test.near(color[i], expected[2 + i], 0.02)
    end
  end
end)

test.case("draw may query, but not change", function()
  local ball = physics.body { circle = 8 }
  test.draw(function()
    assert(physics.body_at(0, 0) == ball)
    test.fails(function() physics.impulse(ball, 1, 0) end, "update")
  end)
end)
