-- The map's pictures, each about the centre of a hex that is 64 units wide and high.
local brush = require "brush"
local poly, box, line, oval, shade = brush.poly, brush.box, brush.line, brush.oval, brush.shade
local land = {}

local function hex(color, size)
  poly(color, 0, -size, size, -size / 2, size, size / 2, 0, size, -size, size / 2, -size, -size / 2)
end

local function ground(color, tufts)
  return function()
    poly(0xb98d5a, -32.4, 14, 0, 0, 0, 39, -32.4, 23)
    poly(0x916a44, 32.4, 14, 0, 0, 0, 39, 32.4, 23)
    hex(shade(color, 0.93), 32.5)
    hex(color, 31.3)
    for _ = 1, tufts do
      local x, y = math.random(-22, 22), math.random(-16, 18)
      line(shade(color, 0.84), 1, x - 2, y - 3, x, y, x + 2, y - 3)
      oval(0xfff6c8, -y, x * 0.7, 0.8)
    end
  end
end

land.plain, land.meadow = ground(0x9cc763, 4), ground(0x93c25e, 6)
land.moss, land.heath = ground(0x74ab55, 0), ground(0xb9bf6c, 2)

function land.shoal()
  for step = 0, 11 do oval(0x6fd0d2, 0, 4, 36 - step * 1.3, 34 - step * 1.3, 0.05) end
end

function land.wave()
  for x = -8, 8, 8 do brush.arc(0xffffff, 1.2, x, -4, 5, 0.6, 2.54) end
end

local function woods(places)
  return function()
    for i = 1, #places, 2 do
      local x, y, tall = places[i], places[i + 1], math.random(22, 29)
      local green = ({ 0x3c8a4c, 0x34804f, 0x4a964a })[math.random(3)]
      oval(0x1d4030, x + 2, y, 8, 3, 0.3)
      box(0x6b4a32, x - 1.3, y - 5, 2.6, 5)
      for tier = 0, 2 do
        local base, half = y - 4 - tier * tall * 0.22, 9 - tier * 2
        poly(green, x - half, base, x, base - tall * 0.46, x + half, base)
        poly(shade(green, 0.76), x + 1, base, x, base - tall * 0.46, x + half, base)
      end
    end
  end
end

land.forest = woods { -2, -12, 16, -4, -19, -1, 0, 7, 19, 14, -15, 17, 3, 24 }
land.thicket = woods { 5, -13, -14, -7, 20, 1, -3, 6, -20, 13, 11, 18, -5, 24 }

function land.hills()
  for _, hill in ipairs { { 8, -2, 19 }, { -12, 9, 17 }, { 11, 19, 15 } } do
    local x, y, r = table.unpack(hill)
    local points = {}
    for step = 0, 20 do
      table.insert(points, x - r + step * r / 10)
      table.insert(points, y - r * 0.85 * math.sin(step * math.pi / 20) ^ 1.3)
    end
    points[#points] = y
    poly(0xd6cb80, table.unpack(points))
    poly(0x9f9c57, x + r * 0.25, y, table.unpack(points, 21))
  end
end

function land.mountain()
  for _, peak in ipairs { { 13, 10, 18, 36 }, { -5, 18, 25, 54 }, { 10, 24, 12, 19 } } do
    local x, y, r, tall = table.unpack(peak)
    local top, snow = y - tall, y - tall * 0.66
    poly(0xa3a0ab, x - r, y - 3, x, top, x + r, y - 3, x + 3, y + 3)
    poly(0x706e83, x, top, x + r, y - 3, x + 3, y + 3, x - 2, y - tall * 0.4)
    if tall > 20 then
      poly(0xffffff, x, top, x - r * 0.36, snow, x - r * 0.15, snow - 2, x - 1, snow + 4)
      poly(0xd0d8ec, x, top, x - 1, snow + 4, x + r * 0.16, snow - 2, x + r * 0.36, snow)
    end
  end
end

function land.wheat()
  poly(0xc79a3c, -22, 3, 0, -9, 22, 3, 0, 16)
  for row = 0, 3 do
    for stalk = 0, 4 do
      local x, y = 1 + stalk * 4 - row * 5.2, -4 + stalk * 2.2 + row * 2.7
      line(0xa87b26, 0.8, x, y, x, y - 6)
      oval(0xffdf6e, x, y - 7, 1.6, 3.2)
    end
  end
end

function land.ore()
  brush.outlined(function()
    for _, lump in ipairs { { -6, 12, 6 }, { 4, 10, 8 }, { 0, 17, 5 } } do
      local x, y, r = table.unpack(lump)
      poly(0xffd84a, x - r, y, x - r / 2, y - r, x + r / 3, y - r * 1.2, x + r, y)
      poly(0xdc9a22, x, y, x + r / 3, y - r * 1.2, x + r, y)
    end
  end)
end

function land.fish()
  for _, at in ipairs { { -7, 0 }, { 8, 6 }, { -3, 12 } } do
    local x, y = at[1], at[2]
    oval(0xd5f3f0, x, y, 6, 2.6)
    poly(0xd5f3f0, x + 4, y, x + 10, y - 3, x + 10, y + 3)
    oval(0x235a80, x - 3.4, y - 0.5, 0.7)
  end
end

function land.ruins()
  brush.outlined(function()
    box(0xb5ae9e, -17, 8, 34, 5, 1)
    for i, tall in ipairs { 22, 22, 11 } do
      box(0xefe8d6, i * 11 - 25, 8 - tall, 6, tall)
      box(0xc6bea9, i * 11 - 21, 8 - tall, 2, tall)
    end
    poly(0xefe8d6, -17, -14, -16, -18, 2, -23, 3, -19, 6, -14)
    oval(0x5c9a4a, -13, 8, 5, 3)
  end)
end

function land.cloud()
  hex(0xd3d8e6, 33)
  local puffs = { -15, -14, 14, 12, -16, 16, -21, 6, 14, 20, 5, 15, -1, -2, 18,
    -4, 18, 17, 14, 17, 13 }
  for i = 1, #puffs, 3 do
    oval(0xcbd1e2, puffs[i], puffs[i + 1] + 2.5, puffs[i + 2], puffs[i + 2] * 0.86)
    oval(0xdfe3ee, puffs[i], puffs[i + 1], puffs[i + 2], puffs[i + 2] * 0.86)
  end
end

function land.tower()
  brush.outlined(function()
    for floor = 0, 4 do
      local half, y = 8 - floor * 1.1, 18 - floor * 11
      box(0xfbf1dc, -half, y - 2, half * 2, 12)
      poly(0xffd84a, -half - 4, y + 1, 0, y - 6 - floor // 4 * 8, half + 4, y + 1)
    end
  end)
end

function land.coin()
  brush.outlined(oval, 0xdc9a22, 0, 0, 8)
  oval(0xffd84a, -0.4, -0.4, 6.5)
  box(0x9a6512, -2.2, -2.2, 4.4, 4.4, 0.5)
end

function land.crown()
  brush.outlined(poly, 0xffd84a, -8, 6, -10, -5, -4, -1, 0, -8, 4, -1, 10, -5, 8, 6)
  box(0xdc9a22, -8, 3.5, 16, 2.5)
end

return land
