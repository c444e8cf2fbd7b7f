-- Units and towns. Each is painted once for each house, and is given that house's colour.
local brush = require "brush"
local poly, box, line, oval, shade = brush.poly, brush.box, brush.line, brush.oval, brush.shade
local SKIN, STEEL, WOOD, GOLD, PLASTER = 0xf3c9a0, 0xdde3ea, 0x9a6a3c, 0xffd84a, 0xfbf1dc
local pieces = {}

local function person(color, x, y)
  box(0x4a3a3a, x - 4, y - 3, 3, 7, 1)
  box(0x4a3a3a, x + 1, y - 3, 3, 7, 1)
  poly(color, x - 7, y - 1, x - 5, y - 16, x + 5, y - 16, x + 7, y - 1)
  poly(shade(color, 0.78), x - 7, y - 1, x - 5, y - 16, x - 2, y - 16, x - 3, y - 1)
  box(GOLD, x - 6, y - 7, 12, 1.6)
  oval(SKIN, x, y - 21, 6)
  oval(0x2a2233, x + 0.6, y - 20, 0.8, 1.1)
  oval(0x2a2233, x + 3.8, y - 20, 0.8, 1.1)
end

local function helmet(color, x, y)
  oval(color, x - 1, y - 30, 4.5, 3)
  brush.dome(STEEL, x, y - 22.3, 6.8)
end

local function wheel(x, y, r)
  oval(0x5e3f26, x, y, r)
  oval(0xd2a468, x, y, r - 1.5)
  oval(0x5e3f26, x, y, 1.3)
end

function pieces.settler(color)
  box(PLASTER, -21, -14, 21, 18, 7)
  box(color, -14, -14, 6, 17)
  box(WOOD, -22, 1, 24, 6, 1)
  wheel(-10, 9, 5.5)
  person(color, 10, 10)
  poly(0xe9c46a, -1, -13, 10, -21, 21, -13)
end

function pieces.scout(color)
  poly(shade(color, 0.6), -3, -8, -14, 9, 0, 7)
  oval(shade(color, 0.8), -1.5, -12.5, 7.6)
  person(color, 0, 10)
  poly(color, -10, -19, 1, -19.5, 6.5, -14, -6, -12)
  line(STEEL, 3, 5, -10, 12, -11.5)
  line(GOLD, 4.4, 11, -11.3, 17, -12.6)
end

function pieces.spearman(color)
  line(WOOD, 2, 10, 14, 10, -20)
  poly(STEEL, 7, -19, 10, -30, 13, -19, 10, -16)
  person(color, 0, 10)
  helmet(color, 0, 10)
  oval(SKIN, 9, 0, 2.4)
  oval(STEEL, -6, 3, 7.5)
  oval(color, -6, 3, 6)
  oval(GOLD, -6, 3, 2)
end

function pieces.archer(color)
  line(WOOD, 4, -7, 2, -12, -10)
  line(PLASTER, 4, -12, -10, -13.4, -14)
  person(color, -2, 10)
  poly(shade(color, 0.8), -10, -12, -6, -21, 7, -14)
  brush.arc(0xd2a468, 2.2, 1, -2, 15, -1.1, 1.1)
  line(PLASTER, 0.6, 8, -15, 2, -2, 8, 11)
  line(PLASTER, 1.2, 2, -2, 19, -2)
  poly(STEEL, 18, -4.5, 23, -2, 18, 0.5)
end

function pieces.rider(color)
  local HORSE = 0xb9804d
  for _, x in ipairs { -13, -8, 5, 10 } do box(shade(HORSE, 0.8), x, 3, 3.2, 12, 1) end
  line(0x4a3a3a, 3, -13, -3, -18, -1, -19, 8)
  oval(HORSE, 0, 1, 15, 7)
  poly(HORSE, 5, -3, 11, -15, 13, -19, 15, -15, 23, -8, 21, -4, 16, -6, 14, 3)
  line(0x4a3a3a, 2.4, 5, -4, 11, -15)
  oval(0x2a2233, 16, -11, 0.9)
  box(PLASTER, -9, -5, 14, 11, 2)
  person(color, -2, 0)
  helmet(color, -2, 0)
  line(STEEL, 2, 4, -11, 13, -28)
end

function pieces.catapult(color)
  line(WOOD, 1.4, 15, 4, 15, -22)
  poly(color, 15, -23, 26, -18, 15, -13)
  line(0xd2a468, 3, 7, 4, -15, -14)
  oval(0xa3a0ab, -15, -18, 5)
  box(0x5e3f26, -21, -16, 12, 4, 2)
  line(WOOD, 3, -5, 5, 3, -12, 11, 5)
  box(color, -18, 2, 36, 6, 1)
  wheel(-11, 9, 5.5)
  wheel(11, 9, 5.5)
end

local function house(color, x, y, half, tall)
  box(PLASTER, x - half, y - tall, half * 2, tall)
  box(0xd9c8ab, x + half * 0.4, y - tall, half * 0.6, tall)
  box(0x5e3f26, x - 2.5, y - 5, 3, 5)
  local eave = y - tall
  poly(color, x - half - 3.5, eave - 1.5, x - half, eave - 2, x - half + 3, eave - 7,
    x + half - 3, eave - 7, x + half, eave - 2, x + half + 3.5, eave - 1.5, x + half + 1, eave + 1,
    x - half - 1, eave + 1)
  line(shade(color, 0.7), 1.2, x - half - 1, eave + 0.6, x + half + 1, eave + 0.6)
end

function pieces.village(color)
  house(color, 9, 1, 7, 9)
  house(color, -12, 6, 7, 8)
  house(color, 4, 15, 7, 8)
end

function pieces.town(color)
  house(color, -14, 0, 7, 10)
  house(color, 15, 2, 7, 10)
  house(color, 0, 4, 8, 12)
  house(color, 0, -14, 5, 6)
  house(color, -12, 15, 7, 8)
  house(color, 11, 16, 7, 8)
end

function pieces.palace(color)
  house(color, -19, 6, 6, 10)
  house(color, 19, 6, 6, 10)
  house(color, 0, 13, 13, 12)
  house(color, 0, -5, 9, 7)
  house(color, 0, -18, 5.5, 6)
  poly(GOLD, -2, -31, 0, -40, 2, -31)
end

function pieces.walls(color)
  poly(0xc4c0c4, -28, 5, 0, 16, 0, 25, -28, 14)
  poly(0x9693a3, 28, 5, 0, 16, 0, 25, 28, 14)
  for _, x in ipairs { -27, 27 } do
    box(0xd8d4d4, x - 4, -2, 8, 17)
    poly(color, x - 5.5, -2, x, -9, x + 5.5, -2)
  end
end

return pieces
