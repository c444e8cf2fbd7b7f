local check = require "check"
local assets, render, test = ghost.assets, ghost.render, ghost.test

test.case("shaders from both manifest forms shade sprites and shapes", function()
  assets.load_manifest("folders.json")
  assets.load_manifest("listed.json")
  local wave, tint, quarters = assets.shader("wave"), assets.shader("tint"),
    check.crisp("art/quarters.png")
  check.picture("shaders", function()
    render.clear(0.2, 0.2, 0.2)
    render.shader(wave)
    render.send(wave, "lean", 20)
    render.sprite(quarters, 10, 10, 0, 8)
    render.circle(140, 42, 32)
    render.shader(tint)
    render.send(tint, "tint", { 1, 0, 1 })
    render.rect(10, 100, 40, 40)
    render.send(tint, "tint", 0, 1, 1)
    render.rect(60, 100, 40, 40)
    render.shader()
    render.rect(110, 100, 40, 40)
  end)
  check.pixel(20, 110, 1, 0, 1)
  check.pixel(70, 110, 0, 1, 1)
  check.pixel(120, 110, 1, 1, 1)
end)

test.case("a pair of whole GLSL programs runs", function()
  local whole, quarters = assets.shader("shaders/whole/whole.frag"), check.crisp("art/quarters.png")
  test.draw(function()
    render.shader(whole)
    render.sprite(quarters, 0, 0)
  end)
  check.pixel(1, 1, 0, 0, 0)
  check.pixel(11, 1, 0, 0, 1)
end)

local TYPES = [[
#define STEPS 3
uniform highp float levels[STEPS], gain;
uniform ivec2 pick;
uniform bool on;
uniform mat2 turn;
uniform sampler2D other;
vec4 fragment(vec4 color, vec2 uv) {
    vec2 at = turn * vec2(1.0, 0.0);
    return vec4(levels[pick.y] * gain, on ? texture(other, at).g : 0.0, ghost_size.y / 320.0, 1.0);
}]]

test.case("each type of uniform reaches the shader", function()
  local shader = assets.new_shader(TYPES)
  render.send(shader, "levels", { 0.1, 0.2, 0.4 })
  render.send(shader, "gain", 2)
  render.send(shader, "pick", 0, 2)
  render.send(shader, "on", true)
  render.send(shader, "turn", { { 0.9, 0.1 }, { 0, 0 } })
  render.send(shader, "other", check.crisp("art/quarters.png"))
  test.draw(function()
    render.shader(shader)
    render.rect(0, 0, 10, 10)
  end)
  check.pixel(5, 5, 0.8, 1, 0.5)
end)

test.case("what is sent is checked against the declaration", function()
  local shader = assets.new_shader(TYPES)
  test.fails(function() render.send(shader, "gian", 1) end, "did you mean 'gain'")
  test.fails(function() render.send(shader, "gain", 1, 2) end, "got more")
  test.fails(function() render.send(shader, "pick", 1) end, "takes 2 values")
  test.fails(function() render.send(shader, "pick", 1, 0.5) end, "whole numbers")
  test.fails(function() render.send(shader, "on", 1) end, "true or false")
  test.fails(function() render.send(shader, "other", 1) end, "a texture or a canvas")
  test.fails(function() render.send(assets.shader("shaders/tint.glsl"), "commented", 1) end,
    "no uniform")
end)

test.case("a geometry's extra numbers reach a shader that has both stages", function()
  local shader = assets.new_shader [[
varying vec4 extra;
#ifdef VERTEX
vec3 vertex(vec3 position, vec2 uv) { extra = ghost_extra; return position; }
#else
vec4 fragment(vec4 color, vec2 uv) { return vec4(extra.xy, ghost_position.y / 10.5, 1.0); }
#endif]]
  local triangle = render.geometry {
    vertices = { 0, 0, 0, 0, 1, 1, 1, 1, 50, 0, 0, 0, 1, 1, 1, 1, 0, 50, 0, 0, 1, 1, 1, 1 },
    extra = { 0.5, 0.25, 0, 0, 0.5, 0.25, 0, 0, 0.5, 0.25, 0, 0 },
  }
  test.draw(function()
    render.shader(shader)
    render.draw_geometry(triangle)
  end)
  check.pixel(10, 10, 0.5, 0.25, 1)
end)

test.case("post effects chain in order, and spare what is drawn after", function()
  local tint = assets.shader("shaders/tint.glsl")
  local shift = assets.new_shader [[
vec4 fragment(vec4 color, vec2 uv) {
    return texture(image, uv - vec2(0.0, 20.0) / ghost_size).gbra;
}]]
  for _ = 1, 2 do
    test.draw(function()
      render.rect(10, 10, 10, 10)
      render.translate(100, 0)
      render.send(tint, "tint", 1, 0.5, 0)
      render.post(tint)
      render.post(shift)
      render.rect(0, 0, 10, 10)
    end)
  end
  check.pixel(15, 15, 0, 0, 0)
  check.pixel(15, 35, 0.5, 0, 1)
  check.pixel(105, 5, 1, 1, 1)
end)

test.case("a mistake is reported at its own line", function()
  test.pixel(0, 0) -- Starts OpenGL.
  test.fails(function()
    assets.new_shader("/* é\n */\r\nvec4\u{A0}fragment(vec4 c, vec2 uv) {\n  return colour;\n}")
  end, "shader:4: ")
  test.fails(function() assets.new_shader("\nuniform Light sun;") end, "shader:2: a uniform cannot")
  test.fails(function() assets.new_shader("vec4 effect() {}") end, "must define `vec4 fragment(")
  test.fails(function() assets.new_shader("vec4 fragment() { return vec4(1.0); }") end,
    "defines `vec4 fragment(vec4 color, vec2 uv)`")
end)
