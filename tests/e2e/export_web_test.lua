-- The files that `ghost export --target web` writes. A stand-in takes the place of the player, so
-- this needs no web tools; tests/web plays the real one.
local e2e = require "e2e"

local home = e2e.folder({ ["web/player.js"] = "// script", ["web/player.wasm"] = "\0asm",
  ["web/decoders.wasm"] = "\0asm2", ["web/notices.txt"] = "Notice <of> Lua",
  ["web/stamp.txt"] = e2e.read(e2e.ghost:match("^.*/") .. "stamp.txt") }, "home")
e2e.shell("cp " .. e2e.quote(e2e.ghost) .. " ghost", home)

local function try(game, out, ...)
  return e2e.run { program = home .. "/ghost", "export", game, "--target", "web", "-o", out, ... }
end

local function export(game, out, ...)
  local result = try(game, out, ...)
  assert(result.status == 0, result.err)
  return out, result
end

local function listing(folder) return e2e.shell("find . -type f | sort", folder) end

local plain = e2e.folder { ["main.lua"] = "return {}" }

e2e.case("without the player, export names the command that makes it", function()
  local alone = e2e.folder({}, "alone")
  e2e.shell("cp " .. e2e.quote(e2e.ghost) .. " ghost", alone)
  local result = e2e.run { program = alone .. "/ghost", "export", plain, "--target", "web",
    "-o", alone .. "/site" }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "`./dev build web`")
  assert(not e2e.exists(alone .. "/site"))
end)

e2e.case("the zip holds just what the folder does, and the page names only those files", function()
  local site, unpacked = export(plain, e2e.path("site")), e2e.path("unpacked")
  e2e.ok { program = "unzip", "-q", export(plain, e2e.path("game.ZIP")), "-d", unpacked }
  e2e.ok { program = "diff", "-r", site, unpacked }
  local page = e2e.read(site .. "/index.html")
  for name in listing(site):gmatch("%./(ghost%-data/%S+)") do e2e.contains(page, '"' .. name .. '"') end
  e2e.equal(e2e.read(site .. "/ghost-data/licenses.txt"), "Notice <of> Lua")
end)

e2e.case("one HTML file holds everything, with the notices", function()
  local folder = e2e.folder({}, "out")
  local page = e2e.read((export(plain, folder .. "/game.html")))
  e2e.equal(listing(folder), "./game.html\n")
  e2e.contains(page, "data:application/wasm;base64,AGFzbQ==")
  e2e.contains(page, "Notice &#60;of&#62; Lua")
  e2e.lacks(page, "ghost-data/")
end)

e2e.case("a later export replaces an earlier one, and keeps the maker's own files", function()
  local game = e2e.folder { ["main.lua"] = "return {}" }
  local site = export(game, e2e.path("site"))
  e2e.write(site .. "/CNAME", "")
  e2e.write(site .. "/ghost-data/notes.txt", "")
  local before = listing(site)
  e2e.write(game .. "/main.lua", "return { update = function() end }")
  local after = listing((export(game, site .. "/")))
  assert(after ~= before and #after == #before, after)
  e2e.contains(after, "./CNAME\n")
  e2e.contains(after, "notes.txt")
  for _, name in ipairs { "game.zip", "game.html" } do export(game, (export(game, e2e.path(name)))) end
end)

e2e.case("no other page, zip or file is replaced", function()
  local folder = e2e.folder { ["site/index.html"] = "mine", ["a.html"] = "mine", ["a.zip"] = "mine",
    ["notes"] = "mine" }
  local before = listing(folder)
  for _, name in ipairs { "site", "a.html", "a.zip", "notes" } do
    local result = try(plain, folder .. "/" .. name)
    e2e.equal(result.status, 1)
    e2e.contains(result.err, folder .. "/" .. name)
  end
  e2e.equal(listing(folder), before)
  e2e.equal(e2e.shell("cat site/* a.* notes", folder), ("mine"):rep(4))
end)

e2e.case("exports inside the game's folder stay out of the next", function()
  local game = e2e.folder { ["main.lua"] = "return {}" }
  for _, name in ipairs { "site", "game.zip", "game.html" } do export(game, game .. "/" .. name) end
  e2e.contains(select(2, export(game, e2e.path("site"))).out, ": 1 file of the game")
end)

e2e.case("paks that scripts mount are late files, also when signed and encrypted", function()
  local game = e2e.folder { ["main.lua"] = "return {}", ["game.json"] = '{"paks": ["./base.pak"]}' }
  for _, name in ipairs { "base", "one", "two" } do
    e2e.shell(("head -c 200000 /dev/urandom > %s.dat && %s pak create %s.pak %s.dat && rm %s.dat")
      :format(name, e2e.quote(e2e.ghost), name, name, name), game)
  end
  local key = e2e.path("key")
  e2e.ok { "pak", "keygen", key }
  for _, flags in ipairs { {}, { "--sign", key .. ".key", "--encrypt", "words" } } do
    local page = e2e.read(export(game, e2e.path("site"), table.unpack(flags)) .. "/index.html")
    e2e.equal(select(2, page:gsub('"size": [12]%d%d%d%d%d, "late": true', "")), 2)
    e2e.equal(select(2, page:gsub('"late": true, "url": "[^"]*%.bin"', "")), 2)
  end
  e2e.lacks(e2e.read((export(game, e2e.path("game.html")))), '"late": true')
end)

e2e.case("the decoders come late only for a game with no file that needs them", function()
  local late = '"decoders": {"size": 5, "late": true'
  e2e.contains(e2e.read(export(plain, e2e.path("site")) .. "/index.html"), late)
  local game = e2e.folder { ["main.lua"] = "return {}", ["theme.ogg"] = e2e.read("docs/examples/theme.ogg") }
  e2e.lacks(e2e.read(export(game, e2e.path("site")) .. "/index.html"), late)
end)

e2e.case("a shader that OpenGL ES refuses stops a web export, and no other", function()
  local game = e2e.folder { ["main.lua"] = 'ghost.assets.shader("loose.frag") return {}',
    ["loose.frag"] = "vec4 fragment(vec4 color, vec2 uv) {\n  float half_of = 1;\n  return color * half_of;\n}" }
  e2e.ok { "check", game }
  e2e.ok { "export", game, "-o", e2e.path() }
  local site = e2e.path("site")
  local result = try(game, site)
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "loose.frag:2")
  assert(not e2e.exists(site))
end)

e2e.finish()
