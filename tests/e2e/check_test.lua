-- `ghost check`.
local e2e = require "e2e"

local PNG = e2e.read("docs/examples/tile.png")

-- Expects exactly these faults and warnings, in order: each a place and a part of its message.
local function finds(files, ...)
  local result = e2e.run { "check", type(files) == "table" and e2e.folder(files) or files }
  local expected, count, faults = { ... }, 0, 0
  for line in result.out:gmatch("[^\n]+") do
    count = count + 1
    local place, part = (expected[count] or ""):match("^(%S+) (.*)")
    assert(place and line:sub(1, #place + 1) == place .. " ", "unexpected faults:\n" .. result.out)
    e2e.contains(line, part)
    if not part:find("^warning: ") then faults = faults + 1 end
  end
  e2e.equal(count, #expected)
  e2e.equal(result.status, faults > 0 and 1 or 0)
end

local function pak(files, ...)
  local path = e2e.path("made.pak")
  e2e.ok { "pak", "create", path, e2e.folder(files), ... }
  return e2e.read(path)
end

e2e.case("the bundled games have no faults", function()
  for game in e2e.shell("ls games/*/main.lua"):gmatch("([^\n]+)/main.lua") do finds(game) end
end)

e2e.case("no script runs, and every syntax error is found with its true line", function()
  local long = ("folder/"):rep(12) .. "deep.lua"
  finds({
    ["main.lua"] = "print('ran') while true do end",
    ["a.lua"] = "\xEF\xBB\xBFlocal a\r\n\r\nlocal = 1\r\n",
    ["b.lua"] = string.dump(load("return 1")),
    [long] = "#!/usr/bin/lua\nx = = 2",
    [".hidden/c.lua"] = "= =",
  }, "a.lua:3: <name> expected", "b.lua:1: compiled Lua", long .. ":2: unexpected symbol")
end)

e2e.case("unknown names in the API are found through aliases", function()
  finds({ ["main.lua"] = [[
local g = ghost
local input, render <const> = g.input, ghost.render
ghost.rendr.rect(0, 0, 1, 1)
local function draw()
  render.circel(0, 0, input.mouse_x)
  local down = input.dwon
  return ghost.vec2(1, 2), ghost.class("A"), ghost.timer.wait, ghost.app.args.anything
end
local t = { render = render.rectt }
return render.txt
]] },
    "main.lua:3: ghost has no field 'rendr'; did you mean 'render'?",
    "main.lua:5: ghost.render has no field 'circel'; did you mean 'circle'?",
    "main.lua:6: 'down'", "main.lua:9: 'rect'", "main.lua:10: 'text'")
end)

e2e.case("what only looks like the API is let be", function()
  finds({ ["main.lua"] = [==[
local render, world = ghost.render, ghost.world
-- ghost.nothing() --[[ render.nothing ]]
local text = "ghost.nothing" .. [[ render.nothing ]]
for _, ghost in ipairs({}) do ghost.scared = render.rect end
local function chase(ghost, render) return ghost.speed, render.mine end
if text then local render = {} render.mine() elseif game then local world else world.spawn {} end
do local render = render.rect end
local game = { ghost = {} }
function game.ghost.flee() end
game.ghost.flee()
local physics = ghost.physics.body { circle = 1 }
print(physics.x)
world = {}
world.mine()
pcall(function() return ghost.from_the_future, ghost.assets.texture("maybe.png") end)
ghost.assets.texture("made/later.png") -- check: skip
ghost.assets.texture("made/later.png") --	check:	skip
ghost.assets.texture("art/" .. text .. ".png")
if ghost.pak.has("extra.txt") then ghost.pak.read("extra.txt") end
ghost.assets.font("mono", 12)
render.after_all_that()
]==] }, "main.lua:21: after_all_that")
end)

e2e.case("literal names must exist, in the right case", function()
  finds({ ["art/hero.png"] = PNG, ["enemies/bat/init.lua"] = "", ["main.lua"] = [[
local assets = ghost.assets
local texture = assets.texture
assets.texture("art/hero.png") assets.texture("./art\\hero.png") require "enemies.bat"
assets.texture("art/Hero.png")
texture "art/villain.png"
assets.sound('jump')
ghost.pak.read("level.txt")
require("enemies.Bat")
ghost.pak.mount("dlc.pak")
assets.load_manifest("none.json")
]] },
    "main.lua:4: did you mean 'art/hero.png'?", "main.lua:5: art/villain.png",
    "main.lua:7: level.txt", "main.lua:8: module 'enemies.Bat' not found", "main.lua:9: dlc.pak",
    "main.lua:10: none.json")
end)

e2e.case("game.json is checked, and the scripts even when it is at fault", function()
  finds({ ["game.json"] = '{\n"widht": 1}', ["main.lua"] = "ghost.nope()" },
    "game.json:2: did you mean 'width'?", "main.lua:1: nope")
  finds({ ["main.lua"] = "", ["game.json"] =
    '{"actions": {\n"jump": ["key:spcae"]},\n"paks": ["a.pak"],\n"manifest": "m.json"}' },
    "game.json:2: spcae", "game.json:3: a.pak", "game.json:4: m.json")
  finds({ ["Main.lua"] = "" }, "main.lua:1: did you mean 'Main.lua'?")
end)

e2e.case("manifests give bare names, and a fault in one is told once", function()
  local files = {
    ["game.json"] = '{"manifest": "assets.json"}', ["hero.png"] = PNG, ["one.lvl"] = "",
    ["assets.json"] = [[{"assets": [{"kind": "level", "names": ["one"]},
      {"kind": "texture", "names": ["hero"]}]}]],
    ["main.lua"] = [[ghost.assets.register_kind("level", print, { extensions = { ".lvl" } })
      ghost.assets.texture("hero") ghost.assets.get("level", "one")
      ghost.assets.texture("heor")]],
  }
  finds(files, "main.lua:3: did you mean 'hero'?")
  files["hero.png"] = nil
  finds(files, "assets.json:2: hero.png")
end)

e2e.case("every asset is decoded, and JSON as the kind that a script loads it as", function()
  finds({
    ["main.lua"] = [[ghost.assets.sheet("sheet.json") ghost.assets.map("map.json")
      ghost.assets.texture("used.png") ghost.assets.json("data.json")]],
    ["sheet.json"] = "{}", ["map.json"] = "{}", ["data.json"] = "{}", ["bad.json"] = "[1,\n,]",
    ["used.png"] = PNG:sub(1, 40), ["unused.ogg"] = "noise", ["tests/broken.png"] = "",
  }, "bad.json:2: ", "map.json:1: ", "sheet.json:1: ", "unused.ogg:1: ", "used.png:1: ")
end)

e2e.case("shaders are compiled", function()
  local shader = e2e.read("docs/shaders.md"):match("vec4 [%w_]+%(.-%)") .. " {\n  return %s;\n}\n"
  finds({ ["main.lua"] = "", ["good.glsl"] = shader:format("vec4(1.0)"),
    ["bad.glsl"] = shader:format("vec4(1.0) +") }, "bad.glsl:2: syntax error")
end)

e2e.case("names inside mounts are known, and what is inside is checked", function()
  local art = pak { ["hero.png"] = PNG, ["broken.png"] = "x", ["mod.lua"] = "ghost.nope()" }
  finds({
    ["game.json"] = '{"paks": ["art.pak"]}', ["art.pak"] = art, ["more/sky.png"] = PNG,
    ["sealed.pak"] = pak({ ["gem.png"] = PNG }, "--encrypt", "word"),
    ["main.lua"] = [[local pak, texture = ghost.pak, ghost.assets.texture
      pak.mount("more") pak.mount("sealed.pak", { key = "word", at = "dlc" })
      texture("hero.png") texture("sky.png") texture("dlc/gem.png") require "mod"
      texture("gem.png")]],
  }, "broken.png:1: (in art.pak)", "main.lua:4: gem.png", "mod.lua:1: nope")
end)

e2e.case("a computed mount may be any folder or archive of the game", function()
  finds({
    ["data/one/sky.png"] = PNG,
    ["data/two.pak"] = pak { ["sea.png"] = PNG,
      ["assets.json"] = '{"assets": [{"kind": "texture", "names": ["sea"]}]}' },
    ["main.lua"] = [[local texture, name = ghost.assets.texture, ...
      ghost.pak.mount("data/" .. name, { at = name }) ghost.assets.load_manifest(name .. ".json")
      texture("one/sky.png") texture("two/sea.png") texture("stage/sea.png") texture("sea")
      texture("two/sky.png")]],
  }, "main.lua:4: two/sky.png")
end)

e2e.case("a wrong path is no report", function()
  local result = e2e.run { "check", e2e.path("absent") }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "absent")
  e2e.equal(e2e.run { "check" }.status, 2)
end)

e2e.case("misspelt actions are found, however the game binds its own", function()
  finds({ ["game.json"] = '{ "actions": { "jump": ["key:space"] } }', ["main.lua"] = [[
local input, climb = ghost.input, false
input.bind("dash", { "key:c" })
print(input.down("dash"), input.pressed "jump", input.down("key:f2"), climb)
print(input.pressed("jmup"), input.axis("left", "rihgt"))
print(input.down("key:spcae"))
print(input.down("climb"))]] },
    "main.lua:4: 'jmup'; did you mean 'jump'?", "main.lua:4: 'rihgt'; did you mean 'right'?",
    "main.lua:5: spcae", "main.lua:6: warning: no action is called 'climb'")
  finds({ ["main.lua"] = [[
for name, keys in pairs { crouch = { "key:c" } } do ghost.input.bind(name, keys) end
print(ghost.input.down("crouch"), ghost.input.down("from_a_file"))
print(ghost.input.down("cruoch"))]] }, "main.lua:3: warning: no script names the action 'cruoch'")
end)

e2e.case("misspelt option keys and arguments too many are found", function()
  finds({ ["main.lua"] = [[
local physics = ghost.physics
physics.body { circle = 4,
  bouce = math.max(0, 1), shapes = { { circle = 1, frction = 1 } } }
ghost.world.spawn({ data = { mine = 1 }, on_remove = function() local a, b = 1, 2 c = a + b end })
physics.set_gravity(0, 9, 8)
physics.set_gravity(math.max(1, 2, 3), ("a,b"):len()) ghost.log.info(1, 2, 3, 4, 5)]] },
    "main.lua:3: no option 'bouce'; did you mean 'bounce'?", "main.lua:3: no option 'frction'",
    "main.lua:5: warning: ghost.physics.set_gravity takes 2 arguments, and is given 3")
end)

e2e.case("misspelt frames and animations are found", function()
  finds({ ["slime.json"] = e2e.read("docs/examples/slime.json"),
    ["slime.png"] = e2e.read("docs/examples/slime.png"), ["main.lua"] = [[
local assets = ghost.assets
local sheet = assets.sheet("slime.json")
print(assets.animation(sheet, "hop"), assets.frame(sheet, "rest"), assets.frame(sheet, 1))
print(assets.animation(sheet, "hpo"))
print(assets.frame(assets.sheet "slime.json", "rset"))
return { play = function(any) return assets.animation(any, "hopp") end }]] },
    "main.lua:4: 'slime.json' has no animation 'hpo'; did you mean 'hop'?",
    "main.lua:5: has no frame 'rset'", "main.lua:6: warning: no sheet that the game names has")
end)

e2e.case("a global that nothing sets is a warning, and a library's tests are none", function()
  finds({ ["main.lua"] = [[
local health, paused, t = 100, false, {}
Lives, t.x, Score = 3, 0, 0
function Clamp() end
function t:hurt() health = helth - DAMAGE - self.x end
function t.stop() pasued = true end
repeat local done = Lives + Score + Clamp() + Late + Raw until done
for i, v in ipairs(t) do goto next print(i, v, paused, Optional and Optional.x) ::next:: end
print(unpack(t), Scroe)]],
    ["settings.lua"] = "DAMAGE = 10 _G.Late = 1 rawset(_G, 'Raw', 1)",
    ["level.lua"] = "enemy { kind = bat }",
    ["library.lua"] = "local _unpack = table.unpack if not _unpack then return jit, unpack end" },
    "main.lua:4: warning: no script sets the global 'helth'; did you mean 'health'?",
    "main.lua:5: warning: this sets a global, 'pasued'; did you mean 'paused'?",
    "main.lua:8: warning: no script sets the global 'Scroe'; did you mean 'Score'?",
    "main.lua:8: warning: no script sets the global 'unpack'")
end)

e2e.case("a shader may ask for extensions, and its faults are named whatever its names", function()
  local function check(source)
    return e2e.run { "check", "--portable", e2e.folder { ["main.lua"] = "return {}", ["a.glsl"] = source } }.out
  end
  local FRAGMENT = "vec4 fragment(vec4 color, vec2 uv) { return color * %s; }"
  e2e.equal(check("#extension GL_EXT_anything : enable\n" .. FRAGMENT:format("0.5")), "")
  e2e.contains(check(FRAGMENT:format("warning_level")), "warning_level")
  e2e.contains(check("uniform float w[2000];" .. FRAGMENT:format("w[1]")), "take 2000 vectors")
end)

e2e.case("a warning stops no export", function()
  local game = e2e.folder { ["main.lua"] = "return { quit = function() print(nothing) end }" }
  e2e.contains(e2e.ok { "export", game, "-o", e2e.path("warned") }.err, "global 'nothing'")
end)

e2e.case("--mount checks a mod against the game", function()
  local game = e2e.folder { ["main.lua"] = "return {}", ["tile.png"] = PNG }
  local mod = e2e.folder { ["mod.lua"] = "ghost.assets.texture 'tile.png'\n\z
    ghost.assets.texture 'tiel.png'" }
  local result = e2e.run { "check", game, "--mount", mod }
  e2e.equal(result.status, 1)
  assert(result.out:find("^mod.lua:2: tiel.png[^\n]*\n$"), result.out)
  e2e.contains(e2e.run { "check", game, "--mount", mod .. "/none" }.err, "none")
end)

e2e.finish()
