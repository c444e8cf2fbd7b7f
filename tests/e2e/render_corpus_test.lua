-- Every sheet and mesh of the corpus draws.
local e2e = require "e2e"

-- Runs `script` on the files of a kind's expected.tsv that `wanted` accepts, a line for each.
local function run_over(kind, script, wanted)
  local folder, words = e2e.corpus(kind), {}
  for file, rest in e2e.read(folder .. "/expected.tsv"):gmatch("\n([^\t\n]+)\t([^\n]*)") do
    if not wanted or wanted(rest) then words[#words + 1] = file end
  end
  local game = e2e.folder { ["main.lua"] = script .. "\nreturn {}" }
  e2e.shell(("cp -r %s/. ."):format(e2e.quote(folder)), game)
  local out = e2e.ok { "run", game, "--headless", "--ticks", 1, "--", table.unpack(words) }.out
  e2e.equal(out, table.concat(words, "\n") .. "\n")
end

-- The alpha that a frame draws adds up to that of its own part of the texture.
local SHEETS = [[
  local assets, render = ghost.assets, ghost.render
  local function total_alpha(pixels)
    local sum = 0
    for i = 4, #pixels, 4 do sum = sum + pixels:byte(i) end
    return sum
  end
  for _, name in ipairs(ghost.app.args) do
    local sheet, seen = assets.sheet(name), 0
    for i = 1, sheet.frame_count do
      local frame = assets.frame(sheet, i)
      local width, height = frame.width, frame.height
      local canvas = render.canvas { width = width, height = height }
      render.target(canvas)
      render.sprite(frame, 0, 0, 0, 1, 1, 0, 0)
      local alpha = total_alpha(render.read_pixels(canvas))
      render.destroy(canvas)
      seen = seen + alpha
      if not frame.trimmed then
        if frame.rotated then width, height = height, width end
        local all, packed = assets.pixels(frame.texture), 0
        for y = frame.y, frame.y + height - 1 do
          local at = (y * frame.texture.width + frame.x) * 4
          packed = packed + total_alpha(all:sub(at + 1, at + width * 4))
        end
        assert(math.abs(packed - alpha) <= alpha / 200, frame.name)
      end
    end
    assert(seen > 0, name)
    print(name)
  end]]

local MESHES = [[
  local assets, render = ghost.assets, ghost.render
  local canvas = render.canvas { width = 64, height = 64 }
  render.target(canvas)
  for _, name in ipairs(ghost.app.args) do
    local mesh = assets.mesh(name)
    local x1, y1, z1, x2, y2, z2 = assets.mesh_bounds(mesh)
    local scale, pitch = 40 / math.max(x2 - x1, y2 - y1, z2 - z1), 0.4
    local x, y, z = (x1 + x2) / 2, (y1 + y2) / 2, (z1 + z2) / 2
    x, z = (x + z) * math.sqrt(0.5), (z - x) * math.sqrt(0.5) -- The centre, once turned.
    y, z = y * math.cos(pitch) - z * math.sin(pitch), y * math.sin(pitch) + z * math.cos(pitch)
    render.clear()
    render.mesh(mesh, 32 - x * scale, 32 + y * scale, z * scale, scale, math.pi / 4, pitch)
    print(render.read_pixels(canvas):find("[^\0]") and name or name .. " drew nothing")
  end]]

e2e.case("every frame of every sheet draws its own pixels", function()
  run_over("aseprite", SHEETS)
  run_over("texturepacker", SHEETS)
end)

e2e.case("every sound mesh draws", function()
  run_over("obj", MESHES, function(columns) return columns:match("^0\t") end)
end)

e2e.finish()
