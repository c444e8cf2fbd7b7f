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

test.case("volume and mute apply, and are saved", function()
  choose("Options")
  bot.tap("key:left", "key:left")
  choose("Mute")
  test.near(ghost.audio.bus("sound").volume, 0.6, 0.001)
  assert(ghost.audio.muted)
  local saved = ghost.save.read("profile").options
  test.equal({ saved.sound, saved.muted }, { 0.6, true })
end)

test.case("a rebound key boosts, and the old one does not", function()
  choose("Options")
  choose("Controls")
  choose("Boost")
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
