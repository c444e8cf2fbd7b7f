-- How Ember feels, and what the game keeps.
local bot, hero, play = require "tests.bot", require "hero", require "scenes.play"
local progress, room = require "progress", require "room"
local app, audio, scene, test, world = ghost.app, ghost.audio, ghost.scene, ghost.test, ghost.world

---Puts Ember on a tile of a room, with no enemies unless they are kept.
local function start(name, column, row, keeps_enemies)
  test.ticks(1)
  play.go { room = name .. ".tmx", x = column * 16, y = row * 16 - 9.5, healed = true }
  bot.settle()
  if not keeps_enemies then world.clear("enemy") end
  test.ticks(3) -- The world stood still for the transition.
  return hero.entity
end

local function jumps_after(ticks)
  local self = start("glade", 27.5, 9)
  test.press("right")
  test.wait(function() return not self.body.on_ground end)
  test.release("right")
  test.ticks(ticks)
  test.press("jump")
  test.ticks(1)
  test.release("jump")
  return self.vy < 0
end

test.case("a jump works just after the ledge, and not later", function()
  test.equal({ jumps_after(3), jumps_after(8) }, { true, false })
end)

test.case("a jump that is pressed just before landing waits for it", function()
  local self = start("glade", 4, 7)
  test.wait(function() return self.y > 150 end)
  test.press("jump")
  test.wait(function() return self.vy < -300 end, 8)
end)

test.case("holding jump goes higher than tapping it", function()
  local function height(ticks)
    local self = start("glade", 4, 11)
    local ground = self.y
    test.press("jump")
    test.ticks(ticks)
    test.release("jump")
    test.wait(function() return self.vy >= 0 end)
    return ground - self.y
  end
  test.near(height(18), 53, 3)
  assert(height(2) < 26)
end)

test.case("a blow stops the world, flashes, and takes one heart", function()
  local self = start("glade", 48, 11, true)
  test.wait(function() return hero.health < 4 end)
  local time = app.time
  test.ticks(5)
  test.equal({ app.time, (world.extra(self)) }, { time, 1 })
  test.ticks(40)
  test.equal({ hero.health, app.time > time, (world.extra(self)) }, { 3, true, 0 })
end)

test.case("spikes put Ember back, and the last heart leads to the last brazier", function()
  start("ruins", 5.5, 21)
  local self = start("thorns", 5, 13)
  test.press("right")
  test.wait(function() return hero.health == 3 end)
  assert(self.x < 8 * 16)
  test.wait(function() return room.name == "ruins.tmx" end, 900)
  test.equal(hero.health, 4)
end)

test.case("water muffles the sound until Ember is out of it", function()
  start("deep", 13, 16)
  test.ticks(30)
  test.equal(audio.bus("master").lowpass, 450)
  start("deep", 4, 7)
  test.ticks(30)
  assert(audio.bus("master").lowpass ~= 450)
end)

test.case("a slot keeps the brazier and the sparks, and another slot does not", function()
  bot.tap("enter", "down", "enter")
  bot.settle()
  start("glade", 23.5, 6)
  start("grotto", 4.5, 14)
  test.equal(progress.peek(1), nil)
  app.restart()
  test.ticks(1)
end, function()
  bot.tap("enter", "down", "enter")
  bot.settle()
  test.equal({ room.name, progress.now.sparks }, { "grotto.tmx", 1 })
  start("glade", 23.5, 6)
  test.equal(progress.now.sparks, 1)
end)

test.case("every screen draws, and the font has every letter of the story", function()
  test.draw()
  start("well", 14, 17)
  for _, action in ipairs { "map", "map", "pause", "pause" } do
    local before = scene.current
    bot.tap(action)
    assert(scene.current ~= before)
    test.draw()
  end
  for name, speech in pairs(require "story") do
    assert(ghost.render.can_render(table.concat(speech), ghost.assets.font "art/font.fnt"), name)
    ghost.events.emit("talk", name)
    test.ticks(9)
    test.draw()
    bot.settle()
  end
  assert(test.pixel(11, 11) > 0.5) -- A heart.
end)
