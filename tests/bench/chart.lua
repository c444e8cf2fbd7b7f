-- Prints the README's chart as SVG, from the first table of docs/performance.md:
--
--   lua5.4 tests/bench/chart.lua > docs/images/speed.svg
local WIDTH, LEFT, SPAN, TOP, ROW = 800, 380, 320, 44, 22

local page = assert(io.open("docs/performance.md")):read("a")
local rows = {}
for scene, ratio in page:match("|%-%-%-.-\n\n"):gmatch("\n| ([^|]+) |[^|]+|[^|]+| ([%d.]+) |") do
  rows[#rows + 1] = { scene = scene, ratio = ratio }
end

local function put(format, ...) print(format:format(...)) end

local height = TOP + #rows * ROW + 12
put('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" '
  .. 'font-size="13" fill="#dcdeeb">', WIDTH, height)
put('<rect width="%d" height="%d" rx="8" fill="#15151f"/>', WIDTH, height)
put('<text x="%d" y="26" text-anchor="end">Ghost as a share of LÖVE 11.4; shorter is better</text>', LEFT - 10)
put('<text x="%d" y="26" text-anchor="middle">LÖVE</text>', LEFT + SPAN)
for i, row in ipairs(rows) do
  local y, length = TOP + (i - 1) * ROW, SPAN * tonumber(row.ratio)
  put('<text x="%d" y="%d" text-anchor="end" fill="#a6abc2">%s</text>', LEFT - 10, y + 12, row.scene)
  put('<rect x="%d" y="%d" width="%d" height="15" fill="#262838"/>', LEFT, y, SPAN)
  put('<rect x="%d" y="%d" width="%.1f" height="15" fill="#ff9e40"/>', LEFT, y, length)
  put('<text x="%.1f" y="%d">%s</text>', LEFT + length + 6, y + 12, row.ratio)
end
put("</svg>")
