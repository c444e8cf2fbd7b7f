-- Talks to sample.c or sample.js, and ends once the store has answered.
local game = {}

function game.init()
  if not ghost.plugin.available then
    print("no store")
    return ghost.app.quit()
  end
  ghost.events.on("plugin", function(name, text)
    print(name, text)
    if name == "player" then ghost.plugin.call("unlock", "first-win") end
    if name == "unlocked" then ghost.app.quit() end
  end)
  ghost.plugin.call("player")
end

return game
