-- The ways out of a game: its plug-in, the browser and the file manager.
local e2e = require "e2e"

require "plugin_cases" { compiler = "cc", library = "store.so", target = "linux", run = e2e.run }

e2e.case("a plug-in of version 1 still works", function()
  local library = e2e.path("old.so")
  e2e.ok { program = "cc", "-shared", "-fPIC", "tests/samples/plugin/version1.c", "-o", library }
  e2e.equal(e2e.ok { "run", "docs/examples/plugin", "--trust", "--plugin", library, "--headless", "--ticks", 9 }.out,
    "unlocked\tplayer\n")
end)

local game = e2e.folder { ["main.lua"] = [[
  local app = ghost.app
  for _, url in ipairs { "file:///etc/passwd", "javascript:alert(1)", "https://", "http:///x", " http://a", "-h",
    "https://localhost/" .. ("x"):rep(2000) } do
    assert(not pcall(app.open_url, url), url)
  end
  local at = {
    [1] = function() return app.open_url("http://localhost/unasked") end,
    [3] = function()
      return app.open_url("HTTPS://localhost/a b?$(x);`y`&é=\"\n"), app.open_url("http://localhost/2")
    end,
    [6] = app.open_save_folder,
    [75] = function() return app.open_url("http://localhost/late") end,
  }
  return { update = function() if at[app.tick] then print(at[app.tick]()) end end }]] }
local moves = e2e.write(e2e.path("moves.txt"), "3 key:a 1\n5 key:a 0\n9 key:a 1\n")

e2e.case("an address opens once for each press, as one argument, and never headless or in a replay", function()
  local opened, saves, recording = e2e.write(e2e.path(), ""), e2e.path("saves"), e2e.path("run.rec")
  local bin = e2e.folder { ["xdg-open"] = '#!/bin/sh\nprintf "%s\\n" "$# $1 [$LD_LIBRARY_PATH]" >> ' .. opened }
  e2e.shell("chmod +x xdg-open", bin)
  local exported = e2e.path("game")
  e2e.ok { "export", game, "-o", exported }
  local env = { PATH = bin .. ":" .. os.getenv("PATH"), DISPLAY = e2e.display().name, LD_LIBRARY_PATH = "/own" }
  local answers = "false\ntrue\tfalse\ntrue\nfalse\n"
  local function play(words)
    table.move({ "--ticks", 76, "--pace", "fast", "--no-draw", "--save-dir", saves }, 1, 7, #words + 1, words)
    words.env = env
    e2e.equal(e2e.ok(words).out, answers)
  end
  play { "run", game, "--input", moves, "--headless", "--record", recording }
  play { "replay", recording, game }
  play { program = exported, "--input", moves }
  play { "run", game, "--input", moves, "--check-rollback", 8 }
  e2e.wait("the openings", function() return select(2, e2e.read(opened):gsub("\n", "")) >= 4 end)
  e2e.equal(e2e.shell("LC_ALL=C sort " .. opened), ("1 " .. saves .. " [/own]\n"):rep(2)
    .. ("1 HTTPS://localhost/a%20b?$(x);%60y%60&%C3%A9=%22%0A [/own]\n"):rep(2))
end)

e2e.finish()
