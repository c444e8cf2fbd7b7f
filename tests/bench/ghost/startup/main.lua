-- One frame with one sprite. The runner times the whole process.
local image = require("bench").disc()

return {
  update = function()
    if ghost.app.tick == 2 or ghost.app.headless then ghost.app.quit(0) end
  end,
  draw = function() ghost.render.sprite(image, 100, 100) end,
}
