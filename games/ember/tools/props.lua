-- Scenery. Each paints `p`, and what shines on `glow`, in a box of whole tiles. It stands on the
-- middle
-- of the box's bottom edge, or with `hangs` hangs from its top.
local Picture, P = require "tools.picture", require "tools.palette"
local hash, shade, sin, cos, abs = Picture.hash, Picture.shade, math.sin, math.cos, math.abs

local props = {}

---@param lamp? { [1]: string, [2]: number, [3]: number } The kind and place of its light.
local function prop(name, width, height, paint, lamp)
  local p, glow = Picture.new(width * 16, height * 16), Picture.new(width * 16, height * 16)
  paint(p, glow)
  props[name] = { picture = p, glow = glow, lamp = lamp }
  return props[name]
end

---Clumps of x, y and radius, from back to front. Each is a dark mass with paler leaves towards the
---sun.
local function foliage(p, ramp, clumps, seed)
  for i = 1, #clumps, 3 do
    local cx, cy, radius = table.unpack(clumps, i, i + 2)
    for level = 1, #ramp do
      local spread = radius * (1.17 - level * 0.16)
      for leaf = 1, spread * spread * (level == 1 and 1.1 or 0.5) do
        local angle, out = hash(leaf, level, i + seed) * 6.283,
          hash(leaf, level, i + seed + 1) ^ 0.5 * spread
        local x = cx + cos(angle) * out * 1.25 + (level - 1) * radius * 0.1
        local y = cy + sin(angle) * out * 0.8 - (level - 1) * radius * 0.13
        p:letters(x - 2, y - 1, leaf % 2 == 0 and ".ll. llll .ll. .l.." or "ll.. lll. .lll",
          { l = ramp[level] })
      end
    end
  end
end

local function trunk(p, ramp, x, width, top, bend)
  for y = top, p.height - 1 do
    local up = p.height - 1 - y
    local middle, half = x + sin(up / 17) * bend, width / 2 * (1 - up / 190) + math.max(0,
      9 - up) ^ 2 * width / 150
    p:rect(middle - half, y, 2 * half + 1, 1, function(at)
      local groove = hash(math.floor(at - middle), (y + at * 5) // 9) > 0.72
      return shade(ramp, 2.3 + (at - middle) / half * 1.2 - (groove and 1 or 0))
    end)
  end
end

prop("tree", 9, 8, function(p)
  for _, to in ipairs { { 38, 56 }, { 106, 54 }, { 56, 36 }, { 90, 34 } } do
    p:line(72, 88, (72 + to[1]) / 2, to[2] + 18, P.wood[2], 7, 5)
    p:line((72 + to[1]) / 2, to[2] + 18, to[1], to[2], P.wood[2], 5, 2)
  end
  trunk(p, P.wood, 71, 13, 50, 3)
  foliage(p, P.leaves, { 52, 26, 17, 88, 24, 18, 112, 44, 16, 30, 46, 16, 70, 20, 15, 70, 44, 19,
    98, 52, 14, 46, 56, 13, 120, 62, 9, 22, 62, 8 }, 3)
end)

prop("birch", 5, 6, function(p)
  p:line(40, 60, 24, 42, P.wood[2], 3, 1)
  p:line(40, 54, 56, 36, P.wood[2], 3, 1)
  trunk(p, P.wood, 40, 5, 24, -2)
  foliage(p, { P.leaves[2], P.leaves[3], P.leaves[4], P.leaves[5], P.fire[4] },
    { 40, 16, 12, 54, 32, 12, 26, 36, 11, 40, 32, 10, 58, 48, 6 }, 40)
end)

prop("bush", 3, 2, function(p)
  foliage(p, { table.unpack(P.grass, 1, 4) }, { 17, 27, 9, 30, 25, 10 }, 7)
end)

prop("flowers", 1, 1, function(p, glow)
  for i, x in ipairs { 3, 8, 12 } do
    local y = 4 + i * 7 % 5
    p:line(x, y, x + i % 2, 15, P.grass[3])
    p:letters(x - 1, y - 2, ".p. ppp .p.", { p = i == 2 and P.wax[3] or P.fungus[4] })
    glow:set(x, y - 1, P.fire[4])
  end
end)

prop("fern", 1, 1, function(p)
  for i = -2, 2 do
    for t = 0, 11 - abs(i) * 2 do
      p:set(8 + i * t * (0.16 + t * 0.02), 15 - t, shade(P.grass, 2 + t / 5))
    end
  end
end)

prop("fence", 3, 1, function(p)
  p:line(6, 6, 40, 7, P.wood[3], 2)
  p:line(6, 11, 26, 11, P.wood[2], 2)
  for _, x in ipairs { 8, 22, 36 } do
    p:rect(x, 2 + x % 3, 3, 14, function(at) return P.wood[at == x + 2 and 4 or 3] end)
  end
end)

local LANTERN = "...i... ..iii.. iiiiiii .i...i. .i...i. .i...i. .i...i. .iiiii. ...i..."
prop("lantern", 1, 3, function(p, glow)
  p:rect(2, 4, 3, 44, function(x) return P.wood[x] end)
  p:rect(1, 6, 13, 2, P.wood[3])
  p:line(5, 12, 9, 8, P.wood[2])
  p:letters(8, 8, LANTERN, { i = P.iron[2] })
  glow:letters(10, 11, "oyo yWy yWy oyo", { o = P.fire[3], y = P.fire[4], W = P.fire[5] })
end, { "lantern", 11, 13 })

prop("sconce", 1, 1, function(p)
  p:letters(5, 7, "gGGGgg .gGgg. ..gi.. ..gi.. ..gi.. .iiii. ..ii..",
    { G = P.brass[4], g = P.brass[2], i = P.iron[3] })
end, { "torch", 8, 4 })

local function masonry(x, y)
  local joint = y % 8 == 7 or (x + y // 8 * 5) % 11 == 0
  return shade(P.brick, joint and 2 or 3.6 + hash((x + y // 8 * 5) // 11, y // 8)
    + (y % 8 == 0 and 1 or 0))
end

prop("arch", 5, 5, function(p)
  p:rect(0, 0, 80, 80, function(x, y)
    local radius = math.sqrt((x - 39.5) ^ 2 + math.max(0, 40 - y) ^ 2)
    local angle = math.atan(40 - y, x - 39.5)
    if radius < 20 or radius > 31 or y < 40 and angle > 0.55 and angle < 1.1 then return nil end
    if y >= 40 then return masonry(x, y) end
    return shade(P.brick, angle % 0.275 < 0.04 and 2 or 3.6 + hash(angle // 0.275) + (radius > 29.5
      and 1 or 0))
  end)
  for _, x in ipairs { 7, 58 } do
    p:rect(x, 39, 15, 3, function(_, y) return P.brick[45 - y] end)
  end
  foliage(p, { table.unpack(P.grass, 1, 4) }, { 26, 15, 7, 15, 27, 6, 66, 75, 7, 12, 60, 4 }, 20)
end)

prop("crystal", 3, 2, function(_, glow)
  for _, shard in ipairs { { -0.75, 15, 3 }, { 0.6, 19, 3.5 }, { -0.18, 29, 5 }, { 1.1, 10, 2.5 },
    { 0.2, 11, 3 } } do
    local angle, length, half = table.unpack(shard)
    glow:rect(0, 0, 48, 32, function(x, y)
      local u, v = x - 24 - angle * 5, 32 - y
      local along, aside = v * cos(angle) + u * sin(angle), u * cos(angle) - v * sin(angle)
      if abs(aside) > half or along > length - abs(aside) * 1.5 then return nil end
      local facet = aside < -half / 3 and 0.9 or aside > half / 3 and -0.8 or 0
      return shade(P.crystal, 1.7 + along / length * 2 + facet)
    end)
  end
end, { "crystal", 24, 16 })

local function cap(p, glow, x, y, radius, ramp)
  for row = y, p.height - 1 do
    local width = math.max(1, radius // 3)
    p:rect(x - width / 2 + sin((row - y) / 9) * radius / 7, row, width, 1, function(at)
      return shade(P.moth, 4.2 - (at - x) / width * 2 - (row < y + radius / 3 and 1.5 or 0))
    end)
  end
  glow:oval(x, y, radius, radius * 0.25, function(u) return ramp[u % 2 == 0 and 4 or 3] end)
  glow:oval(x, y, radius, radius * 0.7, function(u, v)
    if v >= y then return nil end
    if radius > 5 and hash(u // 2, v // 2, 9) > 0.88 then return ramp[4] end
    return shade(ramp, (radius > 8 and 0.9 or 2.4) + (y - v) / radius * 2.6
      - (u - x) / radius * 0.5, u, v)
  end)
end

prop("fungus", 3, 2, function(p, glow)
  cap(p, glow, 22, 17, 7, P.fungus)
  cap(p, glow, 32, 24, 4, P.fungus)
  cap(p, glow, 14, 27, 3, P.fungus)
end, { "fungus", 24, 18 })

prop("toadstool", 5, 4, function(p, glow)
  cap(p, glow, 38, 19, 22, P.fungus)
  cap(p, glow, 58, 45, 9, P.fungus)
  cap(p, glow, 22, 55, 5, P.fungus)
end, { "fungus", 40, 32 })

prop("sprouts", 1, 1, function(p, glow)
  cap(p, glow, 5, 10, 3, P.moss)
  cap(p, glow, 11, 13, 2, P.moss)
end)

prop("kelp", 1, 3, function(p, glow)
  for strand, top in ipairs { 4, 20 } do
    for y = top, 47 do
      local x = strand * 5 + sin(y / 5 + strand * 2) * 2
      p:rect(x, y, y % 6 < 3 and 3 or 1, 1, P.moss[2 + strand])
      if y == top then glow:rect(x, y, 2, 2, P.moss[5]) end
    end
  end
end)

local function strands(ramp, bead)
  return function(p, glow)
    for i, length in ipairs { 14, 30, 21 } do
      for y = 0, length do
        local x = i * 4 + sin(y / 4 + i) * 1.1
        p:set(x, y, ramp[2])
        if y % 3 == 1 then p:rect(x + (y % 2 == 0 and 1 or -2), y, 2, 1, ramp[3]) end
        if y == length and bead then glow:rect(x, y, 1, 2, bead) end
      end
    end
  end
end
prop("vine", 1, 2, strands(P.grass)).hangs = true
prop("threads", 1, 2, strands(P.moss, P.moss[5])).hangs = true

prop("stalactite", 1, 2, function(p)
  local function color(x, y)
    return shade(P.slate, 4.6 - x % 8 * 0.3 - (y % 7 == 0 and 0.7 or 0))
  end
  p:polygon({ 0, 0, 9, 0, 6, 12, 4, 27, 2, 11 }, color)
  p:polygon({ 8, 0, 16, 0, 12, 14 }, color)
end).hangs = true

prop("chain", 1, 5, function(p)
  for y = 0, 60, 6 do
    p:letters(6, y, ".d. l.d l.d .d. .l. .d.", { l = P.iron[4], d = P.iron[3] })
  end
  p:letters(5, 66, ".ll.. l.... l...l l...l .lll.", { l = P.iron[4] })
end).hangs = true

prop("banner", 3, 5, function(p)
  p:polygon({ 13, 4, 35, 4, 35, 68, 24, 58, 13, 68 }, function(x, y)
    if x == 15 or x == 32 or y == 8 then return P.brass[3] end
    return shade(P.cloak, 2.4 + sin(x * 0.55) * 0.6, x, y)
  end)
  p:rect(10, 3, 28, 2, P.brass[3])
  p:letters(20, 24,
    "....g... ...gg... ...ggg.. .g.gGg.. .ggGGgg. gggGGGgg ggGGGGgg .gGGGGg. ..gggg..",
    { g = P.brass[3], G = P.brass[4] })
end).hangs = true

prop("pillar", 3, 11, function(p)
  p:rect(15, 0, 18, 176, function(x, y)
    return shade(P.brick, 4.7 - abs(x - 21) / 5 - ((x % 4 == 0 or y % 32 == 0) and 1 or 0))
  end)
  for row = 0, 9 do
    p:rect(14 - row // 4, 166 + row, 20 + row // 4 * 2, 1, P.brick[row % 4 == 0 and 5 or 4])
  end
end)

prop("barrels", 3, 2, function(p)
  p:rect(8, 16, 16, 16, function(x, y)
    local frame = x < 10 or x > 21 or y < 18 or y > 29 or abs(x - y + 8) < 2
    return P.wood[frame and 4 or x % 4 == 0 and 2 or 3]
  end)
  p:oval(32, 22, 8, 15, function(x, y)
    if y < 12 then return nil end
    return y % 11 < 5 and y % 11 > 2 and P.iron[4]
      or shade(P.wood, 4.2 - abs(x - 30) / 4 - (x % 3 == 0 and 0.8 or 0))
  end)
  p:outline(P.ink)
end)

---How far inside a pointed arch a pixel is.
local function in_window(x, y)
  return math.min(38 - math.sqrt((abs(x - 39.5) + 19) ^ 2 + math.max(0, 42 - y) ^ 2), 74 - y)
end

prop("window", 5, 5, function(p)
  p:rect(0, 0, 80, 80, function(x, y)
    local inside = in_window(x, y)
    if inside > 0 then return (x == 39 or x == 40 or y == 42 or y == 58) and P.iron[1] or nil end
    return inside > -5 and shade(P.brick, (inside > -1.2 and 6 or inside < -4 and 2 or 4.6)
      - (y % 9 == 0 and 1.5 or 0)) or nil
  end)
  p:rect(13, 75, 54, 4, function(_, y) return P.brick[81 - y] end)
end, { "moon", 40, 40 }).opening = in_window

prop("beacon", 7, 9, function(p)
  local function metal(x) return shade(P.brass, 3.4 - abs(x - 50) / 16) end
  p:polygon({ 40, 104, 72, 104, 78, 144, 34, 144 }, masonry)
  for step = 0, 2 do
    p:rect(30 - step * 5, 132 + step * 4, 52 + step * 10, 4, function(_, y)
      return P.brick[5 - y % 4 // 2]
    end)
  end
  p:rect(26, 100, 60, 5, function(_, y) return P.brick[106 - y] end)
  for _, x in ipairs { 28, 82 } do
    p:rect(x, 40, 3, 60, function(at) return P.iron[4 - (at - x)] end)
  end
  p:oval(56, 40, 30, 22, function(x, y)
    return y < 40 and shade(P.moss, 3.6 - abs(x - 64) / 14 - (x % 9 == 0 and 1 or 0), x, y) or nil
  end)
  p:rect(22, 39, 68, 3, metal)
  p:line(56, 5, 56, 19, P.brass[3], 1, 3)
  p:oval(56.5, 14, 3, 3, P.brass)
  p:oval(56, 86, 20, 14, function(x, y)
    return y >= 86 and (y == 86 and P.brass[4] or y == 88 and P.brass[1] or metal(x)) or nil
  end)
end)

return props
