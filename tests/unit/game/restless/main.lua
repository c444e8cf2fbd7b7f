-- Keeps changing every kind of state, and watches all that it can read back. Input changes what it
-- does, so a wrong prediction leaves different state behind. Its other files are docs/examples'.
local assets, audio, pak, physics = ghost.assets, ghost.audio, ghost.pak, ghost.physics
local render, world, watch = ghost.render, ghost.world, ghost.debug.watch
local rules = require "rules"

local game = {}
local labels, voices, textures, balls = {}, {}, {}, {}
local map, tile, beep, sparks, loading

local function pick(list) return list[math.random(#list)] end

-- Adds to the list, and ends the oldest once there are five.
local function cycle(list, item, finish)
  list[#list + 1] = item
  if #list == 5 then finish(table.remove(list, 1)) end
end

function game.init()
  map, tile = assets.map("level.tmx"), assets.texture("tile.png")
  local samples = {}
  for i = 1, 20000 do samples[i] = i % 100 / 100 end
  beep = assets.new_sound { samples = samples }
  sparks = ghost.particles.emitter { effect = assets.particles("fire.particles"), x = 400, y = 300 }
  physics.set_gravity(0, 900)
  physics.map_body(map, 1)
  audio.play_music(assets.music("theme.ogg"))
  ghost.events.on("contact_begin", function(a, b) watch(a.x, b.x) end)
  ghost.timer.every(0.25, function() ghost.particles.burst(sparks, 4) end)
end

local changes = {
  function() assets.set_tile(map, 1, math.random(0, 19), math.random(0, 9), rules.tile()) end,
  function() assets.set_pixel(tile, math.random(0, 7), 0, math.random(), 0, 1) end,
  function() cycle(labels, render.label { text = math.random(999) }, render.destroy_label) end,
  function() if labels[1] then render.set_label(pick(labels), math.random(99999)) end end,
  function() cycle(voices, audio.play(beep, { pitch = 0.5 + math.random() }), audio.stop) end,
  function()
    cycle(textures, assets.new_texture { width = 4, height = 4 }, assets.free)
    assets.set_pixel(pick(textures), 1, 1, 1, math.random(), 0)
  end,
  function()
    local ball = world.spawn { x = math.random(300), y = 0, image = tile, body = { circle = 6 } }
    cycle(balls, ball, world.destroy)
  end,
  function()
    if pak.unmount_scope("mod") > 0 then return end
    pak.mount("sample.zip", { scope = "mod" })
    loading = assets.preload(pak.mount("mod", { scope = "mod" }), { background = true })
  end,
  function() assets.register_kind("size", function(bytes) return #bytes + rules.tile() end) end,
  function() assets.load_manifest("assets.json") end,
}

function game.update()
  if ghost.input.down("key:z") then math.random() end
  for _ = 1, 2 do pick(changes)() end
  for x = 0, 19 do
    for y = 0, 9 do watch(assets.tile(map, 1, x, y)) end
  end
  for _, label in ipairs(labels) do watch(label.text, label.width) end
  for _, voice in ipairs(voices) do watch(voice.alive and voice.time) end
  for _, texture in ipairs(textures) do watch(assets.pixels(texture)) end
  watch(assets.pixels(tile), tile.revision, assets.text("speech.txt"), assets.has("slime"))
  watch(pak.has("hello.txt"), #pak.mounts(), loading and loading.done, rules.tile())
  watch(pcall(assets.get, "size", "speech.txt") and true, tostring({}))
end

function game.draw()
  render.map(map, 0, 0)
  render.world()
  render.particles(sparks)
  for i, label in ipairs(labels) do render.draw_label(label, 400, 30 * i) end
  for i, texture in ipairs(textures) do render.sprite(texture, 500, 30 * i) end
end

return game
