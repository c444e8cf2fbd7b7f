-- Text in fifteen scripts, against the pictures that HarfBuzz's and Pango's own programs draw.
local e2e = require "e2e"
local typeset = require "typeset"

local SLACK = 2 -- Pixels, at 48 to the em. Latin advances are rounded to whole ones.

-- The set of a picture's lit pixels, counted from the top left of their bounds.
local function ink(image, top, bottom)
  local lit, left, first = {}, math.huge, nil
  for y = top or 0, (bottom or image.height) - 1 do
    for x = 0, image.width - 1 do
      if image:pixel(x, y) > 127 then lit[#lit + 1], left, first = { x, y }, math.min(left, x), first or y end
    end
  end
  local set = {}
  for _, point in ipairs(lit) do set[(point[2] - first) * 4096 + point[1] - left] = true end
  return set
end

local function is_near(set, place)
  for dy = -SLACK, SLACK do
    for dx = -SLACK, SLACK do
      if set[place + dy * 4096 + dx] then return true end
    end
  end
end

-- The share of the ink of either that is not near any of the other's.
local function difference(first, second)
  local all, strays = 0, 0
  for _, pair in ipairs { { first, second }, { second, first } } do
    for place in pairs(pair[1]) do all, strays = all + 1, strays + (is_near(pair[2], place) and 0 or 1) end
  end
  return strays / all
end

local function drawn_by(program, ...)
  local path = e2e.path("reference.png")
  e2e.ok { program = program, env = { LC_ALL = "C.UTF-8" }, "--background=#000000", "--foreground=#ffffff",
    "--margin=40", "-o", path, ... }
  return ink(e2e.image(path))
end

e2e.case("each script is drawn as hb-view draws it, and mixed directions as Pango does", function()
  local path = e2e.path("rows.png")
  e2e.ok { "run", typeset.game(), "--headless", "--ticks", 1, "--screenshot", path }
  local picture = e2e.image(path)
  for i, row in ipairs(typeset.rows) do
    local own = ink(picture, (i - 1) * typeset.ROW_HEIGHT, i * typeset.ROW_HEIGHT)
    local function hb_view(...) return drawn_by("hb-view", "--font-size=48", row.font, row.text, ...) end
    local right = i < #typeset.rows and hb_view()
      or drawn_by("pango-view", "-q", "--font=DejaVu Sans 48px", "--hinting=none", "--text", row.text)
    local share = difference(own, right)
    assert(share < 0.005, ("%s: %.1f%% of the ink is out of place"):format(row.text, share * 100))
    if row.font:find("Devanagari") then assert(difference(own, hb_view("--shapers=fallback")) > 0.05) end
  end
end)

e2e.finish()
