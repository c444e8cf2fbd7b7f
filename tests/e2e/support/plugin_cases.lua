-- The sample plug-in, on any desktop. `system` has `compiler`, `library` (a file's name), `target`,
-- and `run`, which is like e2e.run.
local e2e = require "e2e"

local GAME = "docs/examples/plugin"
local TALK = "player\tSample Player\nstore: unlock first-win\nunlocked\tfirst-win\nstore: closed\n"

return function(system)
  local function build(source)
    local library = e2e.folder({}, "built") .. "/" .. system.library
    e2e.ok { program = system.compiler, "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-I", "host/platform",
      source, "-o", library }
    return library
  end
  local function play(words)
    table.move({ "--headless", "--ticks", 9 }, 1, 3, #words + 1, words)
    local result = system.run(words)
    result.out = result.out:gsub("\r", "")
    return result
  end
  local sample = build(GAME .. "/sample.c")

  e2e.case("a plug-in answers under --trust, and a replay hears the answers without it", function()
    local recording = e2e.path("run.rec")
    e2e.equal(play { "run", GAME, "--trust", "--plugin", sample, "--record", recording }.out, TALK)
    e2e.equal(play { "replay", recording, GAME, "--trust" }.out, (TALK:gsub("store: [^\n]*\n", "")))
    e2e.lacks(play { "replay", recording, GAME, "--trust", "--plugin", sample }.out, "store: unlock")
    e2e.contains(play { "run", GAME, "--plugin", sample }.err, "--plugin needs --trust")
    e2e.contains(play { "run", GAME, "--trust", "--plugin", GAME .. "/main.lua" }.err, "the plug-in did not load")
  end)

  e2e.case("an export loads only the plug-in that it was given, and can do without it", function()
    local shop = e2e.folder({}, "shop")
    local with, without = shop .. "/with.exe", shop .. "/without.exe"
    e2e.ok { "export", GAME, "--target", system.target, "-o", with, "--plugin", sample }
    e2e.ok { "export", GAME, "--target", system.target, "-o", without }
    e2e.equal(play { program = with }.out, TALK)
    e2e.equal(play { program = without }.out, "no store\n")
    e2e.equal(play { program = without, "--plugin", sample }.status, 2)
    os.remove(shop .. "/" .. system.library)
    local result = play { program = with }
    e2e.equal(result.out, "no store\n")
    e2e.contains(result.err, system.library)
    result = e2e.run { "export", GAME, "--target", system.target, "-o", with, "--plugin", GAME .. "/sample.js" }
    e2e.contains(result.err, "is no plug-in for " .. system.target)
  end)

  e2e.case("a plug-in may decline to open", function()
    local shy = build(e2e.write(e2e.path("shy.c"), [[#include "ghost_plugin.h"
      GHOST_PLUGIN_EXPORT const char *ghost_plugin_open(GhostPlugin *p) { return p ? "the store is shut" : 0; }]]))
    local result = play { "run", GAME, "--trust", "--plugin", shy }
    e2e.equal(result.out, "no store\n")
    e2e.contains(result.err, "the store is shut")
  end)
end
