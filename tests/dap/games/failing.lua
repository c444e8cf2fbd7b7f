local game = {}

local function fail(clue)
  error("inside " .. clue)
end

local function look_up(nothing, clue)
  return nothing.field + clue
end

function game.update()
  pcall(fail, 0)
  local dying = coroutine.create(fail)
  coroutine.resume(dying, 1)
  coroutine.resume(dying, 1)
  look_up(nil, 2)
end

return game
