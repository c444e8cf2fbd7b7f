-- The game of reads.rec, which reads a save in every tick, and changes it once.
local game = {}
local reads = { first = 0, second = 0 }

local function save(name) ghost.save.write("one", { name = name, map = ("grass "):rep(3500) }) end

function game.init()
  save("first")
  game.year, game.has_main = os.date("%Y"), ghost.pak.has("main.lua")
end

function game.draw() game.slots = ghost.save.list() end

function game.update()
  local name = ghost.save.read("one").name
  reads[name] = reads[name] + 1
  if ghost.app.tick == 60 then save("second") end
  if ghost.app.tick == 100 then
    print(("first\t%d\nsecond\t%d"):format(reads.first, reads.second))
  end
end

return game
