-- The standard modules through a reload, a replay and an error. The rest is in tests/lua/modules.
local e2e = require "e2e"

local GAME = [[
local scene, timer, tween = ghost.scene, ghost.timer, ghost.tween
local Animal = ghost.class("Animal")
function Animal:sound() return "old" end
local Dog = ghost.class("Dog", Animal)
local stream = ghost.random.stream(1)
local first_roll = ghost.random.integer(stream, 1000000)
local home = ghost.vec2(1, 2)
local box, counts = { x = 0 }, { ticks = 0, moves = 0, rings = 0, waits = 0, entries = 0 }
local function count(name) counts[name] = counts[name] + 1 end
local dog, twin
local place = ghost.vec2(0, 0)

tween.to(box, 1000, { x = 60000 }, { ease = "linear", on_update = function() count "moves" end })
timer.every(1 / 60, function() count "rings" end)
timer.run(function() while true do count "waits" timer.wait() end end)

local level = {}
function level:enter()
  count "entries"
  dog, twin = Dog(), ghost.random.stream(1)
  assert(first_roll == ghost.random.integer(twin, 1000000))
end
function level:update()
  assert(ghost.random.number(stream) == ghost.random.number(twin), "the stream was reset")
  assert(ghost.class.of(dog) == Dog and ghost.class.is(dog, Animal), "the class was replaced")
  assert(counts.entries == 1 and scene.depth == 1 and scene.current == level, "pushed twice")
  for _, name in ipairs { "moves", "rings", "waits" } do
    assert(counts[name] == counts.ticks, name)
  end
  assert(math.abs(box.x - counts.ticks) < 1e-6, "the tween lost its place")
  assert(ghost.vec2.is(place) and place.x == counts.ticks, "the vector was reset")
  place = place + ghost.vec2(1, 0)
  count "ticks"
  local shown = dog:sound() .. " " .. tostring(home * 2)
  self.age = shown == self.shown and self.age + 1 or 0
  self.shown = shown
  if self.age == 3 then print(shown) end
end
scene.push(level)
return { update = scene.update }
]]

e2e.case("a reload keeps classes, streams, tweens, tasks and scenes, and replays", function()
  local source, recording = GAME, e2e.path("run.replay")
  local folder = e2e.folder { ["main.lua"] = source }
  local game = e2e.start { "run", folder, "--headless", "--pace", "realtime",
    "--record", recording }
  local function edit(old, new, expected)
    source = source:gsub(old, new)
    assert(os.rename(e2e.write(folder .. "/main.new", source), folder .. "/main.lua"))
    game:expect(expected)
  end
  game:expect("old (2, 4)")
  edit('"old"', '"new"', "new (2, 4)")
  edit("vec2%(1, 2%)", "vec2(1, 5)", "new (2, 10)")
  edit("scene.push", "function level:leave() end function Dog:sound() return 'woof' end %0",
    "woof (2, 10)")
  game:signal("TERM")
  local played = game:wait()
  e2e.equal(played.err, "")
  e2e.write(folder .. "/main.lua", GAME)
  e2e.equal(e2e.ok { "replay", recording, folder, "--headless" }.out, played.out)
end)

e2e.case("an error in a task shows the task's own calls", function()
  local folder = e2e.folder { ["main.lua"] = [[
    local function stumble() error("ouch") end
    ghost.timer.run(function()
      ghost.timer.wait(0.05)
      stumble()
    end)
    return {}
  ]] }
  local result = e2e.run { "run", folder, "--headless", "--ticks", 10 }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "main.lua:1: ouch")
  e2e.contains(result.err, "main.lua:4:")
end)

e2e.case("modules written in Lua are described from their annotations", function()
  local definitions = e2e.ok { "api", "definitions" }.out
  e2e.contains(definitions, "---@overload fun(x?: number, y?: number): ghost.Vec2\nghost.vec2 = {}")
  e2e.contains(definitions, "---@param other { x: number, y: number }\n---@param part number\n" ..
    "---@return ghost.Vec2 vector\nfunction Vec2:lerp(other, part) end")
  e2e.contains(e2e.ok { "api", "reference" }.out,
    "**`ghost.class`**`(name: string, parent?: table)`")
end)

e2e.finish()
