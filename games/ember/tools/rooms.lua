-- Writes the Tiled maps from their plans. Each layer is painted whole, and then cut into tiles.
local Picture, formats, P = require "tools.picture", require "tools.formats",
  require "tools.palette"
local layouts, props, terrain = require "tools.layouts", require "tools.props",
  require "tools.terrain"
local hash = Picture.hash

local COLUMNS, FIRST_TILE, FLAT = 32, 17, 0x8080ff
local ROCK, PLANK, SPIKES = 1, 8, 9
-- The tiles of the layer "solid": how far down each is its top, at its left and its right.
local SHAPES = { { 0, 0 }, { 16, 0 }, { 0, 16 }, { 16, 8 }, { 8, 0 }, { 0, 8 }, { 8, 16 } }

---@return integer[][]
local function number_lists(text)
  local lists = {}
  for word in (text or ""):gmatch("%S+") do
    local list = {}
    for number in word:gmatch("%d+") do list[#list + 1] = tonumber(number) end
    lists[#lists + 1] = list
  end
  return lists
end

local function each_cell(boxes, visit)
  for _, box in ipairs(number_lists(boxes)) do
    for y = box[2], box[4] - 1 do
      for x = box[1], box[3] - 1 do visit(x, y) end
    end
  end
end

---Visits each column with the line's height at its two sides.
local function each_column(line, visit)
  local points = number_lists(line)
  for i = 2, #points do
    local a, b = points[i - 1], points[i]
    for x = a[1], b[1] - 1 do
      local rise = (b[2] - a[2]) / (b[1] - a[1])
      visit(x, a[2] + rise * (x - a[1]), a[2] + rise * (x + 1 - a[1]))
    end
  end
end

---@return ember.Picture cells One pixel for each tile.
local function solid_cells(room)
  local cells = Picture.new(table.unpack(room.size))
  each_column(room.floor, function(x, left, right)
    local top = math.floor(math.min(left, right))
    cells:rect(x, top, 1, cells.height, ROCK)
    for id, shape in ipairs(SHAPES) do
      if shape[1] == (left - top) * 16 and shape[2] == (right - top) * 16 then
        cells:set(x, top, id)
      end
    end
  end)
  each_column(room.roof, function(x, left, right)
    cells:rect(x, 0, 1, (left + right) / 2 + (left ~= right and hash(x // 2, 3) or 0), ROCK)
  end)
  each_cell(room.air, function(x, y) cells[y * cells.width + x] = nil end)
  for id, boxes in pairs { [ROCK] = room.rock, [PLANK] = room.planks, [SPIKES] = room.spikes } do
    each_cell(boxes, function(x, y) cells:set(x, y, id) end)
  end
  return cells
end

local function paint_plank(p, x, y, cells)
  p:rect(x * 16, y * 16, 16, 5, function(u, v)
    return P.wood[u % 16 == 15 and 2 or ({ 4, 3, 3, 2, 1 })[v % 16 + 1]]
  end)
  p:set(x * 16 + 3, y * 16 + 2, P.brass[4])
  for side = -1, 1, 2 do
    if cells:get(x + side, y) ~= PLANK then
      p:line(x * 16 + 8 + side * 5, y * 16 + 5, x * 16 + 8 - side * 2, y * 16 + 11, P.wood[3], 2)
    end
  end
end

local function paint_spikes(p, x, y)
  local spikes = Picture.new(16, 16)
  for i, height in ipairs(x % 2 == 0 and { 10, 14, 9 } or { 13, 9, 12 }) do
    local middle = i * 5 - 2
    spikes:polygon({ middle - 2.8, 16, middle + 0.5, 15 - height, middle + 2.8, 16 }, function(u, v)
      return v < 20 - height and P.cloak[4] or u < middle and P.wax[3] or P.wax[1]
    end)
  end
  p:stamp(spikes, x * 16, y * 16)
end

local SCATTER = {
  wood = { floor = { "flowers", "fern", "bush", "fern", "flowers" },
    roof = { "vine", "vine", "vine", "vine", "vine" } },
  cave = { floor = { "sprouts", "sprouts" }, roof = { "threads", "stalactite", "stalactite",
    "threads", "stalactite" } },
}

---Paints a prop, and adds its light to the objects.
local function place(layers, objects, name, x, y)
  local prop = props[name]
  local left, top = x * 16 + 8 - prop.picture.width // 2,
    y * 16 - (prop.hangs and 0 or prop.picture.height)
  layers.props.picture:stamp(prop.picture, left, top)
  layers.glow.picture:stamp(prop.glow, left, top)
  if prop.opening then
    local wall = layers.wall.picture
    wall:rect(left, top, prop.picture.width, prop.picture.height, function(u, v)
      if prop.opening(u - left, v - top) > 0 then wall[v * wall.width + u] = nil end
    end)
  end
  if prop.lamp then
    objects[#objects + 1] = ('type="lamp" name="%s" x="%d" y="%d"><point/>')
      :format(prop.lamp[1], left + prop.lamp[2], top + prop.lamp[3])
  end
end

local function paint(room, cells, objects)
  local layers, walls = {}, Picture.new(cells.width, cells.height)
  for _, name in ipairs { "wall", "props", "ground", "glow" } do
    layers[name] = { picture = Picture.new(cells.width * 16, cells.height * 16),
      normals = Picture.new(cells.width * 16, cells.height * 16) }
  end
  local function solid(x, y)
    local shape = SHAPES[cells[math.max(0, math.min(y // 16, cells.height - 1)) * cells.width
      + math.max(0, math.min(x // 16, cells.width - 1))]]
    return shape ~= nil and y % 16 >= math.floor(shape[1] + (shape[2] - shape[1]) * (x % 16
      + 0.5) / 16)
  end
  each_cell(room.wall, function(x, y) walls:set(x, y, 1) end)
  terrain.ground(layers.ground, room.zone, solid)
  terrain.wall(layers.wall, room.zone, solid, function(x, y)
    return room.zone == "tower" or walls:get(x // 16, y // 16) ~= nil
  end)
  for name, x, y in room.props:gmatch("(%a+) (%d+),(%d+)") do
    place(layers, objects, name, tonumber(x), tonumber(y))
  end
  local scatter = SCATTER[room.zone] or { floor = {}, roof = {} }
  cells:rect(0, 0, cells.width, cells.height, function(x, y)
    local cell, pick = cells:get(x, y), math.floor(hash(x, y, 1) * 9) + 1
    if cell == PLANK then paint_plank(layers.glow.picture, x, y, cells) end
    if cell == SPIKES then paint_spikes(layers.glow.picture, x, y) end
    if cell then return end
    local name = cells:get(x, y + 1) == ROCK and scatter.floor[pick] or cells:get(x, y - 1) == ROCK
      and scatter.roof[pick]
    local level = cells:get(x - 1, y + 1) == ROCK and cells:get(x + 1, y + 1) == ROCK
    if name and (name ~= "bush" or level) then
      place(layers, objects, name, x, props[name].hangs and y or y + 1)
    end
  end)
  return layers
end

-- Tilesets

local CLEAR = ("\0"):rep(16 * 16 * 4)
local tilesets = {}

local function tile_id(tileset, layer, x, y)
  local colors = layer.picture:bytes(x * 16, y * 16, 16, 16)
  if colors == CLEAR then return 0 end
  if not tileset.ids[colors] then
    local normals = Picture.new(16, 16)
    normals:rect(0, 0, 16, 16, function(u, v)
      return layer.normals:get(x * 16 + u, y * 16 + v) or FLAT
    end)
    tileset.ids[colors] = #tileset + FIRST_TILE
    tileset[#tileset + 1] = { colors, normals:bytes() }
  end
  return tileset.ids[colors]
end

local TILESET = [[<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="%s" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
 <image source="../art/%s.png" width="%d" height="%d"/>
%s</tileset>
]]

local TILE = [[
 <tile id="%d"><properties><property name="%s" type="bool" value="true"/></properties>%s</tile>
]]
local OUTLINE =
  '<objectgroup><object id="1" x="0" y="0"><polygon points="%s"/></object></objectgroup>'

local function write_tileset(name, tiles)
  local rows = (#tiles + COLUMNS - 1) // COLUMNS
  for part, ending in ipairs { "", "_normals" } do
    local bytes = {}
    for y = 0, rows * 16 - 1 do
      for column = 1, COLUMNS do
        local tile = tiles[y // 16 * COLUMNS + column]
        bytes[#bytes + 1] = (tile and tile[part] or CLEAR):sub(y % 16 * 64 + 1, y % 16 * 64 + 64)
      end
    end
    formats.png("art/" .. name .. ending .. ".png", COLUMNS * 16, table.concat(bytes))
  end
  formats.write("rooms/" .. name .. ".tsx", TILESET:format(name, rows * COLUMNS, COLUMNS, name,
    COLUMNS * 16, rows * 16, ""))
end

local function write_solid_tileset()
  local picture, tiles = Picture.new(256, 16), {}
  for id = 1, SPIKES do
    local shape = SHAPES[id] or (id == PLANK and { 0, 0, 4 } or { 9, 9 })
    local bottom, left = shape[3] or 16, id * 16 - 16
    picture:polygon({ left, shape[1], left + 16, shape[2], left + 16, bottom, left, bottom },
      (id == SPIKES and P.fire[2] or id == PLANK and P.fire[4] or P.crystal[3]) | 0x80000000)
    local points = ("0,%d 16,%d 16,%d 0,%d"):format(shape[1], shape[2], bottom,
      bottom):gsub("(%S+) %1 ", "%1 "):gsub("^0,16 ", "")
    local outline = id > ROCK and OUTLINE:format(points)
    tiles[id] = TILE:format(id - 1, id == SPIKES and "spikes" or id == PLANK and "plank" or "rock",
      outline or "")
  end
  formats.picture("solid", picture)
  formats.write("rooms/solid.tsx", TILESET:format("solid", 16, 16, "solid", 256, 16,
    table.concat(tiles)))
end

-- Maps

local LAYER = [[
 <layer id="%d" name="%s" width="%d" height="%d"%s>
  <data encoding="base64" compression="gzip">%s</data>
 </layer>
]]

local function tile_layer(room, id, name, tile_at)
  local bytes, width, height = {}, table.unpack(room.size)
  for at = 0, width * height - 1 do
    bytes[at + 1] = ("<I4"):pack(tile_at(at % width, at // width) or 0)
  end
  return LAYER:format(id, name, width, height, name == "solid" and ' visible="0"' or "",
      formats.through("gzip -9n | base64 -w0", table.concat(bytes)))
end

local function add_things(room, objects)
  for kind, name, numbers in room.things:gmatch("(%a+):?(%a*) (%S+)") do
    local x, y, to_x, to_y = table.unpack(number_lists(numbers)[1])
    local shape = to_x and ('<polyline points="0,0 %d,%d"/>'):format((to_x - x) * 16,
      (to_y - y) * 16)
    objects[#objects + 1] = ('type="%s" name="%s" x="%d" y="%d">%s')
      :format(kind, name, x * 16 + 8, y * 16 + (to_x and 3 or -8), shape or "<point/>")
  end
  for _, box in ipairs(number_lists(room.water)) do
    objects[#objects + 1] = ('type="water" x="%d" y="%d" width="%d" height="%d">')
      :format(box[1] * 16, box[2] * 16 - 8, (box[3] - box[1]) * 16, (box[4] - box[2]) * 16 + 8)
  end
end

local MAP = [[<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d"
 tilewidth="16" tileheight="16" nextlayerid="7" nextobjectid="%d">
 <properties>
  <property name="title" value="%s"/>
  <property name="zone" value="%s"/>
 </properties>
 <tileset firstgid="1" source="solid.tsx"/>
 <tileset firstgid="%d" source="%s.tsx"/>
%s <objectgroup id="6" name="things">
%s </objectgroup>
</map>
]]

local places = {}
for _, room in ipairs(layouts) do
  local set_name = room.zone == "sky" and "tower" or room.zone
  tilesets[set_name] = tilesets[set_name] or { ids = {} }
  local cells, objects, parts = solid_cells(room), {}, {}
  add_things(room, objects)
  local layers = paint(room, cells, objects)
  for id, name in ipairs { "wall", "props", "ground", "glow" } do
    parts[id] = tile_layer(room, id, name, function(x, y)
      return tile_id(tilesets[set_name], layers[name], x, y)
    end)
  end
  parts[5] = tile_layer(room, 5, "solid", function(x, y) return cells:get(x, y) end)
  for id, object in ipairs(objects) do
    objects[id] = ('  <object id="%d" %s</object>\n'):format(id, object)
  end
  formats.write("rooms/" .. room.name .. ".tmx", MAP:format(cells.width, cells.height, #objects + 1,
    room.title,
    room.zone, FIRST_TILE, set_name, table.concat(parts), table.concat(objects)))
  places[#places + 1] = room.at
    and ('    { "fileName": "%s.tmx", "x": %d, "y": %d, "width": %d, "height": %d }')
    :format(room.name, room.at[1] * 16, room.at[2] * 16, cells.width * 16, cells.height * 16)
end
formats.write("rooms/ember.world", '{\n  "type": "world",\n  "maps": [\n',
  table.concat(places, ",\n"), "\n  ]\n}\n")
for name, tiles in pairs(tilesets) do write_tileset(name, tiles) end
write_solid_tileset()
