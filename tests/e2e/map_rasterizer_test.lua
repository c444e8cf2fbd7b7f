-- Every orientation, flip and drawing order, against what Tiled draws.
local e2e = require "e2e"
local tiled = require "tiled"

tiled.require_rasterizer()

local folder = e2e.folder()
e2e.shell("cp tests/lua/map/art/*.png " .. e2e.quote(folder))

local TILESETS = [[
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
  <image source="tiles.png" trans="ff00ff" width="64" height="32"/></tileset>
<tileset firstgid="9" name="tall" tilewidth="16" tileheight="32"><tileoffset x="3" y="-2"/>
  <tile id="0"><image source="tree.png" width="16" height="32"/></tile></tileset>]]

local OBJECTS = [[
<objectgroup name="things" offsetx="2" offsety="1" opacity="0.5">
  <object id="1" gid="9" x="24" y="40" width="32" height="64"/>
  <object id="2" gid="2147483652" x="32" y="32" width="16" height="16"/>
  <object id="3" gid="1073741828" x="48" y="16" width="32" height="16" rotation="90"/>
</objectgroup>]]

-- Seven by six cells that mix the tiles with each combination of the flags in `flags`.
local function layer(flags)
  local cells = {}
  for i = 0, 41 do cells[i + 1] = ({ 4, 1, 9, 4, 7, 5, 0, 4, 2, 4, 3 })[i % 11 + 1] end
  for i, id in ipairs(cells) do cells[i] = id > 0 and id | (i * 5 % 16 & flags) << 28 or 0 end
  return '<layer name="tiles" width="7" height="6"><data encoding="csv">'
    .. table.concat(cells, ",") .. "</data></layer>"
end

local jobs = {}

local function add(name, attributes, body, allowed)
  e2e.write(folder .. "/" .. name .. ".tmx",
    ('<map version="1.8" width="7" height="6" %s>%s%s</map>'):format(attributes, TILESETS, body))
  jobs[#jobs + 1] = { name = name .. ".tmx", allowed = allowed }
end

for _, order in ipairs { "right-down", "left-up" } do
  add(order, ('orientation="orthogonal" renderorder="%s" tilewidth="12" tileheight="12"'):format(
    order),
    layer(14) .. OBJECTS)
end
add("isometric", 'orientation="isometric" tilewidth="16" tileheight="8"', layer(14) .. OBJECTS)
for axis, index in pairs { x = "even", y = "odd" } do
  local stagger = ('staggeraxis="%s" staggerindex="%s" tilewidth="16" tileheight="12"'):format(
    axis, index)
  add("staggered-" .. axis, 'orientation="staggered" ' .. stagger, layer(12))
  add("hexagonal-" .. axis, 'orientation="hexagonal" hexsidelength="6" ' .. stagger, layer(12))
end
-- Turned pixels fall differently along their edges.
add("turned", 'orientation="hexagonal" hexsidelength="16" staggeraxis="y" staggerindex="even" '
  .. 'tilewidth="32" tileheight="32"', layer(15), 0.005)
add("groups", 'orientation="orthogonal" tilewidth="16" tileheight="16"',
  '<imagelayer name="sky" offsetx="-5" offsety="9" repeatx="1">'
  .. '<image source="tiles.png"/></imagelayer>'
  .. '<group name="outer" offsetx="7" opacity="0.8" tintcolor="#80ffc0">' .. layer(0) .. "</group>"
  .. '<group name="hidden" visible="0">' .. OBJECTS .. "</group>")

e2e.case("maps match Tiled's pictures of them", function() tiled.check(folder, jobs) end)

e2e.finish()
