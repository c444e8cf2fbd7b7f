local bot = require "tests.bot"
local menu = require "menu"
local play = require "scenes.play"
local profile = require "profile"
local routes = require "tests.routes"
local scene = require "scene"
local stages = require "stages"

local test = ghost.test

local function wait_for_stage(number)
  test.wait(function() return scene.name == "play" and play.run().number == number end)
end

local function mounted(name) return #ghost.pak.mounts(name) > 0 end

test.case("input alone plays from the splash screen to the ending, under every par", function()
  bot.tap("key:return")
  for number, stage in ipairs(stages) do
    wait_for_stage(number)
    bot.play(routes[number])
    test.wait(menu.current)
    assert(profile.best[number] <= stage.par, stage.name .. " took " .. profile.best[number])
    bot.tap("key:return")
  end
  test.wait(function() return scene.name == "ending" end)
  test.equal(#ghost.save.read("profile").best, 10)
  test.ticks(120)
  bot.tap("key:return")
  test.wait(function() return scene.name == "splash" end)
end)

test.case("the next stage is decoded during play, and the last is freed", function()
  local function texture_bytes(scope) return (ghost.assets.memory().scopes[scope] or {}).texture end
  bot.tap("key:space")
  wait_for_stage(1)
  assert(mounted("stage02") and not mounted("stage03"))
  bot.play(routes[1])
  assert(texture_bytes("stage02") >= 1024 * 384 * 4)
  test.wait(menu.current)
  bot.tap("key:space")
  wait_for_stage(2)
  test.equal(ghost.assets.texture("stage02/horizon.png").revision, 1)
  assert(not mounted("stage01") and mounted("stage03") and mounted("global") and mounted("common"))
end)

test.case("a slower run leaves the best time alone", function()
  assert(profile.record(1, 20) and not profile.record(1, 21) and profile.record(1, 5))
  test.equal(ghost.save.read("profile").best, { 5 })
  test.equal(profile.describe(1), "★ 5.00")
end)

test.case("a stage is rebuilt when its file changes", function()
  scene.set("play", 1)
  ghost.save.write_file("changed/level.txt", "2 1 2 3")
  ghost.pak.mount("changed", { at = "stage01" })
  test.ticks(2)
  test.equal(play.run().board.grid.tiles, { 2, 3 })
end)
