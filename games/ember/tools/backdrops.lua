-- Writes the skies and the far scenery. All but the skies repeat sideways.
local Picture, formats, P = require "tools.picture", require "tools.formats",
  require "tools.palette"
local hash, wave, shade = Picture.hash, Picture.wave, Picture.shade
local WIDTH, HEIGHT = 512, 256

local function layer(name, paint)
  local p = Picture.new(WIDTH, HEIGHT)
  p.wraps = true
  paint(p)
  formats.picture(name, p)
end

local function ridge(x, cells, seed)
  return wave(x, WIDTH, cells, seed) * 0.62 + wave(x, WIDTH, cells * 3, seed + 1) * 0.27
    + wave(x, WIDTH, cells * 9, seed + 2) * 0.11
end

---A gradient down to `horizon`, which is brighter round the point x, y.
local function sky(p, ramp, horizon, cx, cy, halo)
  p:rect(0, 0, WIDTH, HEIGHT, function(x, y)
    local near = math.max(0, 1 - math.sqrt((x - cx) ^ 2 * 0.6 + (y - cy) ^ 2) / 120)
    return shade(ramp, 1 + (#ramp - 2.5) * math.min(y / horizon, 1) ^ 1.25 + halo * near ^ 2, x, y)
  end)
end

local function stars(p, count, lowest)
  for i = 1, count do
    local x, y = hash(i, 1) * WIDTH, hash(i, 2) ^ 1.5 * lowest
    p:set(x, y, i % 3 == 0 and 0xe8e0ff or 0x8f86c4)
    if i % 23 == 0 then p:letters(x - 1, y - 1, ".d. dWd .d.", { d = 0x8f86c4, W = 0xffffff }) end
  end
end

---Long clouds, lit from below.
local function streaks(p, count, top, bottom, ramp, seed)
  for i = 1, count do
    local cx, cy = hash(i, 1, seed) * WIDTH, top + (bottom - top) * i / count
    for lit = 1, 0, -1 do
      for puff = 1, 9 do
        local aside = hash(i, puff, seed + 1) - 0.5
        p:oval(cx + aside * 90, cy + lit * 1.6 + hash(i, puff, seed + 2) * 7,
          12 + hash(i, puff, seed + 3) * 22,
          1.2 + (0.5 - math.abs(aside)) * 6, shade(ramp, 1 + (#ramp - 2) * i / count + lit))
      end
    end
  end
end

---A bank of round clouds, lit from above.
local function billows(p, top, ramp, seed)
  for row = 0, 3 do
    for pass = 0, 2 do
      for i = 0, 35 do
        local x = (i + hash(i, row, seed)) * WIDTH / 36
        local y = top + row * 15 + (wave(x, WIDTH, 5, seed + row) - 0.5) * 34 + 14
        local radius = 9 + hash(i, row, seed + 1) * 11
        p:oval(x - pass * 1.5, y + pass ^ 1.6 * 2.2, radius * 1.4, radius,
          shade(ramp, #ramp - pass - row * 0.5))
        if pass == 2 then
          p:rect(x - 16, y + 6, 32, HEIGHT - y, shade(ramp, #ramp - pass - row * 0.5))
        end
      end
    end
  end
end

local function pine(p, x, y, height, color, rim)
  p:rect(x - height // 50, y - height * 0.5, 1 + height // 25, height, color)
  for row = 0, height * 0.86 do
    local tier = 4 + height / 16
    local half = row * 0.2 * (0.55 + 0.6 * (row % tier) / tier) + hash(row, x // 1) * 1.2
    p:rect(x - half + 0.5, y - height + row, 2 * half + 1, 1, color)
    if rim and row % tier > 1 then p:set(x + half + 0.5, y - height + row, rim) end
  end
end

local function forest(p, base, swell, count, height, ramp, rim, seed)
  local function color(x, y) return shade(ramp, 1 + (y - base + height * 0.4) / 16, x, y) end
  for i = 1, count do
    local x = (i + hash(i, seed)) * WIDTH / count
    local tall = height * (0.45 + 0.55 * hash(i, seed, 1)) * (0.5 + wave(x, WIDTH, 4,
      seed + 5) * 0.7)
    pine(p, x, base - ridge(x, 3, seed) * swell + 3 + tall / 9, tall, color, rim)
  end
  for x = 0, WIDTH - 1 do p:rect(x, base - ridge(x, 3, seed) * swell, 1, HEIGHT, color) end
end

local DUSK = { 0x1d1640, 0x2b1c52, 0x3f2364, 0x5a2a72, 0x7c337b, 0xa33f7c, 0xc95176, 0xe86d6c,
  0xf99164, 0xffb869, 0xffdc8a }
layer("dusk_sky", function(p)
  sky(p, DUSK, 150, 236, 112, 3.2)
  stars(p, 130, 70)
  p:oval(236, 108, 25, 25, function(x, y)
    return shade({ 0xfff6cf, 0xffe9a3, 0xffdc8a }, (y - 84) / 14, x, y)
  end)
  streaks(p, 13, 26, 122, { 0x4a2569, 0x6d2f78, 0x9a3c7c, 0xc95176, 0xf2806a, 0xffb869 }, 11)
end)

layer("dusk_far", function(p)
  local ramp = { 0x743377, 0x8a3a7a, 0xa8467a, 0xc75876, 0xe07470 }
  local function top(x)
    return 168 - ridge(x, 5, 31) * 62 - math.max(0, 1 - math.abs(x - 318) / 50) * 14
  end
  for x = 0, WIDTH - 1 do
    p:rect(x, top(x), 1, HEIGHT, function(_, y)
      local slant = x + (y - top(x)) * 0.7 + wave(y, 64, 12, 3) * 5
      local sunny = top(slant + 2) > top(slant - 2) and y < top(x) + 24
      return shade(ramp, 1 + math.max(0, y - 118) / 13 + (sunny and 1 or 0), x, y)
    end)
  end
  local foot = top(318) + 6
  p:polygon({ 310, foot, 314, foot - 52, 322, foot - 52, 326, foot }, function(x, y)
    return x < 316 - (y - foot + 52) / 14 and ramp[3] or y // 9 % 2 == 0 and 0x5f2b70 or ramp[1]
  end)
  p:letters(311, foot - 66, [[
    ......tt...... .....tttt..... ....tttttt.... ..tttttttttt.. ...tttttttt...
    ...t..tt..t... ...t..tt..t... ...t..tt..t... ...t..tt..t... t.tt.tttt.tt.t tttttttttttttt
    tttttttttttttt .tttttttttttt. ..tttttttttt..]], { t = 0x5f2b70 })
end)

layer("dusk_mid", function(p)
  forest(p, 182, 26, 110, 36, { 0x55296b, 0x632d71, 0x7c3576, 0x98407a }, nil, 5)
end)
layer("dusk_near", function(p)
  forest(p, 232, 20, 26, 100, { 0x2c1b4a, 0x341e52, 0x41235d, 0x502868 }, 0x5a2a6a, 9)
end)

layer("cave_sky", function(p)
  local ramp = { 0x0b1030, 0x0f1a40, 0x122a52, 0x153e63, 0x1a5673, 0x237182, 0x338f92 }
  p:rect(0, 0, WIDTH, HEIGHT, function(x, y)
    local ray = math.max(0, wave(x + y * 0.4, WIDTH, 16, 2) - 0.5) * 3 * math.max(0, 1 - y / 200)
    return shade(ramp, 6.2 - math.abs(y - 132) / 27 + ray, x, y)
  end)
end)

---Stalactites and stalagmites, which here and there meet.
local function cavern(p, gap, ramp, rim, seed)
  local function reach(x, side)
    local most = ridge(x, 6, seed + side) * 44
    for i = 1, 34 do
      local big = i <= 3
      local away = math.abs((x - hash(i, seed, big and 0 or side) * WIDTH + WIDTH / 2) % WIDTH
        - WIDTH / 2)
      local length = big and 190 or 30 + hash(i, seed, side + 2) * 60
      most = math.max(most, length * math.max(0, 1 - away / (big and 44 or 6 + length / 7)) ^ (big
        and 2.2 or 1.3))
    end
    return most + hash(x // 2, seed, side) * 4
  end
  for x = 0, WIDTH - 1 do
    local roof, ground = 96 - gap + reach(x, 1), 150 + gap - reach(x, 2)
    p:rect(x, 0, 1, HEIGHT, function(_, y)
      if y > roof and y < ground then return nil end
      if x > 0 and not p:get(x - 1, y) then return rim end
      return shade(ramp, #ramp + 0.4 - math.abs(y - 136) / 34, x, y)
    end)
  end
  for i = 1, 150 do
    local x, y = math.floor(hash(i, seed, 7) * WIDTH), math.floor(hash(i, seed, 8) * HEIGHT)
    if p:get(x, y) then p:set(x, y, P.moss[i % 5 == 0 and 4 or 3]) end
  end
end

layer("cave_far", function(p)
  cavern(p, 66, { 0x0f1a40, 0x11244b, 0x133259, 0x164567 }, 0x1d5f78, 3)
end)
layer("cave_near", function(p)
  cavern(p, 100, { 0x0a0e28, 0x0c1332, 0x0e1b3e, 0x10264b }, 0x164567, 14)
end)

local NIGHT = { 0x0a0b26, 0x0f1233, 0x161a44, 0x1e2456, 0x28316a, 0x35417e, 0x465492, 0x5c6ba6,
  0x7a88bb }
layer("night_sky", function(p)
  sky(p, NIGHT, 200, 284, 62, 6)
  stars(p, 380, 170)
  p:oval(284, 62, 34, 34, function(x, y)
    local level = 4.3 - math.sqrt((x - 294) ^ 2 + (y - 52) ^ 2) ^ 2 / 1300
    for i = 1, 15 do
      local gap = math.sqrt((x - 252 - hash(i, 5) * 62) ^ 2 + (y - 30 - hash(i, 6) * 62) ^ 2)
      if gap < 2 + hash(i, 7) ^ 2 * 9 then level = level - 0.7 end
    end
    return shade({ 0x8b93c4, 0xa9afd6, 0xc9cde8, 0xe9ebf7 }, level, x, y)
  end)
  streaks(p, 6, 64, 120, { 0x28316a, 0x35417e, 0x465492, 0x5c6ba6 }, 4)
end)
layer("night_far", function(p)
  billows(p, 142, { 0x2a336c, 0x35417e, 0x465492, 0x5c6ba6, 0x8794c4 }, 2)
end)
layer("night_near", function(p)
  billows(p, 186, { 0x141840, 0x1a1f4d, 0x232a60, 0x303a76, 0x4c5a98 }, 8)
end)
