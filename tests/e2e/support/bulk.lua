-- Files of any size, for going past a limit and for measuring below one.
local bulk = {}

-- A black BMP whose run-length data ends at once, so that only its header is large.
function bulk.bmp(width, height)
  local info = string.pack("<I4i4i4I2I2I4I4i4i4I4I4", 40, width, height, 1, 8, 1, 2, 0, 0, 1, 0)
  return string.pack("<c2I4I4I4", "BM", 60, 0, 58) .. info .. "\0\0\0\0" .. "\0\1"
end

-- A zip of `count` entries with no data, each of which claims to unpack to `size` bytes.
function bulk.zip(count, size)
  local method, stored = size > 0 and 8 or 0, size // 1000
  local body = string.pack("<c4c26", "PK\3\4", "") .. ("\0"):rep(stored)
  local index = {}
  for i = 1, count do
    local name = ("%d/%d"):format(i // 100, i)
    index[i] = string.pack("<c4I2I2I2I2I4I4I4I4I2c12I4", "PK\1\2", 20, 20, 0, method, 0, 0, stored,
      size, #name, "", 0) .. name
  end
  index = table.concat(index)
  return body .. index
    .. string.pack("<c4I8I2I2I4I4I8I8I8I8", "PK\6\6", 44, 45, 45, 0, 0, count, count, #index, #body)
    .. string.pack("<c4I4I8I4", "PK\6\7", 0, #body + #index, 1)
    .. string.pack("<c4I4i2i2i4i4I2", "PK\5\6", 0, -1, -1, -1, -1, 0)
end

-- A Tiled map around `layers`, which is XML.
function bulk.tmx(width, height, layers)
  return ('<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">'
    .. '%s</map>'):format(width, height, layers)
end

return bulk
