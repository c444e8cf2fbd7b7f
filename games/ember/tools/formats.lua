-- Writes PNG and Aseprite files. It needs `gzip`.
local formats = {}

function formats.write(path, ...)
  local file <close> = assert(io.open(path, "wb"))
  file:write(...)
end

---@return string output Of a command that is given the bytes.
function formats.through(command, bytes)
  local path = os.tmpname()
  formats.write(path, bytes)
  local pipe = assert(io.popen(("(%s) < %s"):format(command, path)))
  local output = pipe:read("a")
  assert(pipe:close())
  os.remove(path)
  return output
end

local function zlib(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\xda" .. formats.through("gzip -9n", bytes):sub(11, -9) .. (">I2I2"):pack(high, low)
end

local function png_chunk(kind, bytes)
  local crc = ("<I4"):unpack(formats.through("gzip -1n", kind .. bytes):sub(-8))
  return (">I4"):pack(#bytes) .. kind .. bytes .. (">I4"):pack(crc)
end

function formats.png(path, width, rgba)
  local rows, height = {}, #rgba // 4 // width
  for y = 1, height do rows[y] = "\0" .. rgba:sub((y - 1) * width * 4 + 1, y * width * 4) end
  formats.write(path, "\x89PNG\r\n\x1a\n",
    png_chunk("IHDR", (">I4I4BBxxx"):pack(width, height, 8, 6)),
    png_chunk("IDAT", zlib(table.concat(rows))), png_chunk("IEND", ""))
end

---@param picture ember.Picture
function formats.picture(name, picture)
  formats.png("art/" .. name .. ".png", picture.width, picture:bytes())
end

local function chunk(kind, bytes) return ("<I4I2"):pack(#bytes + 6, kind) .. bytes end
local function zeros(count) return ("\0"):rep(count) end

---@class ember.Tag
---@field name string
---@field frames ember.Picture[]
---@field milliseconds integer Of each frame.
---@field once? boolean

---@param tags ember.Tag[]
---@param slices? table<string, integer[][]> Keys of { frame from 0, x, y, width, height }.
function formats.aseprite(name, tags, slices)
  local width, height = tags[1].frames[1].width, tags[1].frames[1].height
  local tag_list, first = {}, 0
  for i, tag in ipairs(tags) do
    tag_list[i] = ("<I2I2BI2c10s2"):pack(first, first + #tag.frames - 1, 0, tag.once and 1 or 0, "",
      tag.name)
    first = first + #tag.frames
  end
  local chunks = {
    chunk(0x2004, ("<I2I2I2I2I2I2Bxxxs2"):pack(3, 0, 0, 0, 0, 0, 255, name)),
    chunk(0x2018, ("<I2"):pack(#tags) .. zeros(8) .. table.concat(tag_list)),
  }
  for slice, keys in pairs(slices or {}) do
    local bytes = ("<I4I4I4s2"):pack(#keys, 0, 0, slice)
    for _, key in ipairs(keys) do bytes = bytes .. ("<I4i4i4I4I4"):pack(table.unpack(key)) end
    chunks[#chunks + 1] = chunk(0x2022, bytes)
  end
  local frames = {}
  for _, tag in ipairs(tags) do
    for _, picture in ipairs(tag.frames) do
      local cel = ("<I2i2i2BI2i2c5I2I2"):pack(0, 0, 0, 255, 2, 0, "", width, height)
      chunks[#chunks + 1] = chunk(0x2005, cel .. zlib(picture:bytes()))
      local bytes = table.concat(chunks)
      frames[#frames + 1] = ("<I4I2I2I2xxI4"):pack(#bytes + 16, 0xF1FA, #chunks, tag.milliseconds,
        #chunks) .. bytes
      chunks = {}
    end
  end
  local body = table.concat(frames)
  local header = ("<I4I2I2I2I2I2I4I2c12I2BBi2i2I2I2"):pack(#body + 128, 0xA5E0, #frames, width,
    height,
    32, 1, 100, "", 0, 1, 1, 0, 0, 16, 16)
  formats.write("art/" .. name .. ".aseprite", header, zeros(128 - #header), body)
end

return formats
