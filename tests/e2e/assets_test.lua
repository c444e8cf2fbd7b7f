-- Assets as the executable meets them: paks on disk, the start manifest, and exit statuses.
local e2e = require "e2e"

local PNG = e2e.read("tests/samples/assets/art/hero.png")
local MANIFEST = '{"assets": [{"kind": "%s", "directory": "art", "names": ["hero"]}]}'

local function run(files, ticks)
  return e2e.run { "run", e2e.folder(files), "--headless", "--ticks", ticks or 1 }
end

e2e.case("the start manifest's names work at the top of main.lua", function()
  local result = run {
    ["game.json"] = '{"manifest": "m.json"}',
    ["m.json"] = MANIFEST:format("texture"),
    ["art/hero.png"] = PNG,
    ["main.lua"] = "print(ghost.assets.texture('hero').width) return {}",
  }
  e2e.equal(result.out .. result.err, "24\n")
end)

e2e.case("a missing file stops the game and is named", function()
  local result = run {
    ["game.json"] = '{"manifest": "m.json"}',
    ["m.json"] = MANIFEST:format("texture"),
    ["art/Hero.png"] = PNG,
    ["main.lua"] = "print('started') return {}",
  }
  e2e.equal(result.status, 1)
  e2e.equal(result.out, "")
  e2e.contains(result.err, "m.json:1: the texture is missing")
  e2e.contains(result.err, "did you mean 'art/Hero.png'")
end)

e2e.case("the start manifest may use a kind that init registers", function()
  local files = {
    ["game.json"] = '{"manifest": "m.json"}',
    ["m.json"] = MANIFEST:format("story"),
    ["art/hero.tale"] = "once",
    ["main.lua"] = [[return { init = function()
      ghost.assets.register_kind("story", function(bytes) return bytes:upper() end)
      print(ghost.assets.get("story", "hero").value)
    end }]],
  }
  e2e.equal(run(files).out, "ONCE\n")
  files["main.lua"] = "return {}"
  local result = run(files)
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "m.json:1: unknown kind 'story'")
end)

e2e.case("a missing optional bank plays silence", function()
  local result = run {
    ["m.json"] = '{"assets": [{"kind": "sound_bank", "names": ["voices"], "optional": true}]}',
    ["main.lua"] = [[
      ghost.assets.load_manifest("m.json")
      ghost.audio.play(ghost.assets.sound("greeting"))
      print(ghost.assets.sound("greeting").duration)
      return {}]],
  }
  e2e.equal(result.out .. result.err, "0.0\n")
end)

e2e.case("a real pak loads in the background and is freed with its scope", function()
  local game = e2e.folder {
    ["main.lua"] = [[
      local assets = ghost.assets
      assets.preload(ghost.pak.mount("stage.pak", { scope = "stage" }), { background = true })
      ghost.events.on("assets_loaded", function(loading)
        local hero = assets.texture("art/hero.png")
        print(loading.total, loading.error, hero.width, assets.memory().scopes.stage ~= nil)
        ghost.pak.unmount_scope("stage")
        print(hero.alive, assets.memory().scopes.stage)
        ghost.app.quit(0)
      end)
      return {}]],
  }
  local files = e2e.folder { ["art/hero.png"] = PNG, ["talk.txt"] = "Hello" }
  e2e.ok { "pak", "create", game .. "/stage.pak", files }
  e2e.equal(e2e.ok { "run", game, "--headless" }.out, "2\tnil\t24\ttrue\nfalse\tnil\n")
end)

e2e.case("a mesh says which material file it lacks", function()
  local result = run {
    ["a.obj"] = "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
    ["main.lua"] = "print(ghost.assets.mesh('a.obj').triangle_count) return {}",
  }
  e2e.equal(result.out, "1\n")
  e2e.contains(result.err, "a.obj:1: the material file 'gone.mtl' is missing")
end)

e2e.case("a game's own kind reloads, and a broken file keeps its value", function()
  local game = e2e.folder {
    ["speed.txt"] = "1",
    ["main.lua"] = [[
      ghost.assets.register_kind("number", function(bytes) return assert(tonumber(bytes)) end)
      local speed, shown = ghost.assets.get("number", "speed.txt"), 0
      return { update = function()
        if shown ~= speed.revision then print(speed.revision .. ": " .. speed.value) end
        shown = speed.revision
      end }]],
  }
  local process = e2e.start { "run", game, "--headless", "--pace", "realtime" }
  process:expect("1: 1\n")
  e2e.write(game .. "/speed.txt", "fast")
  process:expect("speed.txt keeps its old value")
  process:expect("2: 1\n")
  e2e.write(game .. "/speed.txt", "25")
  process:expect(": 25\n")
end)

e2e.finish()

e2e.case("a sprite may have one image, and a sheet a list of animations", function()
  local result = run {
    ["m.json"] = '{"version": 1, "assets": ["coin"]}',
    ["coin/metadata.json"] = '{"type": "sprite", "textures": "face.png"}',
    ["coin/face.png"] = PNG,
    ["hero.png"] = PNG,
    ["hero.json"] = [[{"frames": {"a": [0, 0, 4, 4]},
      "animations": [{"name": "walk", "frames": ["a", "a"], "fps": 4}]}]],
    ["main.lua"] = [[local assets = ghost.assets
      assets.load_manifest "m.json"
      local walk = assets.animation(assets.sheet "hero.json", "walk")
      print(assets.texture("coin").width, walk.duration)
      return {}]],
  }
  e2e.equal(result.out .. result.err, "24\t0.5\n")
end)

e2e.case("only a WebP file is called one", function()
  local main = "ghost.assets.texture 'a.png'"
  e2e.contains(run { ["main.lua"] = main, ["a.png"] = "RIFF1234WEBPVP8 " }.err, "bad WebP")
  e2e.contains(run { ["main.lua"] = main, ["a.png"] = "RIFF1234WAVEfmt " }.err, "not a PNG")
end)
