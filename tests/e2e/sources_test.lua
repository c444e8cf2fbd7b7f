-- cmake/sources.cmake, with a list, a cache, a Debian mirror and a makers' site of its own, all on disk.
local e2e = require "e2e"

local PATCH = "Why.\n\n--- a/word.txt\n+++ b/word.txt\n@@ -1 +1 @@\n-%s\n+%s\n"

local function site()
  local root = e2e.folder { ["toy-1/word.txt"] = "plain\n", ["cmake/sources.cmake"] = e2e.read("cmake/sources.cmake"),
    ["toy-1/caf\u{E9}"] = "", ["apt.list"] = "", ["none/.keep"] = "" }
  e2e.shell("LC_ALL=C.UTF-8 tar --format=pax -czf toy.tar.gz toy-1", root)
  local self = { root = root, archive = e2e.read(root .. "/toy.tar.gz"),
    cached = root .. "/cache/ghost/sources/toy-1.tar.gz",
    hash = e2e.shell("sha256sum toy.tar.gz", root):match("%x+"), makers = root .. "/makers/toy-1.tar.gz" }
  e2e.write(root .. "/cmake/sources.txt", ("toy 1 stable/libtoy %s file://%s\n"):format(self.hash, self.makers))
  e2e.write(root .. "/apt.conf",
    ('Dir::Etc::SourceList "%s/apt.list"; Dir::Etc::SourceParts "%s/none";\n'):format(root, root))
  self.command = { program = "cmake", "-DNAME=toy", "-P", root .. "/cmake/sources.cmake",
    env = { XDG_CACHE_HOME = root .. "/cache", APT_CONFIG = root .. "/apt.conf", LC_ALL = "C" } }
  return self
end

local function word(result) return e2e.read(result.out:match("[^\n]+") .. "/word.txt") end

e2e.case("with no network, the message says which archive to put where, and that is enough", function()
  local toy = site()
  local result = e2e.run(toy.command)
  e2e.equal(result.status, 1)
  for _, part in ipairs { "file://" .. toy.makers, "save as  " .. toy.cached, toy.hash } do
    e2e.contains(result.err, part)
  end
  e2e.write(toy.cached, toy.archive)
  e2e.equal(word(e2e.ok(toy.command)), "plain\n")
end)

e2e.case("the makers' archive is downloaded once, by builds that run at the same time too", function()
  local toy = site()
  e2e.write(toy.makers, toy.archive)
  local first, second = e2e.start(toy.command), e2e.start(toy.command)
  e2e.equal(word(first:wait()) .. word(second:wait()), "plain\nplain\n")
  os.remove(toy.makers)
  e2e.write(toy.root .. "/cmake/patches/toy/1.patch", PATCH:format("plain", "again"))
  e2e.equal(word(e2e.ok(toy.command)), "again\n")
end)

e2e.case("an archive that only Debian serves comes from the mirror that the user names", function()
  local toy = site()
  e2e.write(toy.root .. "/cmake/sources.txt", ("toy 1 stable/libtoy %s pool/toy.tar.gz\n"):format(toy.hash))
  e2e.write(toy.root .. "/mirror/pool/toy.tar.gz", toy.archive)
  e2e.contains(e2e.run(toy.command).err, "GHOST_DEBIAN_MIRROR")
  toy.command.env.GHOST_DEBIAN_MIRROR = "file://" .. toy.root .. "/mirror"
  e2e.equal(word(e2e.ok(toy.command)), "plain\n")
end)

e2e.case("apt is asked before the makers", function()
  if e2e.run { program = "apt-get", "--version" }.status ~= 0 then return end
  local toy = site()
  e2e.write(toy.makers, "not the archive")
  e2e.write(toy.root .. "/apt.list", ("deb file:%s/debian stable main\n"):format(toy.root))
  e2e.write(toy.root .. "/debian/pool/libtoy_1.orig.tar.gz", toy.archive)
  e2e.write(toy.root .. "/debian/dists/stable/main/source/Sources",
    ("Package: libtoy\nBinary: libtoy\nVersion: 1-1\nDirectory: pool\nChecksums-Sha256:\n %s %d %s\n")
      :format(toy.hash, #toy.archive, "libtoy_1.orig.tar.gz"))
  e2e.equal(word(e2e.ok(toy.command)), "plain\n")
  e2e.shell("rm -r debian", toy.root)
  e2e.equal(e2e.read(toy.cached), toy.archive)
end)

e2e.case("an archive with another hash is refused, from the makers or in the cache", function()
  local toy = site()
  e2e.write(toy.makers, toy.archive .. "\0")
  e2e.contains(e2e.run(toy.command).err, "another SHA-256")
  assert(not e2e.exists(toy.cached))
  e2e.write(toy.cached, toy.archive .. "\0")
  local result = e2e.run(toy.command)
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "not the pinned one")
end)

e2e.case("patches apply in order, and one that does not is named each time", function()
  local toy = site()
  local patches = toy.root .. "/cmake/patches/toy/"
  e2e.write(toy.cached, toy.archive)
  e2e.write(patches .. "1.patch", PATCH:format("plain", "once"))
  e2e.write(patches .. "2.patch", PATCH:format("once", "twice"))
  e2e.equal(word(e2e.ok(toy.command)), "twice\n")
  e2e.write(patches .. "2.patch", PATCH:format("other", "twice"))
  for _ = 1, 2 do e2e.contains(e2e.run(toy.command).err, patches .. "2.patch") end
end)

e2e.case("under --trust, a C module finds Lua in the executable", function()
  local game = e2e.folder { ["main.lua"] = 'print(require "twice"(21)) return {}', ["twice.c"] = [[
    typedef struct lua_State lua_State;
    long long luaL_checkinteger(lua_State *, int);
    void lua_pushinteger(lua_State *, long long), lua_pushcclosure(lua_State *, int (*)(lua_State *), int);
    static int twice(lua_State *L) { return lua_pushinteger(L, 2 * luaL_checkinteger(L, 1)), 1; }
    int luaopen_twice(lua_State *L) { return lua_pushcclosure(L, twice, 0), 1; }
  ]] }
  e2e.shell("cc -shared -fPIC twice.c -o twice.so", game)
  e2e.equal(e2e.ok { "run", ".", "--headless", "--ticks", 0, "--trust", cwd = game }.out, "42\n")
end)

e2e.finish()
