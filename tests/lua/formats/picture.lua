-- Pictures as text, for comparing.
local picture = {}

local LETTERS = {
  ["\255\0\0\255"] = "r", ["\0\255\0\255"] = "g", ["\0\0\255\255"] = "b",
  ["\255\255\0\255"] = "y", ["\255\255\255\255"] = "w", ["\0\0\0\255"] = "k",
}

--- A letter for each pixel of a texture or a frame, and a space between rows. "." is transparent.
function picture.letters(image)
  local is_frame = tostring(image):find("ghost.Frame", 1, true)
  local texture = is_frame and image.texture or image
  local left, top = is_frame and image.x or 0, is_frame and image.y or 0
  local pixels, rows = ghost.assets.pixels(texture), {}
  for y = top, top + image.height - 1 do
    local at = (y * texture.width + left) * 4
    rows[#rows + 1] = pixels:sub(at + 1, at + image.width * 4):gsub("....", function(pixel)
      if pixel:byte(4) == 0 then return "." end
      return LETTERS[pixel] or ("(%08x)"):format((">I4"):unpack(pixel))
    end)
  end
  return table.concat(rows, " ")
end

--- The letters of each frame of a sheet.
function picture.frames(sheet)
  local frames = {}
  for i = 1, sheet.frame_count do frames[i] = picture.letters(ghost.assets.frame(sheet, i)) end
  return frames
end

--- The FNV-1a hash of a texture's pixels.
function picture.hash(texture)
  local pixels, hash = ghost.assets.pixels(texture), 0x811c9dc5
  for i = 1, #pixels do hash = (hash ~ pixels:byte(i)) * 0x01000193 & 0xffffffff end
  return ("%08x"):format(hash)
end

return picture
