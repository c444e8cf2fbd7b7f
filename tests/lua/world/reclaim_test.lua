-- What nothing refers to is freed, and nothing else is.
local test, world, render, assets = ghost.test, ghost.world, ghost.render, ghost.assets
local particles = ghost.particles
local check = require "check"

local SHADER = "vec4 fragment(vec4 color, vec2 uv) { return vec4(0.0, 0.0, 1.0, 1.0); }"

local function green() return assets.new_texture { width = 1, height = 1, pixels = "\0\255\0\255" } end
local function new_map(tileset)
  return assets.new_map { width = 1, height = 1, tile_width = 1, tileset = tileset }
end

-- Collects, and counts how many of the objects that `make` returns are left.
local function survivors(make)
  local seen = setmetatable({}, { __mode = "k" })
  coroutine.wrap(function()
    for _, object in ipairs { make() } do seen[object] = true end
  end)()
  collectgarbage()
  local count = 0
  for object in pairs(seen) do count = count + (assert(object.alive) and 1) end
  return count
end

for name, make in pairs {
  label = function() return render.label { text = "a" } end,
  canvas = function() return render.canvas() end,
  geometry = function()
    return render.geometry {
      vertices = { 0, 0, 0, 0, 1, 1, 1, 1, 9, 0, 0, 0, 1, 1, 1, 1, 0, 9, 0, 0, 1, 1, 1, 1 },
    }
  end,
  texture = green,
  shader = function() return assets.new_shader(SHADER) end,
  sound = function() return assets.new_sound { samples = { 0, 1 } } end,
  map = new_map,
  ["styled font"] = function() return assets.style_font { outline = 1 } end,
  ["spent emitter"] = function() return particles.emitter() end,
} do
  test.case("a " .. name .. " is freed unless a script holds it", function()
    test.equal(survivors(make), 0)
    local held
    test.equal(survivors(function() held = make() return held end), 1)
    assert(held.alive)
  end)
end

for name, use in pairs {
  ["an entity's label"] = function()
    return world.spawn { image = render.label { text = "a" } }.image
  end,
  ["a disabled entity's canvas"] = function()
    return world.spawn { image = render.canvas(), enabled = false }.image
  end,
  ["an entity's shader"] = function() return world.spawn { shader = assets.new_shader(SHADER) }.shader end,
  ["an emitter that emits"] = function() return particles.emitter { rate = 1 } end,
  ["an emitter with particles"] = function() return particles.emitter { burst = 1 } end,
  ["an emitter's image"] = function(image) particles.emitter { rate = 1, image = image } return image end,
  ["the cursor"] = function(image) ghost.input.set_cursor(image) return image end,
  ["the target"] = function()
    local canvas = render.canvas()
    render.target(canvas)
    return canvas
  end,
  ["a map's tileset"] = function(image) world.spawn { data = new_map(image) } return image end,
  ["a map with a body"] = function()
    local map = new_map()
    ghost.physics.map_body(map, "tiles")
    return map
  end,
  ["a shader's image"] = function(image)
    local shader = assets.new_shader [[
      uniform sampler2D extra;
      vec4 fragment(vec4 color, vec2 uv) { return texture(extra, uv); }]]
    world.spawn { shader = shader }
    render.send(shader, "extra", image)
    return image
  end,
  ["a sound that plays"] = function()
    local sound = assets.new_sound { samples = { 0, 1 } }
    ghost.audio.play(sound, { loop = true })
    return sound
  end,
  ["a label's font"] = function()
    local font = assets.style_font { outline = 1 }
    world.spawn { image = render.label { text = "a", font = font } }
    return font
  end,
} do
  test.case(name .. " is kept", function()
    test.equal(survivors(function() return use(green()) end), 1)
  end)
end

test.case("an entity still shows a texture that only it refers to", function()
  world.spawn { x = 20, y = 20, scale = 10, image = green() }
  collectgarbage()
  check.pixel(20, 20, 0, 1, 0)
end)

test.case("a destroyed entity's data and handlers keep nothing", function()
  test.equal(survivors(function()
    local in_data, in_handler = render.canvas(), render.canvas()
    world.spawn { data = { in_data }, on_remove = function() return in_handler end }
    world.clear()
    return in_data, in_handler
  end), 0)
end)

test.case("what a finalizer is yet to see is kept", function()
  local text
  coroutine.wrap(function()
    setmetatable({ render.label { text = "last" } }, { __gc = function(self) text = self[1].text end })
  end)()
  collectgarbage()
  test.equal(text, "last")
end)

test.case("what is dropped never reaches a limit", function()
  for _ = 1, 20000 do particles.emitter() end
  for _ = 1, 12 do render.canvas { width = 8192, height = 8192 } end
  local held = {}
  test.fails(function()
    for i = 1, 5 do held[i] = render.canvas { width = 8192, height = 8192 } end
  end, "limit")
  test.equal(#held, 4)
end)

test.case("labels go without a call of the collector", function()
  local seen = setmetatable({}, { __mode = "k" })
  for _ = 1, 50 do
    for _ = 1, 1000 do
      seen[world.spawn { lifetime = 0, image = render.label { text = "-1" } }.image] = true
    end
    test.ticks(1)
  end
  local count = 0
  for _ in pairs(seen) do count = count + 1 end
  assert(count < 20000, count)
end)

test.case("freeing changes no checksum and no name", function()
  particles.emitter()
  render.label { text = "a" }
  local before = ghost.debug.checksum()
  collectgarbage()
  test.equal(ghost.debug.checksum(), before)
  test.equal(tostring(render.label { text = "b" }), "ghost.Label 2")
end)

test.case("a tag that is out of use makes room for another", function()
  local kept, hits = world.spawn { tags = "kept", enabled = false }, 0
  world.on_overlap("left", "right", function() hits = hits + 1 end)
  for wave = 1, 1000 do
    local entity = world.spawn { tags = { "wave" .. wave, "boss" .. wave } }
    test.equal({ world.count_tagged("wave" .. wave), world.has_tag(entity, "boss" .. wave) }, { 1, true })
    assert(not world.has_tag(entity, "wave" .. wave - 1))
    world.destroy(entity)
  end
  world.spawn { tags = "left", radius = 1 }
  world.spawn { tags = "right", radius = 1 }
  test.ticks(1)
  test.equal({ world.has_tag(kept, "kept"), hits }, { true, 1 })
end)

test.case("a loop over a tag does not stray into the one that takes its place", function()
  local first, visits = world.spawn { tags = "old" }, 0
  local later = world.spawn()
  for i = 1, 255 do world.add_tag(later, "filler" .. i) end
  for _ in world.each("old") do
    visits = visits + 1
    world.destroy(first)
    world.add_tag(later, "new")
  end
  test.equal(visits, 1)
  test.fails(function() world.add_tag(later, "one more") end, "limit of 256")
end)
