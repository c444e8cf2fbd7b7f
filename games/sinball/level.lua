-- The level format: whitespace-separated integers. Width, height, then the tiles row by row.
local level = {
  TILE = 40, -- Pixels.
  MAX_SIZE = 128, -- Tiles, each way.

  EMPTY = 0, WALL = 1, SPAWN = 2, FINISH = 3, BUMPER = 4,
  FLIP_UP = 5, FLIP_RIGHT = 6, FLIP_DOWN = 7, FLIP_LEFT = 8, HOLE = 9,
}

---Which way each kind of flipper throws.
level.FLIPS = {
  [level.FLIP_UP] = { x = 0, y = -1 },
  [level.FLIP_RIGHT] = { x = 1, y = 0 },
  [level.FLIP_DOWN] = { x = 0, y = 1 },
  [level.FLIP_LEFT] = { x = -1, y = 0 },
}

---@class sinball.Level
---@field width integer
---@field height integer
---@field tiles integer[] Row after row, from the top.

---Columns and rows count from 0. All outside the level is wall.
---@param grid sinball.Level
---@param column integer
---@param row integer
---@return integer
function level.tile(grid, column, row)
  if column < 0 or column >= grid.width or row < 0 or row >= grid.height then return level.WALL end
  return grid.tiles[row * grid.width + column + 1]
end

---@param column number
---@param row number
---@return number x, number y The middle of the cell, in pixels.
function level.centre(column, row) return (column + 0.5) * level.TILE, (row + 0.5) * level.TILE end

---@param grid sinball.Level
---@param tile integer
---@return integer? column, integer? row The first cell that holds the tile.
function level.find(grid, tile)
  for i, other in ipairs(grid.tiles) do
    if other == tile then return (i - 1) % grid.width, (i - 1) // grid.width end
  end
end

---Undoes what editors add: a byte order mark, UTF-16, and Windows or old Mac line ends.
---@param text string
local function plain(text)
  if text:find("^\255\254") or text:find("^\254\255") then text = text:sub(3):gsub("\0", "") end
  return (text:gsub("^\239\187\191", ""):gsub("\194\160", " "):gsub("\r\n?", "\n"))
end

---@param text string
---@param fail fun(line: integer, message: string, ...: any)
---@return integer[] numbers, integer[] lines The line that each number is on.
local function read_numbers(text, fail)
  local numbers, lines, line = {}, {}, 0
  for words in (plain(text) .. "\n"):gmatch("(.-)\n") do
    line = line + 1
    for word in words:gsub("#.*", ""):gmatch("%S+") do
      local number = word:find("^[+-]?%d+$") and math.tointeger(tonumber(word))
      if not number then fail(line, "'%s' is not a whole number", word:sub(1, 20)) end
      numbers[#numbers + 1], lines[#lines + 1] = number, line
    end
  end
  return numbers, lines
end

---Line breaks mean nothing, but people type a row to a line, so they show where a count went wrong.
---@param lines integer[] The line of each number.
---@param width integer
---@return integer? line, integer? count The first line whose tiles are not one row.
local function uneven_line(lines, width)
  local count = 0
  for i = 3, #lines do
    count = count + 1
    if lines[i + 1] ~= lines[i] then
      if count ~= width then return lines[i], count end
      count = 0
    end
  end
end

---Reads a level, or raises an error that names the file and the line.
---@param text string
---@param name string
---@return sinball.Level
function level.parse(text, name)
  local function fail(line, message, ...)
    error(("%s:%d: %s"):format(name, line, message:format(...)), 0)
  end

  local numbers, lines = read_numbers(text, fail)
  if #numbers < 2 then fail(lines[1] or 1, "a level starts with its width and height") end
  for i, side in ipairs { "width", "height" } do
    if numbers[i] < 1 or numbers[i] > level.MAX_SIZE then
      fail(lines[i], "the %s is %d, and must be 1 to %d", side, numbers[i], level.MAX_SIZE)
    end
  end

  local width, height = numbers[1], numbers[2]
  local tiles = table.move(numbers, 3, #numbers, 1, {})
  if #tiles ~= width * height then
    local line, count = uneven_line(lines, width)
    fail(line or lines[math.min(#lines, width * height + 3)],
      "a level of %d by %d needs %d tiles, but has %d%s", width, height, width * height, #tiles,
      line and ("; this line has %d"):format(count) or "")
  end

  local spawn_line
  for i, tile in ipairs(tiles) do
    local line = lines[i + 2]
    if tile < level.EMPTY or tile > level.HOLE then
      fail(line, "unknown tile %d; tiles are 0 to %d", tile, level.HOLE)
    elseif tile == level.SPAWN then
      if spawn_line then fail(line, "a second spawn; the first is on line %d", spawn_line) end
      spawn_line = line
    end
  end

  local grid = { width = width, height = height, tiles = tiles }
  if not spawn_line then fail(lines[#lines], "the level ends without a spawn (tile 2)") end
  if not level.find(grid, level.FINISH) then
    fail(lines[#lines], "the level ends without a finish (tile 3)")
  end
  return grid
end

---@param grid sinball.Level
---@return string text What `parse` reads.
function level.format(grid)
  local lines = { grid.width .. " " .. grid.height }
  for row = 0, grid.height - 1 do
    lines[#lines + 1] = table.concat(grid.tiles, " ", row * grid.width + 1, (row + 1) * grid.width)
  end
  return table.concat(lines, "\n") .. "\n"
end

return level
