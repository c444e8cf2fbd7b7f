-- Ordinary things that game makers do, and that cut across the managers.
local e2e = require "e2e"

e2e.case("a script in a pak keeps its line numbers with a BOM and CRLF", function()
  local pak = e2e.path("game.pak")
  e2e.ok { "pak", "create", pak, e2e.folder { ["main.lua"] = "require 'part'",
    ["part.lua"] = "\239\187\191local a = 1\r\n\r\nerror('here')\r\n" } }
  e2e.contains(e2e.run { "run", pak, "--headless", "--ticks", 1 }.err, "part.lua:3: here")
end)

e2e.case("sizes are integers, and 32.0 is accepted for one, under any name of the folder", function()
  local game = e2e.folder({ ["main.lua"] = [[
    local texture = ghost.assets.new_texture { width = 32.0, height = 64 / 4 }
    print("w: " .. texture.width, texture.height, ghost.window.width, ghost.world.count)
    return {}
  ]] }, "mön spel 遊")
  e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "w: 32\t16\t800\t0\n")
end)

e2e.case("the window still closes after an endless loop", function()
  local display = e2e.display()
  local process = display:start { "run", e2e.folder {
    ["main.lua"] = "return { update = function() while true do end end }",
    ["game.json"] = '{ "title": "looping", "limits": { "tick_seconds": 0.1 } }' } }
  process:expect("endless loop")
  display:focus("looping")
  display:xdotool("key", "Escape")
  e2e.equal(process:wait().status, 1)
end)

e2e.finish()
