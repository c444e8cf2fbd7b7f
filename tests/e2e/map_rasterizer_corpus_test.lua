-- The Tiled maps of the corpus, against what Tiled draws.
local e2e = require "e2e"
local tiled = require "tiled"

tiled.require_rasterizer()
local corpus = e2e.corpus("tiled")
local folder = e2e.path("maps")

-- tmxrasterizer has no view, so it knows no parallax. Only a picture's top left is compared, so the
-- maps that are mostly empty are made to draw faster.
e2e.shell(("cp -r %s %s && chmod -R u+w %s"):format(
  e2e.quote(corpus), e2e.quote(folder), e2e.quote(folder)))
e2e.shell([[find . -name '*.tmx' -o -name '*.json' -o -name '*.tmj' | xargs sed -i -E \
  -e 's/parallax([xy]["=])/no_parallax\1/g' \
  -e '/^<map/s/width="100" height="100"/width="32" height="32"/']], folder)

-- Layers that tmxrasterizer draws otherwise than a game would: it outlines shapes for the editor,
-- and that of Tiled 1.8 reads neither templates nor JSON's repeating image layers.
local HIDDEN = { "Objects", "Object Layer", "Object Layer 1", "Object group" }
-- `allowed` is for objects that are scaled or turned, whose edges fall on other pixels.
local SPECIAL = {
  ["pytiled-parser/layer_tests/all_layer_types/map.json"] = {
    hidden = { "Object Layer 1", "Image Layer 1", "Image Layer 2" },
  },
  ["tiled-examples/sticker-knight/map/sandbox.tmx"] = { hidden = { "game" }, allowed = 0.005 },
  ["tiled-examples/sticker-knight/ui/title.json"] = { allowed = 0.005 },
  ["tiled-examples/forest/forest.tmx"] = { skip = "Tiled 1.8 cannot cut tiles out of pictures" },
}

e2e.case("maps match Tiled's pictures of them", function()
  local jobs = {}
  for name in e2e.read(corpus .. "/expected.tsv"):gmatch("\n([^\t]+)") do
    local job = SPECIAL[name] or {}
    job.name, job.hidden = name, job.hidden or HIDDEN
    if job.skip then print("left out " .. name .. ": " .. job.skip) else jobs[#jobs + 1] = job end
  end
  tiled.check(folder, jobs)
end)

e2e.finish()
