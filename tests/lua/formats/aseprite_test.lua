local assets, render, test = ghost.assets, ghost.render, ghost.test
local picture = require "picture"

-- Its layers are body, gear/hat, a hidden group notes/sketch, and a reference layer.
local HERO = "art/hero.aseprite"

test.case("frames show the visible layers, with linked cels and z-indexes", function()
  test.equal(picture.frames(assets.sheet(HERO)), { "rgg. rr..", "rrg. rr..", ".... ...y", ".... ...." })
  test.equal(picture.letters(assets.texture(HERO)), "rgg. rr..")
end)

test.case("a frame draws without its neighbours on the page", function()
  test.draw(function()
    render.clear(0, 0, 0)
    render.sprite(assets.frame(assets.sheet(HERO), 3), 0, 0, 0, 10)
  end)
  test.equal({ test.pixel(39, 19) }, { 1, 1, 0, 1 })
  test.equal({ test.pixel(0, 0) }, { 0, 0, 0, 1 })
end)

test.case("tags are animations, timed by their frames", function()
  local sheet = assets.sheet(HERO)
  local idle, swing = assets.animation(sheet, "idle"), assets.animation(sheet, "swing")
  test.equal({ idle.duration, idle.loop, assets.frame_at(idle, 0.06).name }, { 0.25, true, "2" })
  test.equal({ swing.frame_count, swing.loop, assets.frame_at(swing, 9).name }, { 5, false, "2" })
  test.equal(assets.animation(assets.sheet "art/tiles.ase", "default").frame_count, 2)
end)

test.case("a slice moves from frame to frame, and some frames lack it", function()
  local sheet = assets.sheet(HERO)
  test.equal(assets.slice(sheet, "hit", 2), {
    name = "hit", x = 1, y = 0, width = 2, height = 2, pivot_x = 1, pivot_y = 2, center = { 0, 0, 1, 1 },
  })
  test.equal(assets.slice(sheet, "hit"), assets.slice(sheet, "hit", 2))
  test.equal(assets.slice(sheet, "hit", assets.frame(sheet, 3)).x, 2)
  assert(assets.slice(sheet, "hit", 1) == nil and assets.slice(sheet, "hit", 4) == nil)
end)

test.case("a layer or a group is a sheet of its own, even if hidden", function()
  local sheet = assets.sheet(HERO)
  test.equal(picture.frames(assets.layer(sheet, "body"))[1], "rr.. rr..")
  test.equal(picture.frames(assets.layer(sheet, "gear"))[2], ".gg. ....")
  test.equal(picture.frames(assets.layer(sheet, "notes"))[1], "bbbb bbbb")
  assert(assets.layer(sheet, "hat") == assets.layer(sheet, "gear/hat"))
  test.fails(function() assets.layer(sheet, "bodi") end, "did you mean 'body'")
end)

test.case("a group with its own opacity is flattened first", function()
  test.equal(picture.letters(assets.texture "art/group.aseprite"), "(800000ff)(008000ff)")
end)

test.case("indexed tiles flip, and take each frame's palette", function()
  test.equal(picture.frames(assets.sheet "art/tiles.ase"),
    { "rggrb.rb.. b..brgg...", "yggyb.yb.. b..bygg..." })
  test.equal(picture.letters(assets.texture "art/grey.aseprite"), "w(33333366)")
end)

test.case("each blend mode follows its formula, with the same rounding everywhere", function()
  local texture, mode = assets.texture "art/modes.aseprite", 0
  -- 3c8cdc over c86432, in the order of the modes' numbers in the file.
  for color in ([[
    3c8cdc 2f372b d5b9e3 ab6e56 3c6432 c88cdc ffdeff 150011 5e73c7 b16a60 8c28aa
    a682b8 408bd6 cd622d 3c8cdc c86432 fff0ff 8c0000 ffb63a]]):gmatch "%x+" do
    for i, value in ipairs { assets.pixel(texture, mode, 0) } do
      local wanted = tonumber((color .. "ff"):sub(2 * i - 1, 2 * i), 16)
      assert(math.abs(value * 255 - wanted) < 1.01, ("mode %d, channel %d"):format(mode, i))
    end
    mode = mode + 1
  end
  test.equal({ mode, picture.hash(texture) }, { 19, "f574a095" })
end)
