-- Writes the Aseprite files of all that moves.
local Picture, formats, P = require "tools.picture", require "tools.formats",
  require "tools.palette"
local sin, cos, abs, TAU = math.sin, math.cos, math.abs, 2 * math.pi

---Gives a function that makes a tag. Its `paint` gets a picture, a phase in radians and a number.
local function tagger(width, height)
  return function(name, count, milliseconds, paint, once)
    local frames = {}
    for i = 1, count do
      frames[i] = Picture.new(width, height)
      paint(frames[i], TAU * (i - 1) / count, i)
    end
    return { name = name, frames = frames, milliseconds = milliseconds, once = once }
  end
end

---A flame that stands on x, y, and whose tip leans by `lean` pixels.
local function flame(p, x, y, width, height, phase, lean, ramp)
  ramp = ramp or P.fire
  for layer = 2, 5 do
    local size = 1 - (layer - 2) * 0.24
    local tall = height * size * (1 + 0.1 * sin(phase * 2))
    for row = 0, tall - 1 do
      local t = (row + 0.5) / tall
      local half = width / 2 * size * sin(math.pi * t ^ 0.55) ^ 0.9
      local up = row / height
      local middle = x + (lean or 0) * up * up + sin(phase - up * 5) * up * width * 0.17
      for column = math.floor(middle - half + 0.5), math.floor(middle + half - 0.4) do
        p:set(column, y - row - (layer > 3 and 1 or 0), ramp[layer])
      end
    end
  end
  local rise = phase / TAU % 1
  p:set(x + (lean or 0) + sin(phase) * width / 4, y - height * (0.95 + rise * 0.3), ramp[3])
end

-- Ember

local WAX = { v = P.wax[1], w = P.wax[2], W = P.wax[3], k = P.ink, p = 0xf79a86 }
local FACES = {
  open = "..wWWWWWW. .wWWWWWWWW vWwwWWWWWW vWvwWkWWkW .wvwWkWWkW .vwwpWWWWp .vwwWWWWWW ..vwwwwww.",
  shut = "..wWWWWWW. .wWWWWWWWW vWwwWWWWWW vWvwWWWWWW .wvwkkWWkk .vwwpWWWWp .vwwWWWWWW ..vwwwwww.",
  keen = "..wWWWWWW. .wWWWWWWWW vWwwWWWWWW vWvwkkWWkk .wvwWkWWkW .vwwWWWWWW .vwwWWkkWW ..vwwwwww.",
}

---The feet are x and y from the middle of the ground. `blown` is how far the cloak streams back.
local function ember(p, phase, pose)
  local top, lean, blown, lift = 12 + (pose.bob or 0), pose.lean or 0, pose.blown or 0, pose.lift
    or 0
  local feet = pose.feet or { -2, 0, 2, 0 }
  for i = 1, 3, 2 do
    local x, y = 15.5 + feet[i], 28 + feet[i + 1]
    p:line(13.5 + i, top + 12, x, y - 1, P.wood[i == 1 and 2 or 3], 2)
    p:rect(x - 0.5, y, 3, 1, P.wood[i == 1 and 3 or 4])
  end
  for i = 0, 7 do
    local t = i / 7
    local x = 12 + lean - t * (3 + blown * 1.5)
    local y = top + 8 + t * (4 - blown * 0.9 - lift * 2) + sin(phase * 2 - t * 5) * t
      * (0.6 + blown / 4)
    p:rect(x, y, 1, i < 6 and 2 or 1, P.brass[i % 4 < 2 and 4 or 3])
  end
  local hem = top + 14 - lift
  p:polygon({ 12 + lean, top + 8, 20 + lean, top + 8, 21.5 - blown / 3, hem, 16, top + 14,
    10 - blown, hem - blown / 3 + sin(phase * 2) * blown / 5 }, function(x, y)
    return Picture.shade(P.cloak, 2.9 + (x - 15 - lean) * 0.22 - (y > top + 12 and 0.8 or 0))
  end)
  p:rect(12 + lean, top + 8, 9, 1, P.brass[4])
  p:rect(13 + lean, top + 9, 5, 1, P.brass[3])
  if pose.hand then
    p:line(17 + lean, top + 10, 16 + pose.hand[1], top + pose.hand[2], P.cloak[4], 2)
    p:rect(16 + pose.hand[1], top + pose.hand[2] - 1, 2, 2, P.wax[3])
  end
  p:letters(11 + lean, top, FACES[pose.face or "open"], WAX)
  p:outline(P.ink)
  flame(p, 16.5 + lean, top - 2, 7, pose.flame or 9, phase, -blown * 1.3)
  p:set(16 + lean, top - 1, P.wood[2])
end

local tag = tagger(32, 40)
local function poses(name, count, milliseconds, pose_of, once)
  return tag(name, count, milliseconds, function(p, phase, i)
    ember(p, name == "idle" and phase * 3 or phase, pose_of(phase, i))
  end, once)
end

formats.aseprite("ember", {
  poses("idle", 18, 100, function(_, i)
    return { bob = i % 9 > 4 and 1 or 0, face = i == 18 and "shut" or "open" }
  end),
  poses("run", 8, 55, function(phase, i)
    local swing, rise = cos(phase) * 4, sin(phase) * 3
    return { bob = i % 4 < 2 and 0 or -1, lean = 1, blown = 3,
      feet = { swing, math.min(0, rise), -swing, math.min(0, -rise) } }
  end),
  poses("jump", 4, 70, function()
    return { bob = -1, blown = 1, flame = 7, feet = { -3, 0, 3, -3 }, hand = { 6, 7 } }
  end),
  poses("fall", 4, 60, function()
    return { blown = 2, lift = 3, flame = 10, feet = { -3, -1, 3, 0 } }
  end),
  poses("dash", 4, 40, function()
    return { bob = 2, lean = 3, blown = 6, flame = 7, face = "keen", feet = { -7, -2, -4, -1 } }
  end),
  poses("cling", 4, 70, function()
    return { lean = -1, lift = 2, feet = { 2, 0, 3, -3 }, hand = { 4, 8 } }
  end),
  poses("swim", 6, 100, function(phase)
    return { blown = 2, lift = 1, flame = 6, feet = { -2 + 2 * cos(phase), -1, -1 - 2 * cos(phase),
      0 } }
  end),
  poses("strike", 3, 60, function(_, i)
    return { bob = 1, lean = 2, blown = 4, face = "keen", feet = { -4, 0, 4, 0 },
      hand = { 9 - i, 7 + i * 2 } }
  end, true),
  poses("hurt", 2, 80, function()
    return { lean = -2, lift = 2, flame = 5, face = "shut", feet = { 1, -1, 5, -2 } }
  end),
}, { body = { { 0, 12, 13, 8, 15 } } })

tag = tagger(80, 40)
formats.aseprite("slash", { tag("slash", 5, 36, function(p, _, i)
  local head, tail = ({ 0.3, 1.3, 1.5, 1.6, 1.6 })[i], ({ -1.5, -1.4, -0.6, 0.3, 0.9 })[i]
  p:rect(36, 0, 44, 40, function(x, y)
    local u, v = (x - 43) / 30, (y - 19.5) / 14
    local radius, angle = math.sqrt(u * u + v * v), math.atan(v, u)
    if angle < tail or angle > head or radius > 1 then return nil end
    local thick = ({ 0.35, 0.55, 0.4, 0.22, 0.1 })[i]
      * sin(math.pi * ((angle - tail) / (head - tail)) ^ 1.3)
    local inward = (1 - radius) / thick
    return inward < 1 and Picture.shade(P.fire, 5.9 - inward * 3.4 - i * 0.3) or nil
  end)
end, true) }, { hit = { { 0, 40, 5, 34, 30 }, { 3, 0, 0, 0, 0 } } })

-- Enemies

tag = tagger(32, 32)
formats.aseprite("beetle", { tag("walk", 6, 90, function(p, phase)
  for leg = 0, 3 do
    local step = phase + leg * 2.2
    p:line(9 + leg * 4, 19, 8 + leg * 4.5 + cos(step) * 2, 22.4 + math.min(0, sin(step)), P.iron[4])
  end
  local bob = sin(phase * 2) > 0 and 1 or 0
  p:oval(24, 17.5, 4, 3.5, P.iron)
  p:line(26, 15, 29, 11, P.wax[2], 2, 1)
  p:line(29, 11, 28, 8, P.wax[3])
  p:oval(14, 18 + bob, 9.5, 10, function(x, y)
    if y > 18 + bob then return nil end
    local away = math.sqrt((x - 11) ^ 2 + (y - 10 - bob) ^ 2 * 1.5)
    local seam = (x + (y - 18) ^ 2 // 14) % 6 == 0
    return Picture.shade(P.moss, 5 - away / 3.6 - (seam and 1.2 or 0))
  end)
  p:rect(4, 18 + bob, 19, 1, P.brass[3])
  p:outline(P.ink)
  p:rect(25, 16, 2, 2, P.fungus[4])
end) }, { body = { { 0, 6, 11, 20, 12 } } })

---One side of a moth, on the right of the middle. `spread` is 1 for wings that lie flat.
local function wings(p, size, spread, raise)
  local cx, cy = p.width / 2, p.height / 2
  -- Each is a fan: its direction, half its width, and its length.
  for _, fan in ipairs { { 0.75, 0.6, 0.7 }, { -0.38, 0.56, 1 } } do
    local wing = Picture.new(p.width, p.height)
    wing:rect(cx, 0, cx, p.height, function(x, y)
      local u = (x + 0.5 - cx) / spread / size
      local v = (y + 0.5 - cy) / size + raise * u
      local aside = (math.atan(v, u) - fan[1]) / fan[2]
      if abs(aside) >= 1 then return nil end
      local reach = fan[3] * (1 - abs(aside) ^ 5) ^ 0.5 * (0.92 - aside * 0.1)
        * (1 - 0.05 * abs(sin(aside * 8)))
      local out = math.sqrt(u * u + v * v) / reach
      if out > 1 then return nil end
      local eye = math.sqrt((u - cos(fan[1]) * fan[3] * 0.56) ^ 2
        + (v - sin(fan[1]) * fan[3] * 0.56) ^ 2) / fan[3]
      if size < 20 then
        return eye < 0.14 and P.fungus[3] or Picture.shade(P.moth, 2.2 + out * 2.4)
      end
      if eye < 0.16 then
        return ({ P.fire[5], P.fire[3], P.ink, P.fungus[3] })[math.floor(eye / 0.04) + 1]
      end
      if out > 0.8 then
        return out > 0.93 and P.moth[5] or out > 0.86 and P.fungus[2] or P.moth[1]
      end
      return Picture.shade(P.moth, 1.5 + out * 3.3 - (abs(sin(aside * 8)) < 0.22 and 1 or 0), x, y)
    end)
    if size >= 20 then wing:outline(P.ink) end
    p:stamp(wing, 0, 0)
  end
end

local function mirror(p)
  for y = 0, p.height - 1 do
    for x = 0, p.width // 2 - 1 do p[y * p.width + x] = p:get(p.width - 1 - x, y) end
  end
end

formats.aseprite("moth", { tag("fly", 6, 50, function(p, phase)
  wings(p, 12, 0.85 + 0.15 * cos(phase), 0.4 * sin(phase))
  p:line(17, 11, 19, 8, P.wax[2])
  mirror(p)
  p:oval(16, 18, 2.4, 4.5, P.wax)
  p:oval(16, 13.5, 3, 2.6, P.wax)
  p:outline(P.ink)
  p:letters(14, 13, "e..e", { e = P.fire[1] })
end) }, { body = { { 0, 10, 10, 12, 12 } } })

local function spitcap(p, swell, open)
  p:polygon({ 13, 13, 19, 13, 21, 24, 11, 24 }, function(x)
    return Picture.shade(P.wax, 5.4 - x / 5)
  end)
  local base = 15 + swell
  p:oval(16, base, 10 + swell, 10 - swell, function(x, y)
    if y > base then return nil end
    if y == math.floor(base) then return P.leaves[1] end
    local spot = Picture.hash(x // 2, (y - math.floor(base)) // 2, 4) > 0.84
    return spot and P.wax[3] or Picture.shade(P.cloak,
      4.6 - math.sqrt((x - 13) ^ 2 + (y - 7 - swell) ^ 2) / 4.5)
  end)
  p:outline(P.ink)
  p:letters(13, 18, open and "k....k ..kk.. ..kk.." or "kk..kk .k..k. ......", WAX)
end

formats.aseprite("spitcap", {
  tag("rest", 4, 180, function(p, phase) spitcap(p, sin(phase) > 0.5 and 1 or 0) end),
  tag("spit", 6, 100, function(p, _, i) spitcap(p, ({ 1, 2, 3, 3, -2, -1 })[i], i > 4) end, true),
}, { body = { { 0, 8, 8, 16, 16 } } })

local function queen(p, spread, raise, dazed)
  wings(p, 58, spread, raise)
  for i = 0, 14 do
    local x, y = 66 + i * 0.5 + i * i * 0.04, 34 - i * 1.3 + (dazed and i * i * 0.06 or 0)
    if i % 2 == 0 then p:line(x, y, x + 4 - abs(i - 8) / 3, y + 2, P.brass[3]) end
    p:set(x, y, P.brass[4])
  end
  mirror(p)
  local body = Picture.new(p.width, p.height)
  -- The stolen fire shows between the rings of her belly.
  body:oval(64, 64, 8, 16, function(x, y)
    local round = 1 - abs(x - 63.5) / 8
    local ring = (y - math.floor(round ^ 0.5 * 3)) % 5
    return ring < 2 and Picture.shade(P.fire, 2 + round * 3.2)
      or Picture.shade(P.moth, 1 + round * 2)
  end)
  for i = 0, 11 do
    body:oval(64 + cos(i * 0.524) * 8, 48 + sin(i * 0.524) * 5, 4, 4,
      { P.moth[3], P.moth[4], P.moth[5] })
  end
  body:oval(64, 49, 7, 5, { P.moth[4], P.moth[5], P.moth[5] })
  body:oval(64, 40, 7.5, 6.5, P.moth)
  body:letters(58, 30, "g....gg....g gg..gGGg..gg gGggGrrGggGg .gGGGGGGGGg.",
    { g = P.brass[3], G = P.brass[4], r = P.fire[2] })
  body:outline(P.ink)
  body:letters(58, 38, dazed and "............ k.k......k.k .k........k. k.k......k.k"
    or "kk........kk kEek....keEk keeek..keeek .kkk....kkk.",
      { k = P.ink, e = P.fire[2], E = P.fire[5] })
  p:stamp(body, 0, 0)
end

tag = tagger(128, 104)
formats.aseprite("queen", {
  tag("fly", 8, 65, function(p, phase) queen(p, 0.8 + 0.2 * cos(phase), 0.25 * sin(phase)) end),
  tag("dive", 2, 60, function(p, _, i) queen(p, 0.4 + i * 0.04, 0.2) end),
  tag("dazed", 4, 160, function(p, phase) queen(p, 0.85, -0.1 + 0.03 * sin(phase), true) end),
}, { body = { { 0, 51, 34, 26, 44 } } })

-- Things. Each stands on the row 32, or floats about the middle.

local function wick(p, phase, talks)
  local nod = sin(phase) > 0 and 1 or 0
  p:polygon({ 8, 32, 14, 27, 29, 26, 30, 16 + nod, 37, 16 + nod, 38, 27, 36, 32 }, function(x, y)
    return Picture.shade(P.grass, 3.2 + (x - 28) * 0.08 - (y > 29 and 1 or 0))
  end)
  p:oval(34, 17 + nod, 5, 4.5, { P.grass[3], P.grass[4], P.grass[4] })
  p:oval(20, 20, 10, 10, function(x, y)
    local radius = math.sqrt((x - 19.5) ^ 2 + (y - 20) ^ 2)
    local turn = (radius / 4.2 - math.atan(y - 20, x - 19.5) / TAU) % 1
    return Picture.shade(P.brass, turn < 0.24 and 1 or 4.3 - turn * 1.2 - (x + y - 30) * 0.05)
  end)
  p:letters(28, 9 + nod, "...hhhhh.... ..hHHHHhh... ..hHHHhhh... ..gggggggg.. hhhhhhhhhhhh",
    { h = P.crystal[1], H = P.crystal[2], g = P.brass[4] })
  p:letters(30, 19 + nod, talks and ".WWWW.WWWW WWWwkkkwWW W...kkk..W"
    or ".WWWW.WWWW WWWw...wWW W........W", WAX)
  p:outline(P.ink)
  p:letters(32, 15 + nod, "WW..WW .k...k .k...k", WAX)
  flame(p, 19.5, 8, 4, 6, phase)
end

local function brazier(p)
  p:polygon({ 22, 22, 26, 22, 26, 29, 30, 32, 18, 32, 22, 29 }, function(x)
    return P.iron[x < 24 and 4 or 3]
  end)
  p:oval(24, 17, 9, 7, function(x, y)
    return y >= 17 and Picture.shade(P.brass, y == 17 and 4 or 3.6 - abs(x - 21) / 5
      - (y == 18 and 1.5 or 0)) or nil
  end)
  p:letters(18, 15, "..kk.kkk.k.. kkkkkkkkkkkk", { k = P.iron[2] })
  p:outline(P.ink)
end

local HEART = ".rr...rr. rRRr.rrrr rRrrrrrrd rrrrrrrrd .rrrrrrd. ..rrrrd.. ...rrd... ....d...."
local function heart(p, y, ramp)
  p:letters(20, y, HEART, { d = ramp[2], r = ramp[3], R = ramp[5] or ramp[3] })
  p:outline(P.ink)
end

local function spring(p, squash)
  p:rect(21, 24 + squash, 6, 8 - squash, function(x) return P.wax[x < 25 and 3 or 2] end)
  p:oval(24, 26 + squash, 11 + squash, 7 - squash / 2, function(x, y)
    if y > 25 + squash then return nil end
    return (x + y * 3) % 7 < 2 and y % 3 == 0 and P.fire[5]
      or Picture.shade(P.fire, 4.2 - (y - 19 - squash) / 3)
  end)
  p:outline(P.ink)
end

local function star(p, radius, ramp, squeeze)
  p:rect(0, 0, 48, 48, function(x, y)
    local reach = math.sqrt(abs(x - 24) / squeeze) + math.sqrt(abs(y - 24))
    return reach <= math.sqrt(radius) and Picture.shade(ramp, 6.2 - 3.2 * reach / math.sqrt(radius))
      or nil
  end)
end

local RED = { P.cloak[1], P.cloak[2], P.cloak[3], P.cloak[4], P.wax[3] }
tag = tagger(48, 48)
formats.aseprite("things", {
  tag("wick", 6, 170, function(p, phase) wick(p, phase) end),
  tag("wick_talks", 6, 110, function(p, phase, i) wick(p, phase, i % 2 == 0) end),
  tag("brazier", 1, 100, brazier),
  tag("blaze", 8, 80, function(p, phase)
    flame(p, 20, 16, 6, 9, phase + 2, -1)
    flame(p, 28, 16, 6, 10, phase + 4, 1)
    flame(p, 24, 17, 11, 15, phase)
    brazier(p)
  end),
  tag("fire", 8, 70, function(p, phase) flame(p, 24, 46, 24, 36, phase) end),
  tag("flame", 6, 80, function(p, phase) flame(p, 24, 27, 6, 9, phase) end),
  tag("spark", 8, 90, function(p, phase)
    p:oval(24.5, 24.5, 2.6, 2.6, P.fire[3])
    star(p, 6 + sin(phase), P.fire, 0.75 + 0.25 * cos(phase * 2))
  end),
  tag("gift", 8, 90, function(p, phase)
    for i = 0, 5 do
      p:set(24 + cos(phase / 6 + i * TAU / 6) * 11, 24 + sin(phase / 6 + i * TAU / 6) * 11,
        P.crystal[4])
    end
    p:oval(24.5, 24.5, 4.5, 4.5, P.crystal[2])
    star(p, 13 + 2 * sin(phase), P.crystal, 1)
  end),
  tag("heart", 4, 200, function(p, phase) heart(p, 20 + math.floor(sin(phase) + 0.5), RED) end),
  tag("life", 1, 100, function(p) heart(p, 20, RED) end),
  tag("no_life", 1, 100, function(p) heart(p, 20, P.iron) end),
  tag("spring", 5, 60, function(p, _, i) spring(p, ({ 4, -3, 2, -1, 0 })[i]) end, true),
  tag("shot", 4, 60, function(p, phase)
    p:oval(24, 24, 4 + sin(phase) * 0.6, 4 - sin(phase) * 0.6, { table.unpack(P.fungus, 3) })
    p:outline(P.fungus[1])
  end),
  tag("hit", 4, 40, function(p, _, i)
    for ray = 0, 7 do
      local x, y, far = cos(ray * TAU / 8 + 0.4), sin(ray * TAU / 8 + 0.4),
        (ray % 2 * 5 + 9) * (0.6 + i * 0.2)
      p:line(24 + x * (i - 1) * 4, 24 + y * (i - 1) * 4, 24 + x * far, 24 + y * far,
        P.fire[i < 3 and 5 or 4], i < 3 and 3 or 1, 1)
    end
  end, true),
  tag("bubble", 4, 140, function(p, phase)
    local rx, ry = 14 + sin(phase) * 0.8, 16 - sin(phase) * 0.8
    p:oval(24, 22, rx, ry, function(x, y)
      local out = ((x + 0.5 - 24) / rx) ^ 2 + ((y + 0.5 - 22) / ry) ^ 2
      return out > 0.86 and P.crystal[4] | 0x50000000 or out > 0.55 and out < 0.7 and x < 19
        and y < 16 and P.crystal[5] or nil
    end)
  end),
  tag("lift", 1, 100, function(p)
    p:polygon({ 10, 26, 38, 26, 28, 32, 20, 32 }, function(x, y)
      return P.iron[(x + y) % 5 == 0 and 2 or 3]
    end)
    p:rect(1, 21, 46, 6, function(x, y)
      return Picture.shade(P.brass, ({ 4, 3, 3, 2, 2, 1 })[y - 20]
        + (x % 9 == 1 and (y == 23 and 1 or -1) or 0))
    end)
    p:outline(P.ink)
    p:oval(24, 30, 3, 3, { table.unpack(P.crystal, 3) })
  end),
  tag("gate", 1, 100, function(p)
    for x = 17, 29, 4 do p:rect(x, 0, 2, 48, function(at) return P.iron[at == x and 4 or 3] end) end
    for y = 6, 40, 16 do p:rect(16, y, 16, 2, P.brass[3]) end
    p:outline(P.ink)
  end),
})
