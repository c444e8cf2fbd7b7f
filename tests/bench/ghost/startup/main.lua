-- One frame with one sprite. The runner times the whole process.
local image = require("bench").disc()

return {
  update = function() ghost.app.quit(0) end, -- The last tick is still drawn and presented.
  draw = function() ghost.render.sprite(image, 100, 100) end,
}
