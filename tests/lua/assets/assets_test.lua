local assets, pak, render, test = ghost.assets, ghost.pak, ghost.render, ghost.test

local function mount_stage() return pak.mount("stage", { scope = "stage" }) end

local function color_at(x, y)
  local r, g, b = test.pixel(x, y)
  return { r, g, b }
end

test.case("a bare name and its path give one handle", function()
  local white = assets.texture("white")
  assert(white == assets.texture("./white.png"))
  test.equal(white.name .. " " .. white.width .. " " .. white.revision, "white.png 2 1")
  assert(assets.has("white") and assets.has("white.png") and not assets.has("grey"))
  test.fails(function() assets.texture("whte") end, "did you mean 'white'")
  test.fails(function() assets.texture("White.png") end, "'white.png'")
  test.fails(function() assets.texture("main.lua") end, "main.lua: not a PNG")
end)

test.case("a handle follows a mod, is released with its pak, and comes back", function()
  local stage = mount_stage()
  local hero = assets.texture("art/hero.png")
  local mod = pak.mount("mod")
  test.equal(hero.width, 48)
  pak.unmount(mod)
  test.equal(hero.width, 24)
  pak.unmount(stage)
  test.equal(hero.alive, false)
  test.fails(function() return hero.width end, "texture 'art/hero.png' has been released")
  test.fails(function() test.draw(function() render.sprite(hero, 0, 0) end) end, "released")
end)

test.case("a released handle draws again once its name returns", function()
  local stage = mount_stage()
  local hero = assets.texture("art/hero.png")
  pak.unmount(stage)
  pak.mount("mod")
  test.draw(function() render.sprite(hero, 0, 0) end)
  test.equal(color_at(4, 4), { 1, 1, 0 })
end)

test.case("outside a browser a pak has always arrived, and a missing one is an error", function()
  test.equal(pak.preload("stage"), 1)
  test.equal(pak.preload("white.png"), 1)
  test.fails(function() pak.preload("whte.png") end, "white.png")
end)

test.case("preloading fills a scope, and unmounting empties it", function()
  local before = assets.memory()
  mount_stage()
  assets.preload("stage")
  local memory = assets.memory()
  test.equal(memory.count - before.count, 5)
  assert(memory.scopes.stage.texture >= 24 * 8 * 4 and memory.scopes.stage.lines > 0)
  test.equal(memory.kinds.mesh, memory.scopes.stage.mesh)
  test.equal(assets.lines("talk.txt"), { "Hello", "Bye" })
  test.fails(function() assets.preload("stag") end, "did you mean 'stage'")
  pak.unmount_scope("stage")
  test.equal(assets.memory(), before)
end)

test.case("a background load shows rising progress and sends its event", function()
  local loading = assets.preload(mount_stage(), { background = true })
  local ended, last = {}, 0
  ghost.events.on("assets_loaded", function(which) ended[#ended + 1] = which end)
  test.equal({ loading.progress, loading.total, loading.done }, { 0, 5, false })
  test.wait(function()
    assert(loading.progress >= last and (loading.progress == 1) == loading.done)
    last = loading.progress
    return loading.done
  end, 100)
  test.equal(ghost.app.tick, 6) -- One for each asset and one for the end, as tests wait for loads.
  assert(#ended == 1 and ended[1] == loading)
  test.equal({ loading.loaded, loading.error }, { 5 })
end)

test.case("unmounting a pak during its background load is no error", function()
  local stage = mount_stage()
  local loading = assets.preload(stage, { background = true })
  test.ticks(2)
  ghost.pak.unmount(stage)
  test.wait(function() return loading.done end, 100)
  test.equal(loading.error, nil)
  test.equal(assets.has("art/hero.png"), false)
end)

test.case("JSON keeps integers exact, and each call gives a copy", function()
  local values = assets.json("data/values.json")
  test.equal(values, { big = 9007199254740993, half = 0.5, list = { true, nil, "é" }, empty = {} })
  values.half = 1
  test.equal(assets.json("data/values.json").half, 0.5)
  test.equal(assets.text("levels/one.lvl"), "3 1 4\n")
end)

test.case("a game's own kind loads from both manifest forms, once for each file", function()
  local paths = {}
  assets.register_kind("level", function(bytes, path)
    paths[#paths + 1] = path
    return tonumber(bytes:match("%d") or error("no digit"))
  end)
  assets.load_manifest("levels/manifest.json")
  test.equal(paths, { "levels/boss/metadata.json", "levels/one.lvl" })
  local one = assets.get("level", "one")
  test.equal({ one.value, one.kind, assets.get("level", "boss").value }, { 3, "level", 9 })
  assert(one == assets.get("level", "levels/one.lvl"))
  test.ticks(2)
  test.equal(#paths, 2)
  test.fails(function() assets.get("level", "on") end, "did you mean 'one'")
  test.fails(function() assets.get("levl", "one") end, "did you mean 'level'")
  for _ = 1, 2 do
    test.fails(function() assets.get("level", "levels/empty.lvl") end, "empty.lvl: the loader")
  end
  test.ticks(2)
  test.fails(function() assets.register_kind("texture", print) end, "built in")
end)

test.case("a game's own kind follows mounts, and keeps its value if the loader fails", function()
  local stage = mount_stage()
  assets.register_kind("size", function(bytes) return #bytes end)
  local size = assets.get("size", "art/hero.png")
  local mod = pak.mount("mod")
  test.equal(size.value, #pak.read("mod/art/hero.png"))
  assets.register_kind("size", function() error("broken") end)
  test.equal(size.value, #pak.read("mod/art/hero.png"))
  pak.unmount(mod)
  pak.unmount(stage)
  test.fails(function() return size.value end, "size 'art/hero.png' has been released")
end)

test.case("a loader may not change the simulation", function()
  assets.register_kind("sly", mount_stage)
  test.fails(function() assets.get("sly", "white.png") end, "ghost.pak.mount")
end)

test.case("a texture is made, changed, drawn and freed", function()
  local texture = assets.new_texture { width = 2, height = 2, pixels = ("\255\0\0\255"):rep(4) }
  local function draw() render.sprite(texture, 0, 0, 0, 20) end
  test.draw(draw)
  test.equal(color_at(38, 38), { 1, 0, 0 })
  assets.set_pixels(texture, ("\0\255\0\255"):rep(2), 1, 0, 1)
  assets.set_pixel(texture, 0, 1, 0, 0, 1)
  test.draw(draw)
  test.equal({ color_at(1, 1), color_at(38, 38), color_at(1, 38) },
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } })
  test.equal({ assets.pixel(texture, 1, 0) }, { 0, 1, 0, 1 })
  test.equal(assets.pixels(texture):sub(9, 12), "\0\0\255\255")
  test.fails(function() assets.set_pixels(texture, "abc") end, "take 16 bytes")
  test.fails(function() assets.pixel(texture, 2, 0) end, "x")
  assets.free(texture)
  assets.free(texture)
  test.fails(function() return texture.width end, "freed")
  test.fails(function() assets.free(assets.texture("white")) end, "comes from a file")
  test.fails(function() assets.free({}) end, "an asset")
end)

test.case("a sheet gives frames, animations and slices", function()
  mount_stage()
  local sheet = assets.sheet("art/hero.png")
  local hurt, walk = assets.frame(sheet, "hurt"), assets.animation(sheet, "walk")
  assert(hurt == assets.frame(sheet, 3) and hurt.texture == assets.texture("art/hero.png"))
  test.equal(("%s %s %s %s"):format(hurt.x, hurt.width, hurt.origin_y, hurt.duration), "16 8 8 0.1")
  test.equal({ walk.frame_count, walk.duration, walk.loop }, { 2, 0.25, true })
  test.equal({ assets.frame_at(walk, 0.125).name, assets.frame_at(walk, 0.25).name }, { "2", "1" })
  test.fails(function() assets.animation(sheet, "wlak") end, "did you mean 'walk'")
  test.equal(assets.slice(assets.sheet("art/exported.json"), "s"), {
    name = "s", x = 1, y = 2, width = 6, height = 5, pivot_x = 3, pivot_y = 5,
    center = { 1, 1, 4, 3 },
  })
end)

test.case("a frame draws about its origin, also after the device is lost", function()
  mount_stage()
  local hurt = assets.frame(assets.sheet("art/hero.json"), "hurt")
  for _ = 1, 2 do
    test.draw(function() render.sprite(hurt, 20, 20) end)
    test.equal({ color_at(17, 13), color_at(20, 21) }, { { 0, 0, 1 }, { 0, 0, 0 } })
    ghost.debug.lose_device()
  end
end)

test.case("a trimmed and turned frame draws upright in its place", function()
  mount_stage()
  local frame = assets.frame(assets.sheet("art/exported.json"), "a")
  assets.set_pixel(frame.texture, 5, 0, 1, 1, 1) -- The top right of where it lies.
  test.draw(function() render.sprite(frame, 0, 0) end)
  test.equal({ color_at(1, 2), color_at(8, 7) }, { { 1, 1, 1 }, { 1, 0, 0 } })
  test.equal({ color_at(0, 2), color_at(1, 1), color_at(8, 8) },
    { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } })
end)

test.case("a mesh gives its counts and bounds", function()
  mount_stage()
  local wedge = assets.mesh("art/wedge.obj")
  test.equal({ wedge.triangle_count, wedge.material_count }, { 4, 1 })
  test.equal({ assets.mesh_bounds(wedge) }, { 0, 0, 0, 2, 1, 1 })
end)

test.case("asking again by name makes no garbage", function()
  mount_stage()
  local function ask()
    local sheet = assets.sheet("art/hero.json")
    return assets.texture("white").width, assets.frame_at(assets.animation(sheet, "walk"), 0).width
  end
  ask()
  local before = collectgarbage("count")
  for _ = 1, 1000 do ask() end
  assert(collectgarbage("count") - before < 1)
end)

test.case("assets of a game's own kind keep their values beside other handles", function()
  assets.register_kind("length", function(bytes) return #bytes end)
  for _, name in ipairs(pak.files()) do
    test.equal(assets.get("length", name).value, #pak.read(name))
  end
end)
