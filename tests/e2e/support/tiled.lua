-- Compares Ghost's pictures of maps with those of Tiled's own tmxrasterizer.
local e2e = require "e2e"
local tiled = {}

-- The game that compares. It draws each map and Tiled's picture of it over the same grey, and
-- prints the share of pixels in which a channel is off by more than 8 in 255.
local COMPARE = [[
local assets, render = ghost.assets, ghost.render
local LARGEST, TOLERANCE = 1024, 8

local function pixels(width, height, draw)
  local canvas = render.canvas { width = width, height = height }
  render.target(canvas)
  render.clear(0.5, 0.5, 0.5)
  draw()
  render.target()
  local bytes = render.read_pixels(canvas)
  render.destroy(canvas)
  return bytes
end

local function count_different(ours, theirs)
  local count, abs = 0, math.abs
  for start = 1, #ours, 256 do
    if ours:sub(start, start + 255) ~= theirs:sub(start, start + 255) then
      for at = start, math.min(start + 255, #ours), 4 do
        local r1, g1, b1 = ours:byte(at, at + 2)
        local r2, g2, b2 = theirs:byte(at, at + 2)
        if math.max(abs(r1 - r2), abs(g1 - g2), abs(b1 - b2)) > TOLERANCE then count = count + 1 end
      end
    end
  end
  return count
end

-- Tiled's picture grows to hold shifted layers, and starts at an infinite map's first chunk.
local function origin(map)
  local x, y, column, row = 0, 0, math.huge, math.huge
  for place in ipairs(map.layers) do
    local layer = assets.layer_info(map, place)
    x, y = math.max(x, math.ceil(-layer.offset_x)), math.max(y, math.ceil(-layer.offset_y))
    if layer.width > 0 then column, row = math.min(column, layer.x), math.min(row, layer.y) end
  end
  if not map.infinite then return x, y end
  return x - column // 16 * 16 * map.tile_width, y - row // 16 * 16 * map.tile_height
end

local function compare(job)
  local map, theirs = assets.map(job.name), assets.texture(job.name .. ".png")
  local width, height = math.min(theirs.width, LARGEST), math.min(theirs.height, LARGEST)
  local x, y = origin(map)
  local ours = pixels(width, height, function()
    for place, name in ipairs(map.layers) do
      if assets.layer_info(map, place).visible and not job.hidden[name] then
        render.map(map, x, y, place)
      end
    end
  end)
  local reference = pixels(width, height, function() render.sprite(theirs, 0, 0) end)
  return count_different(ours, reference) / (width * height)
end

local jobs = require "jobs"
return { update = function()
  local job = jobs[ghost.app.tick]
  print(job.name, compare(job))
end }
]]

-- Ends the program as skipped if Tiled is not installed.
function tiled.require_rasterizer()
  if e2e.run { program = "sh", "-c", "command -v tmxrasterizer" }.status ~= 0 then
    e2e.skip("Tiled's tmxrasterizer is not installed")
  end
end

-- Each job has the `name` of a map in `folder`, and may list the layers to leave out as `hidden`.
-- Returns the share of differing pixels by name.
function tiled.compare(folder, jobs)
  local lines = {}
  for _, job in ipairs(jobs) do
    local command = { program = "tmxrasterizer", cwd = folder, "--no-smoothing", job.name,
      job.name .. ".png", env = { QT_QPA_PLATFORM = "offscreen", XDG_RUNTIME_DIR = folder } }
    local hidden = {}
    for _, layer in ipairs(job.hidden or {}) do
      command[#command + 1] = "--hide-layer=" .. layer
      hidden[#hidden + 1] = ("[%q] = true"):format(layer)
    end
    e2e.ok(command)
    lines[#lines + 1] = ("{ name = %q, hidden = { %s } }"):format(
      job.name, table.concat(hidden, ","))
  end
  e2e.write(folder .. "/jobs.lua", "return {" .. table.concat(lines, ",\n") .. "}")
  e2e.write(folder .. "/main.lua", COMPARE)
  e2e.write(folder .. "/game.json", '{"pixel_art": true, "width": 16, "height": 16}')
  local shares = {}
  local out = e2e.ok { "run", folder, "--headless", "--ticks", #jobs }.out
  for name, share in out:gmatch("([^\t\n]+)\t([^\n]+)") do shares[name] = tonumber(share) end
  return shares
end

-- Fails unless each job's share is within its `allowed`, which is 0 by default.
function tiled.check(folder, jobs)
  local shares, faults = tiled.compare(folder, jobs), {}
  for _, job in ipairs(jobs) do
    if shares[job.name] > (job.allowed or 0) then
      faults[#faults + 1] = ("%s: %.3f%% of the pixels differ"):format(
        job.name, 100 * shares[job.name])
    end
  end
  assert(#faults == 0, table.concat(faults, "\n"))
end

return tiled
