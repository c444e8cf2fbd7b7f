-- The inspector and ghost.ui in a real window. Places are those of an 800 by 600 one.
local e2e = require "e2e"

local PANELS = { "Console", "World", "Lua", "Events", "Assets", "Audio", "Input", "Profiler",
  "Memory", "Log" }
local ACCENT, GOLD, GREEN, BLUE = { 92, 153, 255 }, { 255, 204, 89 }, { 140, 219, 148 },
  { 140, 194, 255 }

local MAIN = [[
local game = {}
local words = { greeting = "WWWWWWWW" }
local broken = false
local image, sound = ghost.assets.texture("green.png"), ghost.assets.sound("theme.ogg")
local ball = ghost.physics.body { x = 300, y = 100, circle = 20 }
function game.init()
  ghost.world.spawn { x = 100, y = 300, image = image, scale = 5, data = { name = "slime" } }
  ghost.physics.set_velocity(ball, 0, 0.01)
  ghost.audio.play(sound, { loop = true })
  ghost.events.emit("WWWWWWWW", 1)
end
function game.update()
  -- A table's serial shows any object that looking has added to the simulation.
  ghost.debug.watch(tostring({}), math.random(), words)
  if ghost.app.tick == 2 then print("ready") end
  if ghost.input.pressed("key:w") then print("the game heard w") end
  if broken then error("broken on purpose") end
end
return game
]]

local Session = {}
Session.__index = Session

local function start(main, ...)
  local folder = e2e.folder { ["main.lua"] = main, ["game.json"] = '{ "title": "Inspected" }',
    ["theme.ogg"] = e2e.read("docs/examples/theme.ogg") }
  e2e.shell("convert -size 8x8 xc:lime PNG32:green.png", folder)
  local display = e2e.display()
  local game = display:start { "run", folder, "--log", "debug", ... }
  game:expect("ready")
  local window = display:focus("Inspected")
  return setmetatable({ display = display, game = game, window = window, folder = folder }, Session)
end

function Session:key(...) self.display:xdotool("key", ...) end
function Session:type(text) self.display:xdotool("type", "--delay", 1, text) end

function Session:click(x, y)
  self.display:xdotool("mousemove", "--window", self.window, x, y, "click", 1)
end

function Session:show(name)
  for i, panel in ipairs(PANELS) do
    if panel == name then self:click(445 + (i - 1) % 5 * 78, 46 + (i - 1) // 5 * 27) end
  end
  self.game:expect("showing " .. name)
end

function Session:open()
  self:key("F1")
  self.game:expect("showing Console")
end

function Session:run(line)
  self:key("ctrl+3", "ctrl+1") -- By way of another, as the log folds a line that repeats.
  self.game:expect("showing Lua")
  self.game:expect("showing Console")
  self:type(line)
  self:key("Return")
end

-- Prints an expression through the console, and returns what came out.
function Session:ask(expression)
  self.asked = (self.asked or 0) + 1
  self:run(("print(%d, %s)"):format(self.asked, expression))
  return e2e.wait(expression, function()
    return self.game:out():match("\n" .. self.asked .. "\t(.-)\n")
  end)
end

-- Waits until a colour shows within a rectangle, or with `absent` until it does not.
function Session:see(color, left, top, width, height, absent)
  e2e.wait(table.concat(color, " ") .. " near " .. left .. ", " .. top, function()
    local image = self.display:screenshot(self.window)
    for y = top, top + height - 1 do
      for x = left, left + width - 1 do
        local r, g, b = image:pixel(x, y)
        if math.abs(r - color[1]) + math.abs(g - color[2]) + math.abs(b - color[3]) < 40 then
          return not absent
        end
      end
    end
    return absent
  end)
end

e2e.case("each panel does its work, and none changes the checksum", function()
  local s = start(MAIN)
  s:key("F6")
  s:open()
  local before = s:ask("ghost.debug.checksum()")

  s:show("World")
  s:click(130, 270) -- Above the timeline, the game is shown at nine tenths of its size.
  s:see(GOLD, 103, 261, 12, 4)
  e2e.equal(s:ask("picked.data.name"), "slime")
  s:show("World")
  s:click(310, 90)
  e2e.equal(s:ask("picked == ball"), "true")

  s:show("Lua")
  s:see(GREEN, 410, 100, 380, 380, true)
  s:click(460, 214)
  s:see(GREEN, 410, 100, 380, 380)

  s:show("Events")
  s:see(BLUE, 410, 128, 380, 60)
  s:click(765, 110)
  s:see(BLUE, 410, 128, 380, 60, true)

  s:show("Assets")
  s:click(500, 199)
  s:click(440, 392)
  s.game:expect("playing theme.ogg")
  s:click(500, 239)
  s:see({ 0, 255, 0 }, 590, 430, 20, 20)

  s:show("Audio")
  s:see({ 232, 235, 242 }, 410, 232, 100, 20)

  s:show("Input")
  s.display:xdotool("keydown", "w")
  s:see(ACCENT, 473, 162, 4, 4)
  s.display:xdotool("keyup", "w")

  s:show("Profiler")
  s:see(BLUE, 410, 380, 130, 50, true)
  s:click(415, 110)
  s:see(BLUE, 410, 380, 130, 50)

  s:show("Memory")
  s:see({ 160, 130, 64 }, 780, 180, 10, 10)

  s:show("Log")
  s:click(438, 110)
  s:run("ghost.log.trace('heard at trace')")
  s.game:expect("heard at trace")

  e2e.equal(s:ask("ghost.debug.checksum()"), before)
  s:run("ghost.physics.set_position(picked, 0, 0)")
  assert(s:ask("ghost.debug.checksum()") ~= before)
end)

e2e.case("a run with every panel opened replays without the inspector", function()
  local recording = e2e.path("run.rec")
  local s = start(MAIN, "--record", recording)
  s:open()
  s:type("w")
  s:key("BackSpace")
  for i = 2, #PANELS do
    s:show(PANELS[i])
    if PANELS[i] == "World" then s:click(100, 300) end
  end
  s:run("words.greeting = picked.data.name print(words.greeting)")
  s.game:expect("slime")
  e2e.lacks(s.game:out(), "heard w")
  s:key("Escape")
  e2e.wait("the game to hear w", function()
    s:key("w")
    return s.game:out():find("heard w")
  end)
  s:run("ghost.app.quit()")
  local live = s.game:wait()
  e2e.equal(live.status, 0)
  e2e.equal(e2e.ok { "replay", recording, s.folder, "--headless" }.out, live.out)
end)

e2e.case("it works on the error screen, and only reads while rewound", function()
  local s = start(MAIN)
  s:open()
  s:run("broken = true")
  s.game:expect("broken on purpose")
  e2e.equal(s:ask("words.greeting, 'r restarts nothing here'"), "WWWWWWWW\tr restarts nothing here")
  s:key("F6", "Escape", "comma")
  s.game:expect("at tick")
  s:run("words.greeting = 'changed'")
  s:run("words.greeting")
  s:see(GREEN, 410, 100, 380, 350)
  s:key("F6")
  e2e.equal(s:ask("words.greeting"), "WWWWWWWW")
end)

e2e.case("ghost.ui takes real clicks and typing, and replays them", function()
  local recording = e2e.path("ui.rec")
  local s = start([[
    local ui, name = ghost.ui, ""
    return { update = function()
      if ghost.app.tick == 2 then print("ready") end
      ui.window("w", { x = 0, y = 0, frame = "none" })
      local before = name
      name = ui.text_field("Name", name)
      if ui.has_keyboard and name == "" then print("typing") end
      if name ~= before then print(name) end
      if ui.button("Done") then print("hello " .. name) ghost.app.quit() end
      ui.end_window()
    end }]], "--record", recording)
  s:click(50, 10)
  s.game:expect("typing")
  s:type("Ada")
  s.game:expect("Ada")
  s:click(50, 45)
  local live = s.game:wait()
  e2e.contains(live.out, "hello Ada")
  e2e.equal(e2e.ok { "replay", recording, s.folder, "--headless" }.out, live.out)
end)

e2e.case("a window that is left open stops the game, and says so", function()
  local game = e2e.folder { ["main.lua"] = "return { update = function() ghost.ui.window('w') end }" }
  local result = e2e.run { "run", game, "--headless", "--ticks", 1 }
  e2e.equal(result.status, 1)
  e2e.contains(result.err, "end_window was not called")
end)

e2e.finish()
