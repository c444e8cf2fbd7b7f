local render, test, window = ghost.render, ghost.test, ghost.window

-- A white line, a third of a unit wide, on black.
local function paint(canvas)
  render.target(canvas)
  render.clear(0, 0, 0)
  render.rect(10, 0, 1 / 3, 20)
  render.target()
end

local function reds(from, to)
  local row = {}
  for x = from, to do row[#row + 1] = math.floor(test.pixel(x, 5) + 0.5) end
  return row
end

test.case("only draw reads the pixel scale", function()
  test.set_picture_size(720, 480)
  local scale
  test.draw(function() scale = window.pixel_scale end)
  test.equal({ scale, window.pixel_scale }, { 3, 1 })
end)

test.case("a sharp canvas has the window's pixels, and the game's units", function()
  local canvas = render.canvas { width = 40, height = 20, sharp = true }
  test.set_picture_size(720, 480)
  test.draw(function()
    test.equal(canvas.pixel_scale, 1)
    paint(canvas)
    test.equal({ canvas.width, canvas.height, canvas.pixel_scale }, { 40, 20, 3 })
    render.sprite(canvas, 0, 0)
    render.region(canvas, 8, 0, 4, 20, 100, 0)
  end)
  test.equal(reds(29, 31), { 0, 1, 0 })
  test.equal(reds(305, 307), { 0, 1, 0 })
  test.fails(function() render.read_pixel(canvas, 0, 0) end, "no fixed pixels")
end)

test.case("a sharp canvas keeps its picture at a new scale, and follows the game's size", function()
  local canvas = render.canvas { sharp = true }
  render.target(canvas)
  render.rect(0, 0, 120, 160)
  render.target()
  test.set_picture_size(480, 320)
  test.draw(function()
    render.target(canvas)
    render.target()
    render.sprite(canvas, 0, 0)
  end)
  test.equal({ test.pixel(230, 300), (test.pixel(250, 300)) }, { 1, 0 })
  window.set_scaling("expand")
  window.set_size(640, 320)
  test.ticks(1)
  test.equal({ canvas.width, canvas.height }, { 320, 160 })
end)

test.case("the window stays at its least size or more", function()
  window.set_min_size(300, 200)
  window.set_size(100, 400)
  test.ticks(1)
  test.equal({ window.min_width, window.size() }, { 300, 300, 400 })
  test.equal((window.displays()),
    { { name = "Headless", width = 1920, height = 1080, refresh_rate = 60, current = true } })
end)
