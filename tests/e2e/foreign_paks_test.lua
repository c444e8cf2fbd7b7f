-- Archives in the formats that PhysFS reads. tests/fuzz/foreign_seeds.c has one of each format.
local e2e = require "e2e"

-- `files` alternates names and contents. `record` packs one entry of the directory.
local function directory_of(files, record)
  local data, directory, at = {}, {}, 12
  for i = 1, #files, 2 do
    data[#data + 1] = files[i + 1]
    directory[#directory + 1] = record(files[i], at, #files[i + 1])
    at = at + #files[i + 1]
  end
  return at, table.concat(data) .. table.concat(directory)
end

local function quake(files)
  local at, body = directory_of(files, function(...) return string.pack("<c56I4I4", ...) end)
  return string.pack("<c4I4I4", "PACK", at, #files * 32) .. body
end

local function wad(files)
  local at, body = directory_of(files, function(name, offset, size)
    return string.pack("<I4I4c8", offset, size, name)
  end)
  return string.pack("<c4I4I4", "PWAD", #files // 2, at) .. body
end

local function grp(files)
  local directory, data = "", ""
  for i = 1, #files, 2 do
    directory = directory .. string.pack("<c12I4", files[i], #files[i + 1])
    data = data .. files[i + 1]
  end
  return string.pack("<c12I4", "KenSilverman", #files // 2) .. directory .. data
end

local function refused(bytes, part)
  local result = e2e.run { "pak", "list", e2e.write(e2e.path("bad.dat"), bytes) }
  e2e.contains(result.err, "bad.dat: ")
  e2e.contains(result.err, part)
  e2e.equal(result.status, 1)
end

local function run(game, ...) return e2e.ok { "run", game, "--headless", "--ticks", "1", ... }.out end

e2e.case("each runs as a game, lists and extracts, whatever it is called", function()
  local main = "print(ghost.pak.mounts()[1].format, ghost.pak.read('A'), ghost.pak.read('a'))"
    .. " return {}"
  for format, write in pairs { quake = quake, wad = wad, grp = grp } do
    local bytes = write { "main.lua", main, "A", "old", "a", "low", "A", "up", "empty", "" }
    local archive, out = e2e.write(e2e.path("game.pak"), bytes), e2e.path("out")
    e2e.equal(run(archive), format .. "\tup\tlow\n")
    e2e.equal(e2e.ok { "pak", "list", archive }.out:gsub(" *(%d+)  ([^\n]*)\n", "%2=%1,"),
      ("A=2,a=3,empty=0,main.lua=%d,"):format(#main))
    e2e.ok { "pak", "extract", archive, out }
    e2e.equal(e2e.read(out .. "/main.lua"), main)
  end
end)

e2e.case("they mount from the command line, from scripts, and inside one another", function()
  local zip = e2e.path("a.zip")
  local inner = e2e.folder { ["pak0.pak"] = quake { "maps/e1.wad", wad { "THINGS", "imp" } } }
  e2e.ok { program = "zip", zip, "pak0.pak", cwd = inner }
  local game = e2e.folder { ["main.lua"] = [[
    local pak = ghost.pak
    return { init = function()
      pak.mount("a.zip")
      pak.mount("pak0.pak")
      local level = pak.mount("maps/e1.wad", { at = "level" })
      print(pak.read("level/THINGS"), pak.list("maps")[1], pcall(pak.read, "level/things"))
      pak.unmount(level)
      print(pak.has("level/THINGS"))
    end }]] }
  local out = run(game, "--mount", e2e.write(e2e.path("m.grp"), grp { "a.zip", e2e.read(zip) }))
  e2e.contains(out, "imp\te1.wad\tfalse")
  e2e.contains(out, "did you mean 'level/THINGS'? Case matters.\nfalse\n")
end)

e2e.case("a name with a colon is read from a folder and from Ghost's own formats", function()
  local game = e2e.folder { ["main.lua"] = "print(ghost.pak.read('at 12:00')) return {}",
    ["at 12:00"] = "noon" }
  local pak = e2e.path("game.pak")
  e2e.ok { "pak", "create", pak, game }
  e2e.equal(run(game) .. run(pak), "noon\nnoon\n")
end)

e2e.case("a name that PhysFS cannot open fails alone", function()
  local archive, out = e2e.write(e2e.path(), wad { "VILE\\1", "x", "PLAYPAL", "y" }), e2e.path()
  e2e.contains(e2e.run { "pak", "extract", archive, out }.err, "a backslash cannot be read")
  e2e.equal(e2e.read(out .. "/PLAYPAL"), "y")
end)

e2e.case("names that leave the archive are refused", function()
  for _, name in ipairs { "../x", "a/../../x", "/etc/x", "/x", "a//x" } do
    refused(quake { name, "x" }, "its name is not a plain path in the archive")
  end
  refused(quake { "..\\x", "x" }, "leads outside the archive")
  refused(wad { "a\nb", "x" }, "control character")
  refused(quake { ("n"):rep(56), "x" }, "its name has no end")
end)

e2e.case("an empty file may have any offset", function()
  local archive = e2e.write(e2e.path(), string.pack("<c4I4I4i4I4c8", "PWAD", 1, 12, -1, 0, "E1M1"))
  e2e.contains(e2e.ok { "pak", "verify", archive }.out, "1 file")
end)

e2e.case("a truncated one does not mount", function()
  refused(grp { "a", "whole", "b", "cut short" }:sub(1, -2), "entry 'b': the archive is truncated")
  refused(wad { "a", "x" }:sub(1, -2), "truncated")
  refused(quake { "a", "x" }:sub(1, 20), "truncated")
end)

e2e.case("an index that loops, or is too long, is refused", function()
  local limit = "more entries than the limit of 32768"
  refused(string.pack("<c3c13i4", "DHF", "again", -17), limit)

  -- Two folders of an ISO that hold each other.
  for _, name in ipairs { "a", "\0\0" } do
    local function folder(sector) return string.pack("<BxI8I8c7Bc6s1", 36, sector, 2048, "", 2, "", name) end
    refused(string.pack("c32768c156c1892c2048c2048c2048", "", "\1CD001\1", folder(18), "\255CD001\1",
      folder(19), folder(18)), limit)
  end

  local files, deep = {}, {}
  for i = 1, 33000 do table.move({ tostring(i), "" }, 1, 2, #files + 1, files) end
  refused(wad(files), limit)
  for i = 1, 2000 do table.move({ i .. ("/a"):rep(24), "" }, 1, 2, #deep + 1, deep) end
  refused(quake(deep), limit)
  e2e.contains(e2e.ok { "pak", "verify",
    e2e.write(e2e.path(), wad(table.move(files, 1, 2 * 32768, 1, {}))) }.out, "32768 files")
end)
