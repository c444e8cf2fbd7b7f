-- Writes the pixel font, the logo, and the frames of the menus.
local Picture, formats, P = require "tools.picture", require "tools.formats",
  require "tools.palette"

-- A character, its first row, and its rows as base-32 digits whose lowest bit is on the left.
-- Capitals fill the rows 0 to 6.
local GLYPHS = [[
A0ehhvhhh B0fhhfhhf C0eh111he D0fhhhhhf E0f11711f F0f117111 G0eh1thhe H0hhhvhhh I07222227
J0c888996 K0h95359h L0111111f M0hrllhhh N0hjjlpph O0ehhhhhe P0fhhf111 Q0ehhhl9m R0fhhf59h
S0eh1eghe T0v444444 U0hhhhhhe V0hhhhaa4 W0hhhllrh X0hha4ahh Y0hha4444 Z0vg8421v
a268e9e b01179997 c2e111e d088e999e e269f1e f04272222 g2e999e86 h01179999 i01011111
j0202222221 k01195359 l01111112 m2fllll n279999 o269996 p27999711 q2e999e88 r253111
s2e1687 t1272224 u29999e v2hhaa4 w2hllla x255255 y29999e86 z2f861f
0069db996 102322227 20698421f 307886887 408ca9f88 50f178896 606117996 70f884422 806996996 90699e886
.61 ,621 :21001 ;220021 !01111101 ?06984202 '011 "055 -37 +144v44 =2f0f /04422211 (02111112
)01222221 [03111113 ]03222223 <142124 >112421 _7f *1525 %0jj842pp #1avava &02552l9m |01111111
@0ehtlt1e $04u5ekf4 ^025 ~22l8 \01122244 `012 {06221226 }03224223
×3525 …6l “055 ”055
]]

local page, lines, left = Picture.new(640, 10), {}, 0
for character, top, rows in GLYPHS:gmatch("([!-~\xC2-\xF4][\x80-\xBF]*)(%d)(%w+)") do
  local width = 0
  for row = 1, #rows do
    for bit = 0, 4 do
      if tonumber(rows:sub(row, row), 32) >> bit & 1 == 1 then
        page:set(left + bit, top + row - 1, 0xffffff)
        width = math.max(width, bit + 1)
      end
    end
  end
  lines[#lines + 1] =
    ("char id=%d x=%d y=0 width=%d height=9 xoffset=0 yoffset=1 xadvance=%d page=0\n")
    :format(utf8.codepoint(character), left, width, width + 1)
  left = left + width + 1
end
formats.picture("font", page)
formats.write("art/font.fnt", 'info face="Ember" size=11\n',
  "common lineHeight=11 base=8 scaleW=640 scaleH=10 pages=1\n", 'page id=0 file="font.png"\n',
  "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0\n",
    table.concat(lines))

-- The logo's letters, as strokes with serifs.
local mask = Picture.new(184, 56)
local function stem(x)
  mask:rect(x, 12, 7, 34, 1)
  for _, y in ipairs { 12, 44 } do mask:rect(x - 3, y, 13, 2, 1) end
  for _, y in ipairs { 14, 43 } do mask:rect(x - 1, y, 9, 1, 1) end
end
local function bowl(x, top, bottom, width)
  local middle, half = (top + bottom) / 2, (bottom - top) / 2
  mask:oval(x + 8, middle, width, half, function(u, v)
    return u >= x + 7 and ((u + 0.5 - x - 7) / (width - 6)) ^ 2
      + ((v + 0.5 - middle) / (half - 3)) ^ 2 > 1 and 1 or nil
  end)
end
local function letter_e(x)
  stem(x)
  mask:polygon({ x, 12, x + 23, 12, x + 23, 21, x + 21, 21, x + 17, 15, x, 15 }, 1)
  mask:polygon({ x, 46, x + 24, 46, x + 25, 36, x + 23, 36, x + 18, 43, x, 43 }, 1)
  mask:polygon({ x, 27, x + 14, 27, x + 17, 23, x + 17, 34, x + 14, 30, x, 30 }, 1)
end
letter_e(8)
mask:rect(41, 12, 3, 34, 1)
mask:rect(38, 44, 9, 2, 1)
mask:polygon({ 37, 12, 48, 12, 57, 34, 66, 12, 70, 12, 56, 46, 54, 46, 41, 15, 37, 14 }, 1)
stem(67)
stem(84)
bowl(84, 12, 30, 15)
bowl(84, 27, 46, 17)
letter_e(117)
stem(150)
bowl(150, 12, 32, 15)
mask:polygon({ 159, 30, 166, 29, 176, 44, 181, 46, 170, 46 }, 1)

local logo = Picture.new(mask.width, mask.height)
for depth = 3, 0, -1 do
  logo:rect(0, 0, logo.width, logo.height, function(x, y)
    if not mask:get(x, y - depth) then return nil end
    if depth > 0 then return P.cloak[depth == 1 and 2 or 1] end
    local bevel = not mask:get(x, y - 1) and 1.5 or not mask:get(x + 1, y) and -0.8 or 0
    return Picture.shade(P.fire, 5.2 - (y - 12) / 11 + bevel, x, y)
  end)
end
logo:outline(P.ink)
formats.picture("logo", logo)

local panel = Picture.new(16, 16)
panel:rect(1, 1, 14, 14, P.brass[2])
panel:rect(2, 2, 12, 12, P.ink | 0x14000000)
for _, x in ipairs { 1, 12 } do
  for _, y in ipairs { 1, 12 } do panel:letters(x, y, "ggg g.g ggg", { g = P.brass[4] }) end
end
panel:outline(P.ink)
formats.picture("panel", panel)

local button = Picture.new(16, 15)
button:polygon({ 4, 0, 12, 0, 16, 7.5, 12, 15, 4, 15, 0, 7.5 }, function(_, y)
  return (y == 0 or y == 14) and P.brass[3] or P.cloak[1]
end)
formats.picture("button", button)

local glow = Picture.new(64, 64)
glow:rect(0, 0, 64, 64, function(x, y)
  local near = math.max(0, 1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32)
  return 0xffffff | 255 - math.floor(near ^ 2 * 255) << 24
end)
formats.picture("glow", glow)
