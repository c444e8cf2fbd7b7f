-- Values to call the API with: plausible ones by type, and hostile ones.
local description = require "description"
local assets, physics, render = ghost.assets, ghost.physics, ghost.render

local values = {}
local SHADER = "uniform float a; vec4 fragment(vec4 color, vec2 uv) { return color * a; }"

local function nothing() end
local function body() return physics.body { x = math.random(99), y = math.random(99), circle = 5 } end
local function texture() return assets.new_texture { width = 4, height = 4 } end
local function sound() return assets.new_sound { samples = { 0, 1, 0, -1 } } end

-- How to make one of each kind of handle, and how to end it if a script can.
local KINDS = {
  Animation = { function() return assets.animation(assets.sheet("slime.json"), 1) end },
  Asset = { function()
    assets.register_kind("note", string.upper)
    return assets.get("note", "speech.txt")
  end },
  Body = { body, physics.destroy },
  Bus = { function() return ghost.audio.add_bus("a") end },
  Canvas = { function() return render.canvas { width = 4, height = 4 } end, render.destroy },
  Emitter = { function() return ghost.particles.emitter { rate = 60 } end, ghost.particles.destroy },
  Entity = { function() return ghost.world.spawn { x = 9, y = 9, image = texture(), tags = "a" } end,
    ghost.world.destroy },
  Font = { function() return assets.font("mono", 9) end },
  Frame = { function() return assets.frame(assets.sheet("slime.json"), 1) end },
  Geometry = { function() return render.geometry { vertices = values.vertices() } end, render.destroy },
  Job = { function() return ghost.job.run("a", "a") end },
  Joint = { function() return physics.joint { type = "revolute", body = body(), to = body() } end,
    physics.destroy },
  Label = { function() return render.label { text = "a" } end, render.destroy_label },
  Light = { function() return ghost.lighting.light { shadows = true } end, ghost.lighting.destroy },
  Loading = { function() return assets.load_manifest("assets.json", { background = true }) end },
  Map = { function() return assets.new_map { width = 3, height = 3, tile_width = 2, tileset = texture() } end,
    assets.free },
  Mesh = { function() return assets.mesh("gem.obj") end },
  Music = { function() return assets.music("theme.ogg") end },
  OverlapWatch = { function() return ghost.world.on_overlap("a", "a", nothing) end, ghost.world.off_overlap },
  Pak = { function() return ghost.pak.mount("tunes", { at = "more" }) end, ghost.pak.unmount },
  ParticleEffect = { function() return assets.particles("fire.particles") end },
  Shader = { function() return assets.new_shader(SHADER) end, assets.free },
  Shape = { function() return physics.add_shape(body(), { circle = 2 }) end, physics.destroy },
  Sheet = { function() return assets.sheet("slime.json") end },
  Sound = { sound, assets.free },
  SoundBank = { function() return assets.sound_bank("tunes") end },
  Soundtrack = { function() return assets.soundtrack("tunes") end },
  Subscription = { function() return ghost.events.on("a", nothing) end, ghost.events.off },
  Texture = { texture, assets.free },
  Timer = { function() return ghost.timer.every(0.01, nothing) end, ghost.timer.cancel },
  Tween = { function() return ghost.tween.to({ a = 0 }, 9, { a = 1 }) end, ghost.tween.cancel },
  Voice = { function() return ghost.audio.play(sound(), { loop = true }) end, ghost.audio.stop },
}

function values.vertices()
  local list = {}
  for i = 1, 24 do list[i] = i % 5 / 4 end
  return list
end

local live = {}

-- A live handle of that type, or nil if it names no handle.
function values.handle(type)
  if not description.handles[type] then return nil end
  if not (live[type] and live[type].alive) then
    local made, handle = pcall(assert(KINDS[type:match("%w+$")], type)[1])
    assert(made or live[type], handle) -- None can be made in draw.
    live[type] = made and handle or live[type]
  end
  return live[type]
end

local function endless()
  local tower = {}
  for _ = 1, 300 do tower = { tower, a = tower } end
  return tower
end

-- Call it once in a simulation, in `update`.
function values.hostile()
  local nan, cycle = 0 / 0, {}
  cycle[1], cycle.a = cycle, cycle
  local trap = setmetatable({}, { __index = error, __len = error, __pairs = error, __tostring = error })
  local list = { n = 0 }
  local function add(...)
    for i = 1, select("#", ...) do list.n, list[list.n + 1] = list.n + 1, select(i, ...) end
  end
  add(nil, true, false, 0, -1, 0.5, 1e-40, nan, math.huge, -math.huge, 1e300, 3e38, -3e38, 1e9, 70000,
    1 << 31, 1 << 32, math.maxinteger, math.mininteger)
  add("", "\0", "\255\192", "../../a", "%s%n", ("é"):rep(3000), nothing, coroutine.create(nothing), ghost)
  add({}, cycle, trap, endless(), { nan, nan }, { 3e38, -3e38 }, { 0, 0, 0, 0, 0, 0 }, { "a", {} },
    { -3e38, 3e38, 3e38, 3e38 }, { 3e38, 0, -3e38, 3e38, 1e-40, -3e38 }, { [1 << 40] = 1, 1 })
  for type in pairs(description.handles) do
    add(values.handle(type))
    local make, finish = table.unpack(KINDS[type:match("%w+$")])
    if finish then
      local dead = make()
      finish(dead)
      assert(not dead.alive, type)
      add(dead)
    end
  end
  return list
end

local function pick(list) return list[math.random(#list)] end

local TEXTS = { "a", "a", "left", "key:a", "tile.png", "slime.json", "speech.txt", "theme.ogg", "tunes",
  "level.tmx", "gem.obj", "fire.particles", "assets.json", "sans", "note", "[1]", "effects", SHADER }

local function alternatives(type)
  local masked = type:gsub("%b()", function(part) return ("_"):rep(#part) end)
    :gsub("%b<>", function(part) return ("_"):rep(#part) end)
  local found = {}
  for from, to in masked:gmatch("()[^|]+()") do found[#found + 1] = type:sub(from, to - 1) end
  return found
end

-- The fields of an options table: the required ones, and a few more.
function values.fields(class, depth)
  local options = {}
  for _, field in ipairs(class) do
    if not field.optional or depth < 2 and math.random(#class) == 1 then
      options[field.name] = values.plausible(field.type, depth + 1)
    end
  end
  return options
end

-- A value that a function may well accept.
function values.plausible(type, depth)
  type = pick(alternatives(type)):gsub("%?$", "")
  local item = type:match("^%((.*)%)%[%]$") or type:match("^(.*)%[%]$")
  if type:find("^%(?fun") then return nothing end
  if item then
    local list = {}
    for i = 1, pick { 1, 2, 2, 3, 4, 6, 24 } do list[i] = values.plausible(item, depth + 1) end
    return list
  end
  if type == "ghost.RandomStream" then return ghost.random.stream(1) end
  if description.classes[type] then
    return values.handle(type) or values.fields(description.classes[type], depth)
  end
  if type == "number" then return pick { 0, 0.5, 1, 1, 3, 20 * math.random() } end
  if type == "integer" then return pick { 0, 1, 1, 2, 3 } end
  if type == "string" or type == "any" then return pick(TEXTS) end
  if type == "boolean" or type == "false" then return type == "boolean" and math.random(2) == 1 end
  return type:match('^"(.*)"$') or { x = 1, y = 2 }
end

return values
