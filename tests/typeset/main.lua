-- A row for each script, in Debian's fonts, which the tests copy in. rows.txt has a font and a text
-- in each line. The last mixes directions.
local assets, render = ghost.assets, ghost.render
local rows, sizes = {}, {}

for i, line in ipairs(assets.lines("rows.txt")) do
  local file, text = line:match("/(%S+) (.*)")
  rows[i] = { text = text, font = assets.font(file, 48) }
  sizes[i] = table.concat({ render.measure_text(text, rows[i].font) }, "x") .. "/"
    .. table.concat({ render.measure_text(text, assets.font(file, 13), 60) }, "x")
end
print("sizes " .. table.concat(sizes, " "))

return { draw = function()
  for i, row in ipairs(rows) do render.text(row.text, 20, i * 105 - 40 - row.font.baseline, row.font) end
end }
