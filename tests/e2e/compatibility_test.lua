-- What games and their files rely on is kept for ever.
local api = require "public_api"
local e2e = require "e2e"

e2e.case("the comparison allows additions and nothing else", function()
  local old = "function f (a: number) -> (x: number)"
  assert(api.covers("function f (a: number; b?: string) -> (x: number; y: number)", old))
  assert(api.covers("function f (a?: number|string) -> (x: number)", old))
  assert(not api.covers("function f () -> (x: number)", old))
  assert(not api.covers("function f (a: number) -> (x: number?)", old))
  assert(not api.covers("function f (a: number; b: string) -> (x: number)", old))
  assert(not api.covers("function f (a: number[]) -> (x: number)", old))
  assert(not api.covers("function f (a: number) -> ()", old))
  local broken, merged = api.compare({ "command a", "field b number" }, { "field b string", "command c" })
  e2e.equal(#broken, 2)
  e2e.equal(merged, "command a\ncommand c\nfield b number\n")
end)

local kept = e2e.read(api.KEPT)
local broken, merged = api.compare(api.lines(kept), api.present())

e2e.case("no entry of the public API has gone or changed", function()
  assert(#broken == 0, table.concat(broken, "\n") .. "\nGames rely on these. Put them back, or if "
    .. "every old use still works, edit the line in " .. api.KEPT)
end)

e2e.case("the kept list has every entry", function()
  assert(merged == kept, "the API has grown: ./dev docs adds the new entries to " .. api.KEPT)
end)

-- Each stored format: the source that gives its version, and the samples that must always open.
local FORMATS = {
  { "host/pak/ghost_layout.h", "pak/version1.pak", "pak/version1-signed-encrypted.pak",
    "pak/version2-encrypted.pak", version = "2" },
  { "host/save/slot.c", "save/version1.save", "save/version2.save", version = "2" },
  { "host/replay/recording.h", "recording-v1/run.rec", "input/every-operation.record",
    "recording-v2/reads.rec", version = "2" },
  { "host/platform/ghost_plugin.h", "plugin/version1.c" },
  { "host/input/rebinding.c", "input/bindings-1.json" },
  { "host/assets/manifest.c", "assets/manifest.json" },
  { "host/assets/sheet/ghost_format.c", "assets/art/hero.json" },
  { "host/particles/particles_kind.c", "particles/version1.particles" },
}
local FOREIGN = { "host/assets/sound/xwb.c", "host/text/fonts/bmfont.c", "host/pak/zip_writer.c",
  "cli/export/windows_resources.c" }

e2e.case("each versioned format has a sample that a test opens", function()
  local versions = {}
  local found = e2e.shell([[grep -rEo '(define [A-Z_]*VERSION|[A-Z_]*VERSION =) [0-9]+' host bindings cli]])
  for source, version in found:gmatch("([^:\n]+):[^\n]- (%d+)\n") do versions[source] = version end
  for _, source in ipairs(FOREIGN) do versions[source] = nil end
  for _, format in ipairs(FORMATS) do
    assert(versions[format[1]] == (format.version or "1"),
      format[1] .. ": add a sample of the new version here")
    versions[format[1]] = nil
    for i = 2, #format do
      assert(e2e.exists("tests/samples/" .. format[i]), format[i] .. " is gone")
      e2e.ok { program = "grep", "-rqF", "--include=*_test.*", "--exclude=compatibility_test.lua",
        format[i]:match("[^/]+$"), "tests/unit", "tests/e2e" }
    end
  end
  assert(not next(versions), tostring(next(versions)) .. " has a format with no sample listed here")
end)

e2e.case("a game.json, an input script and a pak list of the first release still work", function()
  local game = e2e.folder()
  e2e.shell("cp -r tests/samples/game-v1/. " .. e2e.quote(game))
  e2e.ok { "pak", "build", game .. "/paks.json" }
  local result = e2e.ok { "run", game, "--headless", "--ticks", 2, "--input", game .. "/moves.txt" }
  e2e.equal(result.err .. result.out, "320\t0.02\tfalse\tpacked\n320\t0.02\ttrue\tpacked\n")
end)

e2e.case("settings of version 1 are applied", function()
  local saves = e2e.folder { ["ghost-settings.json"] = e2e.read("tests/samples/save/settings-1.json") }
  local game = e2e.folder { ["main.lua"] = [[return { update = function()
    print(ghost.audio.bus("music").volume, ghost.settings.get("shake"), ghost.window.size())
  end }]] }
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1, "--save-dir", saves }.out,
    "0.5\tfalse\t1200\t900\n")
end)

e2e.case("an exported game of version 1 is still read, and known for one", function()
  local sample, player = "tests/samples/export/version1.game", e2e.ghost .. "-player"
  e2e.equal(e2e.ok { program = player, "--exported", sample, "--headless", "--ticks", 1 }.out, "exported\tpacked\n")
  e2e.equal(e2e.ok { program = player, "--exported", sample, "--licenses" }.out, "The notices.\n")
  local old = e2e.folder { game = e2e.read(sample) } .. "/game"
  e2e.ok { "export", "games/minimal", "-o", old }
end)

e2e.case("the console lines in a recording of version 1 still play", function()
  local game = "tests/samples/recording-v1"
  e2e.equal(e2e.ok { "replay", game .. "/console.rec", game, "--headless" }.out,
    "init\t77\tnil\t12\ntyped\t47\nkept\t40\nquit\t12\n")
end)

e2e.finish()
