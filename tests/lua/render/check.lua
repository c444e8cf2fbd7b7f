-- What the render tests share.
local test = ghost.test
local check = {}

function check.pixel(x, y, r, g, b)
  local red, green, blue = test.pixel(x, y)
  if math.max(math.abs(red - r), math.abs(green - g), math.abs(blue - b)) > 0.02 then
    local format = "pixel %d, %d is %.2f %.2f %.2f, not %g %g %g"
    error(format:format(x, y, red, green, blue, r, g, b), 2)
  end
end

function check.picture(name, draw)
  test.draw(draw)
  test.screenshot("references/" .. name .. ".png", { tolerance = 0.02 })
end

function check.crisp(path)
  local texture = ghost.assets.texture(path)
  ghost.render.set_filter(texture, "nearest")
  return texture
end

-- The pixels that `draw` puts on a new canvas.
function check.bytes(draw)
  local canvas = ghost.render.canvas()
  ghost.render.target(canvas)
  ghost.render.push()
  draw()
  ghost.render.pop()
  ghost.render.target()
  local bytes = ghost.render.read_pixels(canvas)
  ghost.render.destroy(canvas)
  return bytes
end

return check
