local camera, render, test = ghost.camera, ghost.render, ghost.test

-- One character for each pixel of a row: its colour's initial, or "?" for a mixture.
local function row(y, width)
  local names = { ["000"] = ".", ["100"] = "r", ["010"] = "g", ["111"] = "w" }
  local text = ""
  for x = 0, width - 1 do
    text = text .. (names[("%g%g%g"):format(test.pixel(x, y))] or "?")
  end
  return text
end

test.case("sprites keep their shape at every fraction of a pixel", function()
  local quarters = ghost.assets.texture("art/quarters.png")
  for _, fraction in ipairs { 0.5, 0.51, 0.75, 1.25, 1.49 } do
    camera.set_position(32 + fraction * 3, 24)
    test.draw(function() render.sprite(quarters, fraction, 0.5) end)
    test.equal(row(1, 10), ".rrrrgggg.")
    test.draw(function()
      render.camera()
      render.sprite(quarters, 6.3, 0)
    end)
    assert(row(1, 16):match("^%.+rrrrgggg%.+$"))
  end
end)

test.case("a fractional zoom blends only the pixels between two texels", function()
  local quarters = ghost.assets.texture("art/quarters.png")
  test.draw(function()
    render.scale(1.375)
    render.sprite(quarters, 0, 0)
  end)
  test.equal(row(1, 12), "rrrrr?ggggg.")
end)

test.case("shapes have hard edges", function()
  test.draw(function()
    render.circle(8, 8, 6)
    render.line(16, 0, 20, 20)
  end)
  assert(row(4, 24):match("^%.+w+%.+w%.+$"))
end)
