-- Paints Dynasty's pictures with Ghost itself. It needs ImageMagick's `convert`. From the game's
-- folder: ghost run tools/art --headless --trust --ticks 0
local brush = require "brush"
local render = ghost.render

local WIDTH, HEIGHT, COLUMNS = 76, 88, 8 -- Of a cell. The files have two pixels to a unit.
local HOUSES = { 0x3f7fe0, 0xd8433c }

local function write(path, format, ...)
  local file <close> = assert(io.open(path, "w"))
  file:write(format:format(...))
end

local function atlas()
  local cells, frames = {}, {}
  for name, paint in pairs(require "land") do table.insert(cells, { name, paint }) end
  for name, paint in pairs(require "pieces") do
    for house, color in ipairs(HOUSES) do
      table.insert(cells, { name .. house, function() brush.outlined(paint, color) end })
    end
  end
  brush.save("assets/atlas/atlas.png", WIDTH * COLUMNS, HEIGHT * -(-#cells // COLUMNS), function()
    for i, cell in ipairs(cells) do
      local x, y = (i - 1) % COLUMNS * WIDTH, (i - 1) // COLUMNS * HEIGHT
      frames[i] = ('    "%s": [%d, %d, %d, %d]'):format(cell[1],
        x * 2, y * 2, WIDTH * 2, HEIGHT * 2)
      render.push()
      render.translate(x + WIDTH / 2, y + HEIGHT / 2)
      cell[2]()
      render.pop()
    end
  end)
  write("assets/atlas/atlas.json",
    '{\n  "version": 1,\n  "origin": [%d, %d],\n  "frames": {\n%s\n  }\n}\n',
    WIDTH, HEIGHT, table.concat(frames, ",\n"))
end

local function portraits()
  local files = {}
  for name, paint in pairs(require "faces") do
    brush.save(("assets/faces/%s.png"):format(name), 96, 96, paint)
    table.insert(files, ('    "%s.png"'):format(name))
  end
  write("assets/faces/metadata.json",
    '{\n  "type": "sprite",\n  "size": [96, 96],\n  "textures": [\n%s\n  ]\n}\n',
    table.concat(files, ",\n"))
end

-- The strokes of each letter, in a box 40 units wide and 60 high.
local LETTERS = {
  D = { { 0, 0, 24, 0, 38, 14, 38, 46, 24, 60, 0, 60 }, { 8, 0, 8, 60 } },
  Y = { { 2, -2, 20, 34, 38, -2 }, { 20, 34, 20, 60 }, { 8, 60, 32, 60 } },
  N = { { 3, 64, 3, 0, 8, 0, 32, 60, 37, 60, 37, -4 } },
  A = { { 0, 62, 17, 0, 23, 0, 40, 62 }, { 7, 42, 33, 42 } },
  S = { { 37, 14, 37, 8, 29, 0, 11, 0, 3, 8, 3, 20, 37, 39, 37, 52, 29, 60, 11, 60,
    3, 52, 3, 46 } },
  T = { { 1, 13, 1, 0, 39, 0, 39, 13 }, { 20, 0, 20, 60 }, { 8, 60, 32, 60 } },
}

local function logo()
  local function word(color, drop)
    for place, letter in ("DYNASTY"):gmatch("()(.)") do
      render.push()
      render.translate(place * 57 - 45, 46 + drop)
      for _, stroke in ipairs(LETTERS[letter]) do brush.line(color, 9, table.unpack(stroke)) end
      render.pop()
    end
  end
  brush.save("assets/logo/logo.png", 406, 122, function()
    brush.outlined(function()
      for drop = 5, 1, -1 do word(0xb06c1c, drop) end
      word(0xffd84a, 0)
    end)
    render.translate(203, 22)
    render.scale(2.2)
    require("land").crown()
  end)
end

return { init = function() atlas() portraits() logo() end }
