-- Every text format that people edit gives the same result however their editor saved it.
local e2e = require "e2e"
local fixtures = require "as_saved_files"

local function sample(path) return e2e.read("tests/" .. path) end

local function same(text) return text end

-- Packs, plays and tests the game. Returns all that it printed, its picture, and the picture's path.
local function play(variant)
  local edit, rename = variant.edit or same, variant.rename or same
  local function named(text)
    return (text:gsub("@[%w_-]*%.%w+", rename):gsub("@", variant.name or "a"))
  end
  local files = {}
  for name, bytes in pairs(fixtures.binaries) do files[named(name)] = bytes end
  for name, text in pairs(fixtures.texts) do files[named(name)] = edit(named(text), name) end
  local game, picture = e2e.folder(files, variant.name), e2e.path("last.png")
  local function ghost(words)
    words.cwd, words.env = game, variant.env
    local result = e2e.ok(words)
    e2e.equal(result.err:gsub("[^\n]* info [^\n]*\n", ""), "")
    return result.out, result.err
  end
  ghost { "pak", "build", named("@-paks.json") }
  ghost { "pak", "verify", named("@.pak"), "--key", named("@.pub") }
  local out, log = ghost { "run", game, "--headless", "--ticks", 3, "--screenshot", picture,
    "--input", named("@-moves.txt"), "--save-dir", "saves", "--log", "info" }
  local pads = assert(log:match("%d+ pad mappings"), log)
  local tested = ghost { "test", game }
  local case = assert(tested:match("\ncase\t.-\n"), tested) .. tested:match("[^\n]*\n$")
  return out .. pads .. case, e2e.read(picture), picture
end

local plain, plain_picture, plain_path = play {}

e2e.case("the plain files give the right values", function()
  e2e.equal(plain:gsub("\t", " "), [[
lua 3 0.5 1.5 2.5
dofile 1.5 Zoë 3
loadfile 1.5 Zoë 3
data 1.25 Zoë one|two
mesh 2
fonts 14 15
sheets 0.8 0.375 6 1.5 0.4
sounds 2 8 32 8 32
maps oak 1.5 2.5 2 2 3
base64 1 2 0 2
json Föhre 3.5 4.5 2 0.25
ldtkl 0 1
pak packed true
input key:j
0.75 0.0
0.75 10.5
0.75 10.5
3 pad mappings
case 1.5 2
1 passed, 0 failed, 0 skipped
]])
end)

e2e.case("the plain shaders draw the right colours in the right places", function()
  local image = e2e.image(plain_path)
  local function rgb(x, y) return ("%d %d %d"):format(image:pixel(x, y)) end
  e2e.equal(rgb(54, 4), "0 64 0")
  e2e.equal(rgb(54, 14), "51 153 0")
  e2e.equal(rgb(54, 24), "102 0 204")
  e2e.equal(rgb(54, 34), "51 153 0")
end)

local function variant(name, how)
  e2e.case(name, function()
    local out, picture = play(type(how) == "function" and how() or how)
    e2e.equal(out, plain)
    assert(picture == plain_picture, "the picture differs")
  end)
end

local function utf16(text)
  local units = { "\xFF\xFE" }
  for _, code in utf8.codes(text) do units[#units + 1] = string.pack("<I2", code) end
  return table.concat(units)
end

-- Blanks are part of plain text and of Lua's long strings.
local function pad(text, name)
  return (name == "@.txt" or name == "@.lua") and text or text:gsub("\n", " \t\n") .. "\n\n"
end

local function tabs(text) return (text:gsub(" +", "\t"):gsub("Two\tblocks", "Two blocks")) end

variant("a byte order mark", { edit = function(text) return "\xEF\xBB\xBF" .. text end })
variant("CRLF", { edit = function(text) return (text:gsub("\n", "\r\n")) end })
variant("UTF-16", { edit = utf16 })
variant("tabs", { edit = tabs })
variant("trailing blanks", { edit = pad })
variant("no final newline", { edit = function(text) return (text:gsub("\n$", "")) end })
variant("names with spaces and beyond ASCII", { name = "größe 日本" })
variant("upper-case extensions", {
  rename = function(name) return (name:gsub("%.%w+$", string.upper)) end,
})
variant("a locale with a decimal comma", function()
  local locales = e2e.folder({}, "locales")
  e2e.ok { program = "localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales .. "/de_DE" }
  local env = { LOCPATH = locales, LC_ALL = "de_DE" }
  e2e.equal(e2e.ok { program = "printf", "%.1f", 1, env = env }.out, "1,0")
  return { env = env }
end)

e2e.case("the files that Ghost names itself may have upper-case extensions, in every command", function()
  local game = e2e.folder {
    ["game.JSON"] = '{"width": 320, "manifest": "all.json"}',
    ["all.json"] = sample("samples/assets/folders.json"),
    ["coin/metadata.JSON"] = sample("samples/assets/coin/metadata.json"),
    ["coin/face.png"] = sample("samples/assets/coin/face.png"),
    ["bat/init.LUA"] = "return 5",
    ["main.LUA"] = [[return { init = function()
      print(require "bat", ghost.window.width, ghost.assets.sheet("coin") ~= nil)
    end }]],
    ["bat_test.LUA"] = [[ghost.test.case("a", function() assert(require "bat" == 5) end)]],
  }
  local exported = e2e.path("exported")
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "5\t320\ttrue\n")
  e2e.ok { "check", game }
  e2e.contains(e2e.ok { "test", game .. "/bat_test.LUA" }.out, "1 passed")
  e2e.ok { "export", game, "-o", exported }
  e2e.equal(e2e.ok { program = exported, "--headless", "--ticks", 1 }.out, "5\t320\ttrue\n")
  e2e.write(game .. "/game.JSON", '{\n"width": "wide"}')
  e2e.contains(e2e.run { "run", game, "--headless", "--ticks", 1 }.err, "game.JSON:2:")
end)

e2e.case("a double extension may be upper case in its last part, or whole", function()
  local game = e2e.folder {
    ["m.json"] = '{"assets": [{"kind": "level", "names": ["a", "b", "c"]}]}',
    ["a.lvl.json"] = "1", ["b.lvl.JSON"] = "2", ["c.LVL.JSON"] = "3",
    ["main.lua"] = [[
      ghost.assets.register_kind("level", function(bytes) return bytes end, { extensions = { ".lvl.json" } })
      ghost.assets.load_manifest("m.json")
      for name in ("abc"):gmatch(".") do io.write(ghost.assets.get("level", name).value) end
      return {}]],
  }
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "123")
end)

e2e.case("a bank's names may have an upper-case extension, and arrive with a later mount", function()
  local game = e2e.folder {
    ["m.json"] = '{"assets": [{"kind": "sound_bank", "names": ["voices"], "optional": true}]}',
    ["later/voices.JSON"] = '{"sounds": ["farewell"]}',
    ["main.lua"] = [[
      local function has(name) return (pcall(ghost.assets.sound, name)) end
      ghost.assets.load_manifest("m.json")
      print(has "farewell", has "greeting")
      ghost.pak.mount("later")
      print(has "farewell", has "other")
      return {}]],
  }
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "true\ttrue\ntrue\tfalse\n")
end)

e2e.case("load skips a byte order mark, and a shader's lines join across CRLF and blanks", function()
  local game = e2e.folder {
    ["data.lua"] = "\239\187\191return 7",
    ["red.frag"] = "#define RED \\ \r\n vec4(1.0, 0.0, 0.0, 1.0)\r\n"
      .. "vec4 fragment(vec4 color, vec2 uv) { return RED; }",
    ["main.lua"] = [[
      print(load(ghost.pak.read("data.lua"))())
      local red = ghost.assets.shader("red.frag")
      return { draw = function() ghost.render.shader(red) ghost.render.rect(0, 0, 9, 9) end }]],
  }
  local picture = e2e.path("red.png")
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1, "--screenshot", picture }.out, "7\n")
  e2e.equal(table.concat({ e2e.image(picture):pixel(4, 4) }, " "), "255 0 0 255")
end)

e2e.case("a decimal comma in a file is refused, with the line", function()
  for name, line in pairs { ["@.obj"] = 3, ["@.mtl"] = 3, ["@-moves.txt"] = 2, ["@.tx"] = 2,
    ["@.particles"] = 2, ["game.json"] = 3 } do
    local ok, problem = pcall(play, { edit = function(text, edited)
      return edited == name and text:gsub("(%d)%.(%d)", "%1,%2") or text
    end })
    assert(not ok, name)
    e2e.contains(problem, ("%s:%d:"):format(name:gsub("@", "a"), line))
  end
end)

e2e.case("what JSON does not allow is named, with the line", function()
  for text, message in pairs {
    ['{\n"width": 9,\n}'] = "game.json:3: JSON allows no comma after the last item",
    ['{"paks": ["a",]}'] = "game.json:1: JSON allows no comma after the last item",
    ['{\n// Small.\n"width": 9}'] = "game.json:2: JSON allows no comments",
    ["{'width': 9}"] = "game.json:1: JSON needs double quotes",
    [" "] = "game.json:1: not JSON: it is empty",
  } do
    local game = e2e.folder { ["main.lua"] = "return {}", ["game.json"] = text }
    e2e.contains(e2e.run { "run", game, "--headless", "--ticks", 0 }.err, message)
  end
end)

e2e.finish()
