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
      frames[i] = ('    "%s": [%d, %d, %d, %d]'):format(cell[1], x * 2, y * 2, WIDTH * 2, HEIGHT * 2)
      render.push()
      render.translate(x + WIDTH / 2, y + HEIGHT / 2)
      cell[2]()
      render.pop()
    end
  end)
  write("assets/atlas/atlas.json", '{\n  "version": 1,\n  "origin": [%d, %d],\n  "frames": {\n%s\n  }\n}\n',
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

return { init = function() atlas() portraits() end }
