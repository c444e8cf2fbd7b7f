local assets, test = ghost.assets, ghost.test
local picture = require "picture"

local function letters(name) return picture.letters(assets.texture("art/" .. name)) end

test.case("lossless formats keep every pixel", function()
  for _, name in ipairs { "plain.tga", "runs.tga", "flag.qoi", "flag.webp" } do
    test.equal({ name, letters(name) }, { name, "rrgb y.ww" })
  end
  test.equal(letters "palette.tga", "rrgb ykww")
  test.equal(letters "mirrored.tga", "gr") -- It declares no alpha, and has zeros for it.
end)

-- The hashes are those of the pixels that Pillow 9.4 gives.
test.case("lossy WebP and every mode and partition of BC7 decode exactly", function()
  test.equal(picture.hash(assets.texture "art/lossy.webp"), "c5bfe02e")
  test.equal(picture.hash(assets.texture "art/bc7.dds"), "518b8456")
end)

test.case("a photo stands upright in each Exif orientation", function()
  local upright = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 0 }, { 1, 1, 1 }, { 0, 0, 0 } }
  for orientation = 1, 8 do
    local photo, seen = assets.texture(("art/turned%d.jpg"):format(orientation)), {}
    for i = 0, 5 do
      local r, g, b = assets.pixel(photo, i % 3 * 8 + 4, i // 3 * 8 + 4)
      seen[i + 1] = { math.floor(r + 0.5), math.floor(g + 0.5), math.floor(b + 0.5) }
    end
    test.equal({ orientation, photo.width, photo.height, seen }, { orientation, 24, 16, upright })
  end
  test.equal({ letters "turned.png", letters "turned.webp" }, { "rgb ywk", "rgb ywk" })
end)

test.case("a GIF's frames are a sheet, laid over each other and timed as in a browser", function()
  local sheet = assets.sheet "art/blink.gif"
  test.equal(picture.frames(sheet), { "r. g. b.", "ry g. b.", "r. ww b.", "r. .. br" })
  local animation = assets.animation(sheet, "default")
  test.equal({ animation.duration, animation.loop, assets.frame(sheet, 2).duration }, { 0.55, true, 0.1 })
  test.equal(letters "blink.gif", "r. g. b.")
end)

test.case("so are an animated WebP's", function()
  local sheet = assets.sheet "art/blink.webp"
  test.equal(picture.frames(sheet), { "rr. ...", "rg. ..b", ".g. ..b" })
  local animation = assets.animation(sheet, "default")
  test.equal({ animation.duration, animation.loop, animation.frame_count }, { 0.9, false, 6 })
end)
