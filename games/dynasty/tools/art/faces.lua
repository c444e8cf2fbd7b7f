-- Portraits, 96 units a side, put together from a few features.
local brush = require "brush"
local poly, box, line, oval, shade = brush.poly, brush.box, brush.line, brush.oval, brush.shade
local GOLD, STEEL, DARK = 0xffd84a, 0xcfd6e0, 0x2a2233
local SKINS = { 0xf6d3b0, 0xe2ae80, 0xb97f55, 0x8a5a3c }

local hats = {}
function hats.crown()
  poly(GOLD, 31, 30, 28, 11, 39, 20, 48, 7, 57, 20, 68, 11, 65, 30)
  box(0xdc9a22, 31, 26, 34, 4)
  oval(0xd8433c, 48, 21, 2.6)
end
function hats.circlet()
  box(GOLD, 29, 28, 38, 3.5, 1)
  poly(0x6fd0d2, 48, 23, 52, 29.5, 48, 35, 44, 29.5)
end
function hats.helmet(robe)
  oval(robe, 48, 12, 5, 8)
  brush.dome(STEEL, 48, 35, 21)
  box(STEEL, 27, 34, 6, 22, 2)
  box(STEEL, 63, 34, 6, 22, 2)
  box(GOLD, 27, 31, 42, 4)
end
function hats.cap(robe)
  poly(shade(robe, 0.75), 29, 32, 33, 11, 63, 11, 67, 32)
  box(GOLD, 28, 28, 40, 4, 1)
end
function hats.straw() poly(0xe9c46a, 12, 34, 48, 10, 84, 34) end

local function paint(robe, skin, hair, hat, features)
  local function has(word) return features:find(word) end
  skin = SKINS[skin]
  if has "long" then box(hair, 25, 28, 46, 50, 14) end
  poly(robe, 12, 96, 17, 78, 38, 68, 58, 68, 79, 78, 84, 96)
  poly(0xfbf1dc, 34, 69, 62, 69, 48, 94)
  poly(shade(skin, 0.86), 41, 58, 55, 58, 55, 72, 48, 81, 41, 72)
  line(GOLD, 2.5, 33, 70, 48, 94, 63, 70)
  oval(hair, 48, 37, 20.5, 19)
  oval(skin, 30, 47, 3.4, 4.5)
  oval(skin, 66, 47, 3.4, 4.5)
  oval(skin, 48, 46, 17.5, 20.5)
  poly(hair, 29, 42, 32, 26, 48, 22, 64, 26, 67, 42, 60, 33, 48, 30, 36, 33)
  if has "beard" then poly(hair, 30, 50, 38, 57, 58, 57, 66, 50, 63, 66, 48, 84, 33, 66) end
  local frown = has "stern" and 2.5 or -0.8
  for side = -1, 1, 2 do
    oval(0xffffff, 48 + side * 7.5, 45, 3.6, 2.5)
    oval(DARK, 48 + side * 7.2, 45, 1.9, 2.3)
    line(shade(hair, 0.8), 1.8, 48 + side * 12, 39.5, 48 + side * 4, 39.5 + frown)
    if has "whiskers" then
      poly(hair, 48, 54, 48 + side * 9, 55, 48 + side * 13, 65, 48 + side * 7, 58)
    end
    if has "long" then oval(GOLD, 48 + side * 18.5, 54, 1.8) end
  end
  line(shade(skin, 0.78), 1.3, 48, 46, 50, 52.5, 47, 53)
  if has "stern" then
    line(0x9c3f3c, 1.6, 43.5, 60, 52.5, 59.4)
  else
    brush.arc(0x9c3f3c, 1.6, 48, 53, 7, 0.8, 2.34)
  end
  hats[hat](robe)
end

local function face(robe, ...)
  local looks = { ... }
  return function()
    box(shade(robe, 0.42), 0, 0, 96, 96, 8)
    oval(shade(robe, 0.6), 48, 48, 42)
    brush.outlined(paint, robe, table.unpack(looks))
  end
end

local BLACK, BROWN, RED, FAIR, GREY = 0x33293a, 0x6b4428, 0xb9562c, 0xe6bd62, 0xe4e2e6
return {
  founder = face(0x3f7fe0, 2, BROWN, "crown", "long"),
  vizier = face(0x3f9c8a, 2, GREY, "cap", "beard whiskers"),
  rival = face(0xd8433c, 1, BLACK, "crown", "stern beard whiskers"),
  bold = face(0xd9763a, 1, RED, "helmet", "stern long"),
  steadfast = face(0x7f8ca8, 4, BLACK, "helmet", "stern beard"),
  rich = face(0xd0a030, 2, BLACK, "crown", "whiskers"),
  gentle = face(0x6fb04f, 3, BLACK, "straw", "long"),
  builder = face(0xb0805a, 1, RED, "cap", "beard"),
  pious = face(0x9f7fe0, 4, GREY, "circlet", "long"),
  swift = face(0x40b0d0, 2, BROWN, "circlet", ""),
  hunter = face(0x3c8a4c, 1, FAIR, "circlet", "stern long"),
  healer = face(0xe07fa8, 3, BROWN, "crown", "long"),
  beloved = face(0x5f7fe8, 1, FAIR, "crown", ""),
  conqueror = face(0x9a3f6c, 3, BLACK, "helmet", "stern whiskers"),
  navigator = face(0x2f7fb0, 4, BLACK, "cap", "beard"),
}
