local bot = require "tests.bot"
local menu = require "menu"
local play = require "scenes.play"
local scene = require "scene"

local test, choose = ghost.test, bot.choose

test.case("pausing holds the ball and the clock", function()
  scene.set("play", 1)
  test.press("right")
  test.ticks(20)
  bot.tap("pad:start")
  local run = play.run()
  local x, time = run.board.ball.body.x, run.time
  test.ticks(30)
  test.equal({ run.board.ball.body.x, run.time }, { x, time })
  bot.tap("pad:a")
  test.ticks(5)
  assert(run.board.ball.body.x > x and run.time > time)
  test.equal(run.board.ball.charge, 1) -- The button that chose Resume did not boost.
end)

test.case("the pause screen comes to rest", function()
  local canvas = ghost.render.canvas()
  local function picture()
    test.draw(function()
      ghost.render.target(canvas)
      scene.draw()
      ghost.render.target()
    end)
    return ghost.render.read_pixels(canvas)
  end
  scene.set("play", 1)
  test.ticks(30)
  bot.tap("boost", "pause", "key:down")
  test.ticks(60)
  local before = picture()
  test.ticks(7)
  assert(picture() == before, "something still moves")
end)

local function press_widget(label)
  for _ = 1, 20 do
    if select(6, ghost.ui.find(label)) then return bot.tap("key:return") end
    bot.tap("key:down")
  end
  error("the menu has no " .. label)
end

test.case("volume and mute apply, and are saved", function()
  choose("Settings")
  bot.tap("key:left", "key:left", "key:left", "key:left")
  press_widget("Mute")
  test.near(ghost.audio.bus("sound").volume, 0.6, 0.001)
  assert(ghost.audio.muted)
  ghost.app.restart()
  test.ticks(1)
end, function()
  test.near(ghost.audio.bus("sound").volume, 0.6, 0.001)
  assert(ghost.audio.muted)
end)

test.case("the options of an earlier profile hold", function()
  ghost.save.write("profile", { version = 1, best = {}, options = { music = 0.2, muted = true } })
  ghost.app.restart()
  test.ticks(1)
end, function()
  test.near(ghost.audio.bus("music").volume, 0.2, 0.001)
  assert(ghost.audio.muted)
end)

test.case("a rebound key boosts, and the old one does not", function()
  choose("Settings")
  press_widget("Controls")
  press_widget("##action.boost")
  bot.tap("key:b")
  scene.set("play", 1)
  local ball = play.run().board.ball
  bot.tap("key:space")
  test.equal(ball.charge, 1)
  bot.tap("key:b")
  assert(ball.charge < 0.1)
end)

test.case("a stage stays locked until the one before it is finished", function()
  choose("Stages and times")
  choose("Lust")
  test.ticks(30)
  test.equal(menu.current().title, "BEST TIMES")
  choose("Limbo")
  test.wait(function() return scene.name == "play" end)
end)

test.case("retrying leaves no bodies or voices behind", function()
  scene.set("play", 5)
  test.ticks(60)
  local bodies, voices = ghost.physics.body_count, ghost.audio.voices
  bot.tap("retry", "retry")
  test.ticks(60)
  test.equal({ ghost.physics.body_count, ghost.audio.voices }, { bodies, voices })
end)
