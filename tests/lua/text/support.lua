local render = ghost.render
local support = {}

function support.pixels(draw)
  local canvas = render.canvas { width = 200, height = 64 }
  render.target(canvas)
  render.push()
  draw()
  render.pop()
  render.target()
  local bytes = render.read_pixels(canvas)
  render.destroy(canvas)
  assert(bytes:find("[^\0]"), "nothing was drawn")
  return bytes
end

function support.same(first, second)
  assert(support.pixels(first) == support.pixels(second), "the pictures differ")
end

function support.rgb(x, y) return { table.unpack({ ghost.test.pixel(x, y) }, 1, 3) } end

return support
