local camera, render, test = ghost.camera, ghost.render, ghost.test

-- The first column of the picture that is white in a row, and how many are.
local function white_span(y)
  local first, count = nil, 0
  for x = 0, 255 do
    if test.pixel(x, y) == 1 then first, count = first or x, count + 1 end
  end
  return { first, count }
end

test.case("the camera's fraction moves the enlarged picture, whose pixels stay whole", function()
  test.set_picture_size(256, 192)
  for step = 0, 8 do
    camera.set_position(32 + step / 4, 24)
    test.draw(function()
      render.push()
      render.camera()
      render.rect(10.2, 0, 2, 4)
      render.pop()
      render.enlarge()
      render.camera()
      render.rect(10.25, 8, 0.5, 4)
    end)
    test.equal(white_span(2), { 40 - step, 8 })
    test.equal(white_span(34), { 41 - step, 2 })
  end
end)

test.case("effects and shapes after enlarging have the window's resolution", function()
  test.set_picture_size(256, 192)
  local function rows(enlarged)
    test.draw(function()
      render.clear(0.5, 0.5, 0.5)
      if enlarged then render.enlarge() end
      render.effects { crt = 1 }
    end)
    local seen, count = {}, 0
    for y = 40, 43 do
      local red = test.pixel(100, y)
      if not seen[red] then seen[red], count = true, count + 1 end
    end
    return count
  end
  assert(rows(true) > 1)
  test.equal(rows(false), 1)
  test.draw(function()
    render.enlarge()
    render.line(0, 0, 64, 7, 1)
  end)
  local blended = 0
  for y = 0, 40 do blended = blended + (test.pixel(101, y) % 1 > 0 and 1 or 0) end
  assert(blended >= 1 and blended <= 2)
end)

test.case("a case starts with pictures of the game's size", function()
  test.fails(function() test.pixel(64, 0) end, "63")
end)
