-- Prints the README's chart as SVG, from the first two tables of docs/performance.md:
--
--   lua5.4 tests/bench/chart.lua > docs/images/speed.svg
local WIDTH, LEFT, TOP, ROW = 860, 400, 44, 20
local LEVEL, DECADE = LEFT + 270, 125 -- Where the ratio is 1, and the pixels for a factor of ten.

local page = assert(io.open("docs/performance.md")):read("a")
local rows, tables = {}, page:gmatch("|%-%-%-.-\n\n")
for scene, ratio in (tables() .. tables()):gmatch("\n| ([^|]+) |[^|]+|[^|]+| ([%d.]+) |") do
  rows[#rows + 1] = { scene = scene, ratio = ratio }
end
table.sort(rows, function(a, b) return tonumber(a.ratio) < tonumber(b.ratio) end)

local function put(format, ...) print(format:format(...)) end

local height = TOP + #rows * ROW + 12
put('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" '
  .. 'font-size="13" fill="#dcdeeb">', WIDTH, height)
put('<rect width="%d" height="%d" rx="8" fill="#15151f"/>', WIDTH, height)
put('<text x="%d" y="26" text-anchor="end">Ghost as a share of LÖVE 11.4, on a log scale</text>', LEFT - 10)
put('<text x="%d" y="26" text-anchor="end">◂ Ghost takes less</text>', LEVEL - 8)
put('<text x="%d" y="26">LÖVE takes less ▸</text>', LEVEL + 8)
for i, row in ipairs(rows) do
  local y, length = TOP + (i - 1) * ROW, DECADE * math.log(tonumber(row.ratio), 10)
  local ahead = length < 0
  local style = row.scene:find("mean") and 'font-weight="bold"' or 'fill="#a6abc2"'
  put('<text x="%d" y="%d" text-anchor="end" %s>%s</text>', LEFT - 10, y + 12, style, row.scene)
  put('<rect x="%.1f" y="%d" width="%.1f" height="14" fill="%s"/>', LEVEL + math.min(length, 0), y,
    math.abs(length), ahead and "#ff9e40" or "#6f86d6")
  put('<text x="%.1f" y="%d" text-anchor="%s">%s</text>', LEVEL + length + (ahead and -6 or 6), y + 12,
    ahead and "end" or "start", row.ratio)
end
put('<path d="M%d 12V%d" stroke="#dcdeeb"/>', LEVEL, height - 8)
put("</svg>")
