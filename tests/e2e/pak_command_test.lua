-- `ghost pak`, and archives as zip, 7z and tar write them.
local e2e = require "e2e"

local function noise(size)
  local parts = {}
  for i = 1, size // 8 do parts[i] = string.pack("i8", math.random(0)) end
  return table.concat(parts)
end

math.randomseed(1)
local LONG = ("a long folder name/"):rep(7) .. "and a file.txt"
local FILES = {
  ["main.lua"] = "return {}",
  ["empty"] = "",
  ["art/héro 😀.png"] = noise(3000),
  ["text/story.txt"] = ("once upon a time "):rep(9000),
  [LONG] = "deep",
}
local source = e2e.folder(FILES)

local function names_in(archive, ...)
  return (e2e.ok { "pak", "list", archive, ... }.out:gsub(" *%d+  ([^\n]*)\n", "%1,"))
end

local function assert_same_as_source(archive, ...)
  local folder = e2e.path("out")
  e2e.contains(e2e.ok { "pak", "verify", archive, ... }.out, "ok, 5 files")
  e2e.ok { "pak", "extract", archive, folder, ... }
  e2e.ok { program = "diff", "-r", source, folder }
end

local function fails(status, part, words)
  local result = e2e.run(words)
  e2e.contains(result.err, part)
  e2e.equal(result.status, status)
end

-- Runs an archiver in the source folder. `%s` stands for the archive, whose name tells nothing.
local function made_by(command)
  local archive = e2e.path("archive.dat")
  e2e.shell("export LC_ALL=C.UTF-8; " .. command:format(e2e.quote(archive)), source)
  return archive
end

e2e.case("create keeps folders, logs sizes, compresses and repeats exactly", function()
  local first, second = e2e.path("a.pak"), e2e.path("b.pak")
  e2e.contains(e2e.ok { "pak", "create", first, source }.out, "153000  text/story.txt\n")
  e2e.ok { "pak", "create", second, e2e.folder(FILES, "copy") }
  assert(e2e.read(first) == e2e.read(second))
  assert(#e2e.read(first) < 4000)
  assert_same_as_source(first)
end)

e2e.case("what other archivers write is told by content and read exactly", function()
  for _, command in ipairs {
    "zip -qr %s .", "zip -qr0 %s .", "zip -qr -fz %s .", "zip -qr - . | cat >%s",
    "(echo '#!/bin/sh'; zip -qr - .) | cat >%s",
    "tar cf %s --format=gnu .", "tar cf %s --format=pax .", "tar cf %s --format=ustar *",
    "7z a -t7z %s .", "7z a -t7z -m0=LZMA -ms=off -mhc=off %s .", "7z a -t7z -mx=0 %s .",
    "7z a -t7z -m0=BCJ -m1=LZMA %s .", "7z a -t7z -m0=Deflate %s .", "7z a -tzip %s .",
  } do
    local ok, problem = pcall(assert_same_as_source, made_by(command))
    assert(ok, command .. ": " .. tostring(problem))
  end
end)

e2e.case("what cannot be read is refused with the feature named", function()
  for command, feature in pairs {
    ["zip -qr -P x %s ."] = "password", ["7z a -t7z -px %s ."] = "password",
    ["7z a -t7z -m0=PPMd %s ."] = "PPMd", ["tar czf %s ."] = "gzip",
  } do
    fails(1, feature, { "pak", "list", made_by(command) })
  end
end)

e2e.case("links in archives are files", function()
  local folder = e2e.folder { a = "text" }
  e2e.shell("ln a b && ln -s a link && tar cf t.tar a b link && zip -qy z.zip a b link", folder)
  e2e.equal(names_in(folder .. "/t.tar"), "a,b,link,")
  e2e.equal(names_in(folder .. "/z.zip"), "a,b,link,")
  e2e.ok { "pak", "extract", "t.tar", "out", cwd = folder }
  e2e.equal(e2e.read(folder .. "/out/b"), "text")
end)

e2e.case("a cut or changed archive is refused, naming the entry", function()
  local tar = e2e.read(made_by("tar cf %s main.lua text"))
  local cut = e2e.write(e2e.path(), tar:sub(1, 9000))
  fails(1, "entry 'text/story.txt': the tar is truncated", { "pak", "verify", cut })
  local seven = e2e.read(made_by("7z a -t7z -mx=0 %s main.lua art"))
  local changed, folder = e2e.write(e2e.path(), (seven:gsub("return", "retire"))), e2e.path()
  fails(1, "entry 'main.lua': it is corrupt", { "pak", "extract", changed, folder })
  assert(not e2e.exists(folder .. "/main.lua") and e2e.exists(folder .. "/art/héro 😀.png"))
end)

e2e.case("the classic pak has bare names, and a missing or colliding file is an error", function()
  local folder = e2e.folder { ["a/x.txt"] = "one", ["b/x.txt"] = "two", ["y"] = "!" }
  fails(1, "gone.png: no such file", { "pak", "create", "c.pak", "a", "gone.png", cwd = folder })
  fails(1, "a/x.txt and b/x.txt collide as 'x.txt'",
    { "pak", "create", "c.pak", "a", "b/x.txt", "--format=classic", cwd = folder })
  fails(1, "collide as 'x.txt'", { "pak", "create", "c.pak", "a", "b", cwd = folder })
  assert(not e2e.exists(folder .. "/c.pak"))
  e2e.ok { "pak", "create", "c.pak", "b", "./b/x.txt", "y", "--format=classic", cwd = folder }
  e2e.equal(e2e.read(folder .. "/c.pak"), string.pack("<I4s4s8s4s8", 2, "x.txt", "two", "y", "!"))
end)

e2e.case("a pak holds neither itself, a signing key nor version control", function()
  local folder = e2e.folder { a = "", [".git/HEAD"] = "", ["._a"] = "" }
  e2e.ok { "pak", "keygen", "k", cwd = folder }
  for _ = 1, 2 do
    e2e.contains(e2e.ok { "pak", "create", "p.pak", ".", cwd = folder }.err, "secret signing key")
  end
  e2e.equal(names_in(folder .. "/p.pak"), "a,k.pub,")
end)

e2e.case("a failed create leaves the old pak and nothing else", function()
  local folder = e2e.folder { ["p.pak"] = "old" }
  local command = ("trap '' XFSZ; ulimit -f 2; %s pak create p.pak %s"):format(
    e2e.quote(e2e.ghost), e2e.quote(source))
  fails(1, "p.pak: File too large", { program = "sh", "-c", command, cwd = folder })
  fails(1, "gone: no such file", { "pak", "create", "p.pak", "gone", cwd = folder })
  fails(1, "no files to pack", { "pak", "create", "p.pak", e2e.folder {}, cwd = folder })
  e2e.equal(e2e.shell("ls -A; cat p.pak", folder), "p.pak\nold")
end)

e2e.case("keys sign and encrypt, and are never overwritten", function()
  local key, other, pak = e2e.path("k"), e2e.path("other"), e2e.path("s.pak")
  e2e.ok { "pak", "keygen", key }
  e2e.ok { "pak", "keygen", other }
  e2e.equal(e2e.ok { program = "stat", "-c%a", key .. ".key" }.out, "600\n")
  fails(1, "never overwritten", { "pak", "keygen", key })
  fails(1, "takes the .key file", { "pak", "create", pak, source, "--sign", key .. ".pub" })
  e2e.ok { "pak", "create", pak, source, "--sign", key .. ".key", "--encrypt", "pass word" }
  assert_same_as_source(pak, "--key", key .. ".pub", "--key", "pass word")
  fails(1, "needs its key", { "pak", "list", pak })
  fails(1, "signature", { "pak", "verify", pak, "--key", other .. ".pub", "--key", "pass word" })
end)

e2e.case("extract writes nothing outside its folder", function()
  local folder = e2e.folder {
    ["up.pak"] = string.pack("<I4s4s8", 1, "../escaped", "x"),
    ["links.pak"] = string.pack("<I4s4s8s4s8", 2, "file", "new", "folder/escaped", "x"),
    ["kept"] = "kept",
  }
  fails(1, "entry '../escaped'", { "pak", "extract", "up.pak", "out", cwd = folder })
  e2e.shell("mkdir out; ln -s .. out/folder; ln -s ../kept out/file", folder)
  fails(1, "symbolic link", { "pak", "extract", "links.pak", "out", "--force", cwd = folder })
  assert(not e2e.exists(folder .. "/escaped"))
  e2e.equal(e2e.read(folder .. "/kept"), "kept")
  e2e.equal(e2e.read(folder .. "/out/file"), "new")
end)

e2e.case("extract replaces no differing file unless it is forced", function()
  local pak, out = e2e.path("old.pak"), e2e.path("out")
  e2e.ok { "pak", "create", pak, source }
  e2e.ok { "pak", "extract", pak, out }
  e2e.ok { "pak", "extract", pak, out }
  os.remove(out .. "/empty")
  for _, edit in ipairs { "return {1}", "return 42" } do
    e2e.write(out .. "/main.lua", edit)
    fails(1, "main.lua differs", { "pak", "extract", pak, out })
    e2e.equal(e2e.read(out .. "/main.lua"), edit)
    assert(not e2e.exists(out .. "/empty"))
  end
  e2e.ok { "pak", "extract", pak, out, "--force" }
  e2e.equal(e2e.read(out .. "/main.lua"), FILES["main.lua"])
end)

e2e.case("a pak list builds every pak, with paths relative to the list", function()
  local folder = e2e.folder {
    ["art/ui/a.png"] = "", ["art/common/b.png"] = "", ["art/one/c.png"] = "", ["font.ttf"] = "",
    ["paks.json"] = "\u{FEFF}" .. ([[{ "paks": [
      { "out": "paks/global.pak", "files": ["font.ttf", "art\\ui"] },
      { "out": "paks/stage-common.pak", "root": "art", "files": ["common", "gone"] },
      { "out": "paks/stage1.pak", "root": "art/one", "files": ["."], "format": "classic" }
    ] }]]):gsub("\n", "\r\n"),
    ["bad.json"] = '{ "paks": [\n{ "out": "a.pak", "files": ["."] },\n{ "uot": "b" } ] }',
  }
  fails(1, "gone: no such file", { "pak", "build", folder .. "/paks.json" })
  assert(not e2e.exists(folder .. "/paks/stage-common.pak"))
  e2e.write(folder .. "/art/gone", "")
  e2e.ok { "pak", "build", folder .. "/paks.json" }
  e2e.equal(names_in(folder .. "/paks/global.pak"), "art/ui/a.png,font.ttf,")
  e2e.equal(names_in(folder .. "/paks/stage-common.pak"), "common/b.png,gone,")
  e2e.equal(names_in(folder .. "/paks/stage1.pak"), "c.png,")
  fails(1, "bad.json:3:", { "pak", "build", "bad.json", cwd = folder })
  assert(not e2e.exists(folder .. "/a.pak"))
end)

e2e.case("wrong usage exits with 2", function()
  fails(2, "did you mean 'create'", { "pak", "craete" })
  fails(2, "files or folders", { "pak", "create", "a.pak" })
  fails(2, "'classic'", { "pak", "create", "a.pak", source, "--format", "clasic" })
  fails(2, "does not take --sign", { "pak", "list", "a.pak", "--sign", "k" })
  fails(2, "the pak's name comes first", { "pak", "create", "main.lua", "empty", cwd = source })
end)

e2e.finish()
