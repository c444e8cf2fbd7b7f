-- One frame with one sprite. The runner times the whole process.
local image = require("bench").disc()

return { n = 1, frames = 1, warm_up = 0, draw = function() love.graphics.draw(image, 100, 100) end }
