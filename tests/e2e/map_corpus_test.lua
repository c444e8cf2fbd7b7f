-- Every map of the corpus draws, also those that tmxrasterizer cannot be asked about.
local e2e = require "e2e"

local game = e2e.folder { ["main.lua"] = [[
local assets, render = ghost.assets, ghost.render

local function has_content(map)
  for place in ipairs(map.layers) do
    local layer = assets.layer_info(map, place)
    if layer.visible and layer.width > 0 then return true end
    for _, object in ipairs(assets.objects(map, place)) do
      if object.tile then return true end
    end
  end
end

local function draws(map)
  local canvas = render.canvas { width = 64, height = 64 }
  render.target(canvas)
  render.push()
  render.scale(64 / math.max(map.pixel_width, map.pixel_height))
  render.map(map, 0, 0)
  render.pop()
  render.target()
  return render.read_pixels(canvas):find("[^\0]")
end

return { update = function()
  for name in assets.text("expected.tsv"):gmatch("\n([^\t]+)") do
    local first = assets.map(name)
    for level = 1, math.max(#first.levels, 1) do
      local map = level == 1 and first or assets.map(name, level)
      if has_content(map) then print(assert(draws(map), name .. " is blank") and name) end
    end
  end
end }
]] }

for kind, expected in pairs { tiled = "forest.tmx", ldtk = "SeparateLevelFiles.ldtk" } do
  local corpus = e2e.corpus(kind)
  e2e.case(kind .. " maps that have tiles draw them", function()
    local result = e2e.ok { "run", game, "--mount", corpus, "--headless", "--ticks", 1 }
    e2e.contains(result.out, expected)
  end)
end

e2e.finish()
