-- The game that the debugger's target stops in.
local player = { name = "ana", items = { "key", "map" }, [true] = 0.5 }

local function grow(amount, ...)
  local before = player.size or 0
  player.size = before + amount + select("#", ...)
end

return { update = function()
  coroutine.wrap(grow)(1, player, ghost.camera)
  grow(2)
end }
