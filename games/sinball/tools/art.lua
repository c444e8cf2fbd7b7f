-- Writes the images, all white or grey so that the game can tint them. It needs ImageMagick's
-- `convert`. Run from the game's folder: lua5.4 tools/art.lua
local abs, max, min, sin, TAU = math.abs, math.max, math.min, math.sin, 2 * math.pi

local function clamp(x) return max(0, min(1, x)) end

---@param pixel fun(x: integer, y: integer): number, number Gives grey and alpha.
local function image(path, width, height, pixel)
  local pipe = assert(io.popen("convert pam:- -strip " .. path, "w"))
  pipe:write(("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 2\nMAXVAL 255\n"):format(width, height),
    "TUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n")
  for y = 0, height - 1 do
    local row = {}
    for x = 0, width - 1 do
      local grey, alpha = pixel(x, y)
      row[x + 1] = string.char(math.floor(clamp(grey) * 255), math.floor(clamp(alpha) * 255))
    end
    pipe:write(table.concat(row))
  end
  assert(pipe:close())
end

---A line of crags and spikes that repeats after `width`.
---@return number[] heights By column, from 0.
local function skyline(width, base, roughness, spikes, tallest)
  local heights = {}
  for x = 0, width - 1 do heights[x] = base end
  for _, waves in ipairs { 2, 3, 7, 13, 29, 61 } do
    local phase = math.random() * TAU
    for x = 0, width - 1 do
      heights[x] = heights[x] + (0.6 - abs(sin(TAU * waves * x / width / 2 + phase))) * roughness
        / waves ^ 0.8
    end
  end
  for _ = 1, spikes do
    local centre, height = math.random(width), tallest * (0.2 + 0.8 * math.random() ^ 2)
    local reach = math.floor(12 + height * 0.22)
    for dx = -reach, reach do
      local x = (centre + dx) % width
      heights[x] = heights[x] + height * (1 - abs(dx) / reach) ^ 1.7
    end
  end
  return heights
end

---How much of a pixel lies under a skyline, with an edge that stays smooth on steep slopes.
local function cover(heights, x, height)
  local slope = abs(heights[(x + 1) % (#heights + 1)] - heights[(x - 1) % (#heights + 1)]) / 2
  return clamp((heights[x] - height) / (1 + min(slope, 6)) + 0.5)
end

image("data/global/art/glow.png", 64, 64, function(x, y)
  return 1, clamp(1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32) ^ 2
end)

-- The nearest layer: stalactites above and stalagmites below.
math.randomseed(666)
local roof, ground = skyline(1024, 70, 70, 26, 190), skyline(1024, 80, 80, 18, 170)
image("data/common/art/cavern.png", 1024, 768, function(x, y)
  return 1, max(cover(roof, x, y), cover(ground, x, 767 - y))
end)

local ridge = skyline(1024, 130, 120, 12, 150)
image("data/common/art/ridge.png", 1024, 384, function(x, y)
  return 0.55 + 0.45 * y / 384, cover(ridge, x, 383 - y)
end)

-- Each stage has a horizon of its own: a city of towers, with windows that the sky shines through.
for stage = 1, 10 do
  math.randomseed(stage)
  local heights, windows = skyline(1024, 110, 90, 5, 120), {}
  for _ = 1, 5 + stage do
    local centre, half, top = math.random(1024), math.random(8, 20), math.random(170, 300)
    local spire = math.random() < 0.7
    for dx = -half, half do
      local x = (centre + dx) % 1024
      local crown = spire and 75 * (1 - abs(dx) / half) ^ 1.6 or (dx + half) // 5 % 2 * 8
      heights[x] = max(heights[x], top + crown)
    end
    for level = top - 22, 150, -26 do
      local left = centre + math.random(-half + 3, half - 6)
      for i = 0, 26 do windows[(level + i // 3) * 1024 + (left + i % 3) % 1024] = true end
    end
  end
  local folder = ("data/stage%02d"):format(stage)
  assert(os.execute("mkdir -p " .. folder))
  image(folder .. "/horizon.png", 1024, 384, function(x, y)
    local height = 383 - y
    return 0.6 + 0.4 * y / 384, windows[height * 1024 + x] and 0 or cover(heights, x, height)
  end)
end
