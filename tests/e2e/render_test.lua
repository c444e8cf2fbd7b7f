-- The renderer on OpenGL ES, and in a real window.
local e2e = require "e2e"

local function color(image, x, y)
  return ("%d %d %d"):format(image:pixel(x, y))
end

e2e.case("the picture tests pass on OpenGL ES", function()
  for _, suite in ipairs { "tests/lua/render", "tests/lua/pixel_art" } do
    e2e.ok { "test", suite, env = { GHOST_GL = "es" } }
  end
  local result = e2e.ok { "run", "tests/lua/render", "--headless", "--ticks", 1,
    "--screenshot", e2e.path("shot.png"), "--log", "info", env = { GHOST_GL = "es" } }
  e2e.contains(result.err, "OpenGL ES 3")
end)

-- GLSL 3.30 allows it for float and int alone. Mesa takes it all the same, and AMD's driver does not.
e2e.case("no desktop shader sets the precision of a sampler, not even one written for ES", function()
  local game = e2e.folder {
    ["es.frag"] = "precision mediump float; precision lowp\nsampler2D;\n"
      .. "vec4 fragment(vec4 color, vec2 uv) { return color.bgra; }",
    ["main.lua"] = [[
      local es = ghost.assets.shader("es.frag")
      return { draw = function() ghost.render.rect(0, 0, 9, 9) ghost.render.post(es) end }]],
  }
  local dumps = e2e.folder({}, "dumps")
  e2e.ok { "run", game, "--headless", "--ticks", 1, "--screenshot", e2e.path("shot.png"),
    env = { MESA_SHADER_DUMP_PATH = dumps } }
  local sources = e2e.shell("cat *", dumps)
  e2e.contains(sources, "#version 330 core")
  e2e.contains(sources, "color.bgra")
  e2e.equal(sources:match("precision%s+%a+%s+sampler"), nil)
end)

e2e.case("a mistake in a shader names its file and line", function()
  local game = e2e.folder {
    ["fx/bad.frag"] = "\239\187\191// Glow.\r\nvec4 fragment(vec4 color, vec2 uv) {\r\n"
      .. "\treturn glow;\r\n}",
    ["main.lua"] = [[
      local bad = ghost.assets.shader("fx/bad.frag")
      return { draw = function() ghost.render.post(bad) end }]],
  }
  local result = e2e.run { "run", game, "--headless", "--ticks", 1,
    "--screenshot", e2e.path("shot.png") }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "fx/bad.frag:3: ")
end)

local TINT = "uniform float level;\nvec4 fragment(vec4 c, vec2 uv) { return vec4(%s, 1.0); }"

e2e.case("a window letterboxes, reloads a shader and survives a lost device", function()
  local game = e2e.folder {
    ["game.json"] = '{"title": "Render test", "width": 200, "height": 100}',
    ["tint.glsl"] = TINT:format("level, 0.0, 0.0"),
    ["main.lua"] = [[
      local render, input = ghost.render, ghost.input
      local tint = ghost.assets.shader("tint.glsl")
      local game, masked = {}, false
      function game.init()
        render.send(tint, "level", 1)
        input.bind("lose", { "key:l" })
      end
      function game.update()
        if input.pressed("lose") then
          ghost.debug.lose_device()
          masked = true
        end
      end
      function game.draw()
        render.clear(0, 0, 1)
        render.shader(tint)
        render.scissor(0, 0, 50, 25)
        render.rect(-50, -50, 300, 300)
        render.scissor()
        if masked then
          render.mask("outside")
          render.rect(150, 75, 50, 25)
        end
      end
      return game]],
  }
  local display, shot = e2e.display(), e2e.path("shot.png")
  local process = display:start { "run", game, "--screenshot", shot }
  local window, image = display:focus("Render test"), nil
  local function await(x, y, expected)
    e2e.wait(expected, function()
      image = display:screenshot(window)
      return image.width == 400 and color(image, x, y) == expected
    end)
  end
  local function check_layout()
    e2e.equal(color(image, 0, 49), "0 0 0")
    e2e.equal(color(image, 100, 99), "0 0 255")
    e2e.equal(color(image, 99, 100), "0 0 255")
    e2e.equal(color(image, 399, 250), "0 0 0")
  end
  display:xdotool("windowsize", window, 400, 300)
  await(99, 99, "255 0 0")
  check_layout()
  for _ = 1, 5 do -- The picture stands still, and yet each new size must show it whole.
    display:xdotool("windowsize", window, 400, 200)
    await(99, 0, "255 0 0")
    display:xdotool("windowsize", window, 400, 300)
    await(99, 99, "255 0 0")
  end
  e2e.write(game .. "/tint.glsl", TINT:format("0.0, levle, 0.0"))
  process:expect("tint.glsl:2: ")
  e2e.write(game .. "/tint.glsl", TINT:format("0.0, level, 0.0"))
  await(0, 50, "0 255 0")
  display:xdotool("key", "l")
  await(399, 249, "0 255 0")
  check_layout()

  process:signal("TERM")
  process:wait()
  image = e2e.image(shot)
  e2e.equal(image.width .. "x" .. image.height, "200x100")
  e2e.equal(color(image, 49, 24), "0 255 0")
  e2e.equal(color(image, 50, 24), "0 0 255")
end)

e2e.finish()
