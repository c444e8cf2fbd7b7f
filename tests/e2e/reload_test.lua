-- Saving files while the executable runs. The rule itself is tested in tests/unit/reload.
local e2e = require "e2e"

-- A game that prints the value of `expression` whenever it changes.
local function showing(expression, top_level)
  return ([[
local game, shown, ticks = {}, nil, 0
%s
function game.init() print("init") end
function game.update()
  ticks = ticks + 1
  local now = tostring(%s)
  if now ~= shown then shown = now print("<" .. now .. ">") end
end
function game.reloaded(names) print("reloaded " .. table.concat(names, " ")) end
return game
]]):format(top_level or "", expression)
end

local function play(path, ...)
  return e2e.start { "run", path, "--headless", "--pace", "realtime", ... }
end

local function count(text, part) return select(2, text:gsub(part, "")) end

-- Replaces the file as careful editors do, so that no half of it is ever seen.
local function save(path, text) assert(os.rename(e2e.write(path .. ".new", text), path)) end

local function stop(game)
  game:signal("TERM")
  return game:wait()
end

for _, how in ipairs { "notifications", "polling" } do
  e2e.case("each save is one reload, by " .. how, function()
    local folder = e2e.folder { ["main.lua"] = showing "1" }
    local game = e2e.start { "run", folder, "--headless", "--pace", "realtime",
      env = { GHOST_POLL_FILES = how == "polling" and 1 or nil } }
    game:expect("<1>")
    save(folder .. "/main.lua", showing "2")
    game:expect("<2>")
    e2e.write(folder .. "/main.lua", showing "3")
    game:expect("<3>")
    e2e.write(folder .. "/new/deep/four.lua", "return 4")
    save(folder .. "/main.lua", showing "(require 'new.deep.four')")
    game:expect("<4>")
    save(folder .. "/new/deep/four.lua", "return 5")
    game:expect("reloaded new/deep/four.lua\n<5>")
    local out = stop(game).out
    e2e.equal(count(out, "reloaded main.lua"), 3)
    e2e.equal(count(out, "init"), 1)
  end)
end

e2e.case("files in a dot folder and behind links reload, and so does a folder made anew", function()
  local files = { [".lib/a.lua"] = "return { n = 1 }", ["real/b.lua"] = "return { n = 1 }",
    ["real/c.lua"] = "return { n = 1 }", ["main.lua"] = showing("a.n .. b.n .. c.n",
    "package.path = '.lib/?.lua;?.lua' local a, b, c = require 'a', require 'b', require 'to.c'") }
  local folder = e2e.folder(files)
  local links = ("cd %s && ln -s real/b.lua b.lua && ln -s real to"):format(e2e.quote(folder))
  e2e.shell(links)
  local game = play(folder)
  game:expect("<111>")
  local function save_each(n)
    for i, name in ipairs { ".lib/a.lua", "real/b.lua", "real/c.lua" } do
      files[name] = ("return { n = %d }"):format(n)
      save(folder .. "/" .. name, files[name])
      game:expect("<" .. tostring(n):rep(i) .. tostring(n - 1):rep(3 - i) .. ">")
    end
  end
  save_each(2)
  e2e.shell("rm -r " .. e2e.quote(folder))
  files["main.lua"] = files["main.lua"]:gsub("ticks %+ 1", "ticks + 2")
  for name, text in pairs(files) do e2e.write(folder .. "/" .. name, text) end
  e2e.shell(links)
  game:expect("reloaded main.lua")
  save_each(3)
end)

e2e.case("a shader that the driver refuses leaves the old one", function()
  local good = "vec4 fragment(vec4 c, vec2 uv) { return vec4(0, clamp(1.0, 0.0, 1.0), 0, 1); }"
  local folder = e2e.folder { ["a.glsl"] = good, ["main.lua"] = showing("paint()", [[
    local render, shader = ghost.render, ghost.assets.shader "a.glsl"
    local canvas = render.canvas { width = 2, height = 2 }
    local function paint()
      render.target(canvas) render.shader(shader) render.rect(0, 0, 2, 2)
      render.shader() render.target()
      return shader.revision .. " " .. select(2, render.read_pixel(canvas, 0, 0))
    end]]) }
  local game = play(folder)
  game:expect("<1 1.0>")
  save(folder .. "/a.glsl", (good:gsub("clamp", "clmap")))
  game:expect("a.glsl:1:")
  save(folder .. "/a.glsl", (good:gsub("%(1.0", "(0.0")))
  game:expect("<2 0.0>")
end)

e2e.case("an asset's revision rises only when it has changed", function()
  local folder = e2e.folder { ["a.txt"] = "a", ["b.png"] = e2e.read("docs/examples/tile.png"),
    ["main.lua"] = showing("ghost.assets.text 'a.txt' .. ghost.assets.texture('b.png').revision") }
  local game = play(folder)
  game:expect("<a1>")
  save(folder .. "/b.png", e2e.read("docs/examples/tile.png"))
  save(folder .. "/a.txt", "b")
  game:expect("<b1>")
  save(folder .. "/b.png", e2e.read("docs/examples/slime.png"))
  game:expect("<b2>")
end)

e2e.case("a map's body follows its layer when that is renamed", function()
  local map = [[<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
    <objectgroup name="ground"><object id="1" x="0" y="20" width="16" height="16"/></objectgroup>
    </map>]]
  local folder = e2e.folder { ["a.tmx"] = map, ["main.lua"] = showing(
    "map.revision .. ' ' .. tostring(ghost.physics.raycast(8, 0, 8, 30) ~= nil)",
    "local map = ghost.assets.map 'a.tmx' ghost.physics.map_body(map, 'ground')") }
  local game = play(folder)
  game:expect("<1 true>")
  save(folder .. "/a.tmx", (map:gsub("ground", "floor")))
  game:expect("no longer has the layer 'ground', so its body follows 'floor'")
  save(folder .. "/a.tmx", (map:gsub("ground", "rock")))
  game:expect("<3 true>")
  e2e.lacks(game:out(), "false")
end)

e2e.case("every way of naming the game reloads", function()
  local folder = e2e.folder({ ["main.lua"] = showing "1" }, "my gäme")
  local link = e2e.path("link")
  e2e.shell(("ln -s %s %s"):format(e2e.quote(folder), e2e.quote(link)))
  local games = {}
  for i, path in ipairs { "main.lua", ".", folder .. "/", link } do
    games[i] = e2e.start { "run", path, "--headless", "--pace", "realtime", cwd = folder }
  end
  for _, game in ipairs(games) do game:expect("<1>") end
  save(folder .. "/main.lua", showing "2")
  for _, game in ipairs(games) do game:expect("<2>") end
end)

e2e.case("a finalizer that an edit brings cannot change the simulation", function()
  local folder = e2e.folder { ["main.lua"] = showing("1", "local box = { item = {} }") }
  local game = play(folder)
  game:expect("<1>")
  save(folder .. "/main.lua", showing("2", [[local box = { item = setmetatable({}, { __gc = function()
    if pcall(ghost.physics.set_gravity, 0, 1) then print("changed") end
  end }) }]]))
  game:expect("<2>")
  save(folder .. "/main.lua", showing("collectgarbage() + collectgarbage()", "local box = {}"))
  game:expect("<0>")
  e2e.lacks(stop(game).out, "changed")
end)

e2e.case("--no-reload ignores a save", function()
  local folder = e2e.folder { ["main.lua"] = showing "1" }
  local deaf, listening = play(folder, "--no-reload"), play(folder)
  deaf:expect("<1>")
  listening:expect("<1>")
  for n = 2, 4 do
    save(folder .. "/main.lua", showing(n))
    listening:expect("<" .. n .. ">")
  end
  e2e.equal(stop(deaf).out, "init\n<1>\n")
end)

e2e.case("the old code plays on after a syntax error or an endless top level", function()
  local folder = e2e.folder { ["main.lua"] = showing "ticks // 5",
    ["game.json"] = '{"limits": {"tick_seconds": 0.1}}' }
  local game = play(folder)
  game:expect("<1>")
  save(folder .. "/main.lua", showing("1", "local ="))
  game:expect("main.lua:2:")
  save(folder .. "/main.lua", showing("1", "\nwhile true do end"))
  game:expect("main.lua:3:")
  local before = #game:out()
  e2e.wait("more ticks", function() return #game:out() > before end)
  save(folder .. "/main.lua", showing "ticks > 5 and 'kept'")
  game:expect("reloaded main.lua\n<kept>")
end)

for fault, code in pairs { ["a runtime error"] = "error('oops')",
  ["an endless loop"] = "(function() while true do end end)()" } do
  e2e.case(fault .. " waits for a fix, and resumes with the state intact", function()
    local folder = e2e.folder { ["main.lua"] = showing("ticks == 7 and " .. code),
      ["game.json"] = '{"limits": {"tick_seconds": 0.2}}' }
    local game = play(folder, "--keep-going")
    game:expect("main.lua:6:")
    save(folder .. "/main.lua", showing "ticks")
    game:expect("reloaded main.lua\n<8>")
    e2e.equal(count(game:out(), "init"), 1)
  end)
end

e2e.case("a fix restarts a game that failed to load or failed in init", function()
  local folder = e2e.folder { ["main.lua"] = "local =" }
  local game = play(folder, "--keep-going")
  game:expect("main.lua:1:")
  save(folder .. "/main.lua", (showing("ticks"):gsub('print%("init"%)',
    "ticks = 50 error('oops')")))
  game:expect("main.lua:3: oops")
  save(folder .. "/main.lua", showing "ticks")
  game:expect("init\n<1>")
end)

e2e.case("only an edited file's top level is heard again", function()
  local folder = e2e.folder { ["main.lua"] = showing("n", "local n = require 'n' print('main')"),
    ["n.lua"] = "print('n') return 1" }
  local game = play(folder)
  game:expect("<1>")
  save(folder .. "/n.lua", "print('N') return 2")
  game:expect("<2>")
  e2e.equal(stop(game).out, "n\nmain\ninit\n<1>\nN\nreloaded n.lua\n<2>\n")
end)

local function png(size)
  return e2e.ok { program = "convert", "-size", size, "xc:red", "png:-" }.out
end

e2e.case("an asset reloads into its handle, and a broken one is kept and explained", function()
  local folder = e2e.folder { ["hero.png"] = png "2x2",
    ["main.lua"] = showing("hero.width", "local hero = ghost.assets.texture 'hero.png'") }
  local game = play(folder)
  game:expect("<2>")
  save(folder .. "/hero.png", png("8x8"):sub(1, 40))
  game:expect("hero.png: ")
  save(folder .. "/hero.png", png "5x5")
  game:expect("reloaded hero.png\n<5>")
  e2e.equal(count(game:out(), "<"), 2)
end)

e2e.case("an edit to data that a top level read applies, and the rest keeps running", function()
  local top = [[local tuning = ghost.assets.json "tuning.json"
    local fast, talk = tuning.speed * 2, ghost.assets.lines "talk.txt"
    assert(fast < 100, "too fast")
    function game.draw() tuning.hero.hp = 1 end]]
  local shown = "table.concat({ fast, tuning.hero.hp, tuning.hero.size, #talk }, ' ')"
  local json = '{"speed": %d, "hero": {"hp": 9, "size": %d}}'
  local folder = e2e.folder { ["tuning.json"] = json:format(1, 5), ["talk.txt"] = "a",
    ["main.lua"] = showing(shown, top) }
  local game = play(folder)
  game:expect("<2 1 5 1>")
  save(folder .. "/tuning.json", json:format(2, 6))
  game:expect("reloaded tuning.json\n<4 1 6 1>")
  save(folder .. "/tuning.json", json:format(50, 7))
  game:expect("main.lua:4: too fast")
  save(folder .. "/tuning.json", json:format(3, 6))
  game:expect("<6 1 6 1>")
  save(folder .. "/talk.txt", "a\nb")
  game:expect("<6 1 6 2>")
  e2e.equal(count(game:out(), "<"), 5)
end)

e2e.case("the bindings of game.json reload", function()
  local folder = e2e.folder { ["game.json"] = '{"actions": {"jump": ["key:a"]}}',
    ["main.lua"] = showing "ghost.input.down 'jump'" }
  local game = play(folder, "--input", e2e.write(e2e.path(), "1 key:b 1\n"))
  game:expect("<false>")
  save(folder .. "/game.json", '{"actions": ')
  game:expect("game.json:1:")
  save(folder .. "/game.json", '{"actions": {"jump": ["key:b"]}}')
  game:expect("<true>")
end)

e2e.case("a notice about game.JSON names it so", function()
  local folder = e2e.folder { ["game.JSON"] = "{}", ["main.lua"] = showing "1" }
  local game = play(folder)
  game:expect("<1>")
  save(folder .. "/game.JSON", '{"width": 320}')
  game:expect("game.JSON: 'width' applies when")
end)

e2e.case("a rebuilt pak reloads its scripts and assets, and a broken one is kept", function()
  local pak = e2e.path("extra.pak")
  local function build(n)
    local files = e2e.folder { ["n.lua"] = "return " .. n, ["hero.png"] = png(n .. "x1") }
    e2e.ok { "pak", "create", pak, files }
  end
  build(1)
  local game = play(e2e.folder { ["main.lua"] = showing("n .. ' ' .. hero.width",
    "local n, hero = require 'n', ghost.assets.texture 'hero.png'") }, "--mount", pak)
  game:expect("<1 1>")
  build(2)
  game:expect("<2 2>")
  save(pak, e2e.read(pak):sub(1, 30))
  game:expect("extra.pak")
  build(3)
  game:expect("<3 3>")
end)

e2e.case("a recording with reloads replays the same", function()
  local top = [[local list = { { %d }, { math.random(99) }, {} }
    ghost.physics.body { circle = %d }]]
  local function source(n)
    return showing("list[1][1] .. list[2][1] .. tostring(list[3])", top:format(n, n))
  end
  local folder, recording = e2e.folder { ["main.lua"] = source(1) }, e2e.path("run.rec")
  local game = play(folder, "--record", recording)
  for n = 1, 3 do
    game:expect("<" .. n)
    save(folder .. "/main.lua", source(n + 1))
  end
  game:expect("<4")
  local out = stop(game).out
  e2e.equal(e2e.ok { "replay", recording, folder, "--headless" }.out:sub(1, #out), out)
end)

e2e.case("Sinball takes new versions of its scripts with nothing left stale", function()
  local folder = e2e.path("sinball")
  e2e.shell("cp -r games/sinball " .. e2e.quote(folder))
  save(folder .. "/main.lua", "print('loading') " .. e2e.read(folder .. "/main.lua"))
  local game = play(folder, "--log", "info", "--", "--level", 1)
  game:expect("loading")
  for _, name in ipairs { "main.lua", "ball.lua", "board.lua", "scenes/play.lua" } do
    save(folder .. "/" .. name, "\n" .. e2e.read(folder .. "/" .. name))
    game:expect("Reloaded " .. name)
  end
  local result = stop(game)
  e2e.lacks(result.err, ".lua:")
end)

e2e.case("a window shows the banner and the error screen, and a key restarts", function()
  local function source(expression)
    return showing(expression, "function game.draw() ghost.render.clear(0, 0, 1) end")
  end
  local folder = e2e.folder { ["main.lua"] = source "1", ["game.json"] = '{"title": "Edited"}' }
  local display = e2e.display()
  local game = display:start { "run", folder }
  game:expect("<1>")
  local window = display:focus("Edited")
  local function shows(what, test)
    e2e.wait(what, function()
      local image = display:screenshot(window)
      local red = image:pixel(790, 4)
      local _, _, blue = image:pixel(790, 400)
      return test(red, blue)
    end)
  end
  save(folder .. "/main.lua", source "+")
  shows("a banner", function(red, blue) return red > 100 and blue == 255 end)
  save(folder .. "/main.lua", source "ticks.x")
  shows("the error screen", function(_, blue) return blue < 100 end)
  save(folder .. "/main.lua", source "2")
  shows("the game", function(red, blue) return red < 100 and blue == 255 end)
  game:expect("<2>")
  display:xdotool("key", "ctrl+r")
  game:expect("init\n<2>")
  save(folder .. "/main.lua", source "+")
  shows("a banner", function(red) return red > 100 end)
  display:xdotool("key", "ctrl+r")
  shows("the error screen alone", function(red, blue) return red < 100 and blue < 100 end)
end)

e2e.case("a renamed folder keeps its state, also of what was first required in play", function()
  local hud = "local hero = require 'src.hero' return { text = function() return hero.name end }"
  local function main(folder)
    return showing(("require('%s.hud').text() .. tostring(hero.step() == ticks)"):format(folder),
      ("local hero = require '%s.hero'"):format(folder))
  end
  local hero = "local n = 0 return { name = 'Ada', step = function() n = n + 1 return n end }"
  local folder = e2e.folder { ["main.lua"] = main "src", ["src/hero.lua"] = hero, ["src/hud.lua"] = hud }
  local game = play(folder)
  game:expect("<Adatrue>")
  assert(os.rename(folder .. "/src", folder .. "/parts"))
  save(folder .. "/parts/hud.lua", (hud:gsub("src", "parts")))
  save(folder .. "/main.lua", main "parts")
  game:expect("main.lua")
  save(folder .. "/parts/hero.lua", (hero:gsub("Ada", "Bea")))
  game:expect("<Beatrue>")
end)

e2e.case("F5 plays the run again in the new code, with the recorded input", function()
  local source = [[
    local STEP, hero = %d
    return { init = function() hero = { x = 0, step = STEP } print "init" end, update = function()
      if ghost.input.pressed("key:d") then hero.x = hero.x + hero.step print("x " .. hero.x) end
    end }]]
  local folder = e2e.folder { ["main.lua"] = source:format(1), ["game.json"] = '{"title": "Again"}' }
  local display = e2e.display()
  local game = display:start { "run", folder, "--log", "info" }
  game:expect("init")
  display:focus("Again")
  for x = 1, 2 do
    display:xdotool("key", "d")
    game:expect("x " .. x)
  end
  save(folder .. "/main.lua", source:format(10))
  game:expect("F5 restarts")
  display:xdotool("key", "F5")
  game:expect("played again to tick")
  display:xdotool("key", "d")
  game:expect("x 30")
  e2e.equal(game:out(), "init\nx 1\nx 2\nx 30\n")
end)

e2e.finish()
