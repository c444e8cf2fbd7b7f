local test, world = ghost.test, ghost.world
local check = require "check"

test.case("a looping animation shows each frame for its time", function()
  local frames, passes = {}, {}
  local entity = world.spawn {
    x = 20, y = 20, image = check.animation "cycle",
    on_frame = function(_, frame) frames[#frames + 1] = { frame, ghost.app.tick } end,
    on_animation_end = function() passes[#passes + 1] = ghost.app.tick end,
  }
  test.ticks(24)
  test.equal(frames, { { 1, 1 }, { 2, 6 }, { 3, 12 }, { 1, 18 }, { 2, 24 } })
  test.equal(passes, { 18 })
  test.equal(entity.image, ghost.assets.frame(ghost.assets.sheet("art/steps.json"), "green"))
  test.draw()
  check.pixel(20, 20, 0, 1, 0)
end)

test.case("one that does not loop sends its events once and holds its last frame", function()
  local heard = {}
  local function note(entity, what) heard[#heard + 1] = { entity, what, ghost.app.tick } end
  ghost.events.on("animation_event", note)
  ghost.events.on("animation_end", note)
  local strike = check.animation "strike"
  local entity = world.spawn { image = strike }
  test.ticks(40)
  test.equal(heard, { { entity, "hit", 6 }, { entity, strike, 12 } })
  test.equal({ entity.frame, entity.playing, entity.animation }, { 2, false, strike })
end)

test.case("set_image leaves the same animation running, and play restarts it", function()
  local cycle = check.animation "cycle"
  local entity = world.spawn { image = cycle }
  test.ticks(6)
  world.set_image(entity, cycle)
  test.equal(entity.frame, 2)
  world.play(entity, cycle, 2, false)
  test.equal(entity.frame, 1)
  test.ticks(9)
  test.equal({ entity.frame, entity.playing }, { 3, false })
  world.set_image(entity, nil)
  test.equal({ entity.frame, entity.image, entity.animation }, {})
end)

test.case("a speed of zero holds, and a huge one takes bounded time", function()
  local held, frames = world.spawn { image = check.animation "cycle" }, 0
  local fast = world.spawn { on_frame = function() frames = frames + 1 end }
  world.set_animation_speed(held, 0)
  world.play(fast, check.animation "cycle", 1e9)
  test.ticks(10)
  test.equal({ held.frame, frames }, { 1, 31 })
end)
