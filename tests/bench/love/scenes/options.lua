-- A window of rows, each a check box, a slider and a button.
local bench = require "bench"

local count = bench.size(20)
local graphics, tick = love.graphics, 0

-- LÖVE has no widgets. These only find the mouse and draw, with no layout, focus or keys.
local function widget(label, x, y, width, filled)
  local mouse_x, mouse_y = love.mouse.getPosition()
  local over = mouse_x >= x and mouse_x < x + width and mouse_y >= y and mouse_y < y + 24
  graphics.setColor(0.2, 0.2, over and 0.5 or 0.3)
  graphics.rectangle("fill", x, y, width, 24, 4)
  graphics.setColor(0.4, 0.6, 1)
  if filled > 0 then graphics.rectangle("fill", x, y, width * filled, 24, 4) end
  graphics.setColor(1, 1, 1)
  graphics.printf(label, x, y + 5, 255, "center")
end

local function update() tick = tick + 1 end

local function draw()
  graphics.setColor(0.1, 0.1, 0.15)
  graphics.rectangle("fill", 0, 0, 800, 600, 4)
  for i = 1, count do
    local level = (tick + i * 7) % 100
    widget("Channel " .. i, 8, i * 28, 24, i % 3 == 0 and 1 or 0)
    widget("Level " .. i .. "  " .. level, 272, i * 28, 255, level / 100)
    widget("Reset " .. i, 536, i * 28, 255, 0)
  end
end

return { n = count, update = update, draw = draw }
