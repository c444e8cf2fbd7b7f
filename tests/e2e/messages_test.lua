-- What the tool and an exported game print: names stay text, and suggested commands can be pasted.
local e2e = require "e2e"

local ODD = "\27[31m\u{9B}\a\nred"

local function is_plain(text)
  assert(not text:find("[\0-\8\11-\31\127]") and not text:find("\u{9B}"), ("%q"):format(text))
  e2e.contains(text, "?[31m")
end

e2e.case("a file's name stays text, and one line of a listing", function()
  local game = e2e.folder { ["main.lua"] = "return {}", [ODD .. ".png"] = "no picture" }
  local faults = e2e.run { "check", game }.out
  is_plain(faults)
  e2e.equal(select(2, faults:gsub("\n", "")), 1)
  game = e2e.folder { ["main.lua"] = "return {}", [ODD .. ".txt"] = "", ["\u{9B}[31m.txt"] = "" }
  local pak = e2e.path(ODD .. ".pak")
  local made = e2e.ok { "pak", "create", pak, game }
  is_plain(made.out)
  is_plain(made.err)
  is_plain(e2e.ok { "pak", "list", pak }.out)
  is_plain(e2e.ok { "pak", "verify", pak }.out)
  is_plain(e2e.ok { "pak", "extract", pak, e2e.path(ODD) }.out)
  is_plain(e2e.ok { "export", game, "-o", e2e.path(ODD), "--list" }.out)
end)

e2e.case("an exported game's error stays text, on the terminal and in its report", function()
  local program, saves = e2e.path("game"), e2e.path("saves")
  e2e.ok { "export", e2e.folder { ["main.lua"] =
    ("return { update = function() local tile = %q error(tile) end }"):format(ODD) }, "-o", program }
  is_plain(e2e.run { program = program, "--headless", "--ticks", 1, "--save-dir", saves }.err)
  is_plain(e2e.shell("find . -name error.log -exec cat {} +", saves))
  is_plain(e2e.run { program = program, "--headless", "--input", ODD }.err)
end)

e2e.case("a zone's name stays text in the profiler's report", function()
  is_plain(e2e.ok { "run", "--headless", "--ticks", 5, e2e.folder { ["main.lua"] = [[
    local profiler = ghost.profiler
    profiler.set_enabled(true)
    local function update() profiler.begin_zone("\27[31m\u{9B}") profiler.end_zone() end
    return { update = update, quit = profiler.report }
  ]] } }.out)
end)

-- What a shell passes as the `place`th argument of the command that starts with `start`.
local function pasted(text, start, place)
  local command = text:match("(ghost " .. start .. " .-)\n%s*\n") or text:match("ghost " .. start .. " .*")
  return e2e.ok { program = "sh", "-c", ('ghost() { printf %%s "$%d"; }; '):format(place) .. command }.out
end

e2e.case("a shell reads a suggested command's paths back", function()
  local cwd = e2e.folder {}
  for _, name in ipairs { "My Game", "Bob's", "Cash $1", "R&D", "pong(2)", "~", "café", ODD } do
    local said = e2e.ok { "new", name, cwd = cwd }.out
    e2e.lacks(said, "\27")
    e2e.equal(pasted(said, "run", 2), name)
    e2e.write(cwd .. "/" .. name .. "/main.lua", "return { update = function() error('stop') end }")
    e2e.equal(pasted(e2e.run { "run", name, "--headless", cwd = cwd }.err, "replay", 3), name)
  end
end)

e2e.case("a user with no home folder can play, and is told why nothing can be saved", function()
  local stranger = { program = "unshare", "--user", "--map-user=54321", "env", "-u", "HOME" }
  if e2e.run(stranger).status ~= 0 then return print("skipped: no user namespaces") end
  local game = e2e.folder { ["main.lua"] = "print(pcall(ghost.save.write, 'slot', {})) return {}" }
  table.move({ e2e.ghost, "run", game, "--headless", "--ticks", 1 }, 1, 6, #stranger + 1, stranger)
  e2e.contains(e2e.ok(stranger).out, "there is no home folder")
end)

e2e.case("./dev builds the checkout that it lies in, also after a copy", function()
  local source = '#include <stdio.h>\nint main(void) { puts("%s"); }\n'
  local first, copy = e2e.folder { ["packages.txt"] = "build cmake\n", ["main.c"] = source:format("first"),
    ["CMakeLists.txt"] = "cmake_minimum_required(VERSION 3.16)\nproject(g C)\nadd_executable(ghost main.c)\n",
    dev = e2e.read("dev") }, e2e.path("copy")
  e2e.equal(e2e.ok { program = "bash", first .. "/dev", "run" }.out, "first\n")
  e2e.ok { program = "cp", "-a", first, copy }
  e2e.write(copy .. "/main.c", source:format("copy"))
  e2e.equal(e2e.ok { program = "bash", copy .. "/dev", "run" }.out, "copy\n")
end)

e2e.finish()
