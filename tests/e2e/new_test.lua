-- `ghost new`, and the help that is written for shells.
local e2e = require "e2e"

e2e.case("a new game runs, passes its test and has no faults, whatever its name", function()
  local game = e2e.path() .. '/deep/Mein "Spiel" é'
  e2e.ok { "new", game }
  local picture = e2e.path("shot.png")
  e2e.ok { "run", game, "--headless", "--ticks", 1, "--screenshot", picture }
  e2e.equal(e2e.image(picture):pixel(600, 300), 255)
  e2e.contains(e2e.ok { "test", game }.out, "2 passed")
  e2e.equal(e2e.ok { "check", game }.out, "")
  e2e.contains(e2e.read(game .. "/game.json"), [["title": "Mein \"Spiel\" é"]])
  e2e.contains(e2e.read(game .. "/.luarc.json"), '".ghost"')
  assert(e2e.read(game .. "/.ghost/definitions.lua") == e2e.ok { "api", "definitions" }.out)
end)

e2e.case("two new games of one name have different ids, cut between characters", function()
  local ids = {}
  for i = 1, 2 do
    local game = e2e.path() .. "/" .. ("あ"):rep(60)
    e2e.ok { "new", game }
    e2e.ok { "check", game }
    ids[i] = e2e.read(game .. "/game.json"):match('"id": "(あ.-)"')
    assert(utf8.len(ids[i]))
  end
  assert(ids[1] ~= ids[2])
end)

e2e.case("it joins other files, and writes nothing if one would be overwritten", function()
  local folder = e2e.folder { ["notes.txt"] = "mine" }
  e2e.ok { "new", ".", cwd = folder }
  e2e.equal(e2e.read(folder .. "/notes.txt"), "mine")

  local taken = e2e.folder { ["main.lua"] = "mine" }
  local result = e2e.run { "new", taken }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "main.lua exists already")
  e2e.equal(e2e.shell("ls -A; cat main.lua", taken), "main.lua\nmine")
  e2e.equal(e2e.run { "new", taken .. "/main.lua" }.status, 1)
end)

e2e.case("the man page is sound, and has every option of every command", function()
  local source = e2e.write(e2e.path("ghost.1"), e2e.ok { "man" }.out)
  local page = e2e.ok { program = "groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
    source }
  e2e.equal(page.err, "")
  local count = 0
  for command in e2e.ok { "--help" }.out:gmatch("\n  ghost (%a+)") do
    for flag in e2e.ok { command, "--help" }.out:gmatch("\n  (%-%S+)") do
      e2e.contains(page.out:match("\n   ghost " .. command .. "\n.*"), flag)
      count = count + 1
    end
  end
  assert(count > 30)
end)

e2e.case("bash completes commands, options and their values", function()
  local script = e2e.write(e2e.path(), e2e.ok { "completion", "bash" }.out)
  local function complete(...)
    return e2e.ok { program = "bash", "-c", [[source "$0"; COMP_WORDS=(ghost "$@"); COMP_CWORD=$#
      _ghost; echo -n "${COMPREPLY[*]}"]], script, ... }.out
  end
  e2e.equal(complete("ex"), "export")
  e2e.equal(complete("run", "game", "--scr"), "--screenshot")
  e2e.equal(complete("run", "--pace", ""), "realtime fast")
  e2e.equal(complete("pak", "v"), "verify")
  e2e.equal(complete("run", "ga"), "") -- Left to the shell's own file names.
end)

e2e.case("zsh is offered a command's own options", function()
  local script = e2e.write(e2e.path(), e2e.ok { "completion", "zsh" }.out)
  local offered = e2e.ok { program = "zsh", "-fc", [[_arguments() { print -l -- "$@" }
    words=(ghost run --); CURRENT=3; source "$0"]], script }.out
  e2e.contains(offered, "]:realtime|fast:(realtime fast)\n")
  e2e.lacks(offered, "--encrypt")
end)

e2e.finish()
