-- What is kept between runs: the best dives.
local records = { PLACES = 5 }

local SLOT, VERSION = "records", 1

---@class Record
---@field name string
---@field score integer
---@field level integer

records.kept = {
  version = VERSION,
  best = {}, ---@type Record[]
  name = "AAA", -- The last one entered.
  deepest = 1, -- A dive may start at any level that has been reached.
}

function records.load()
  local saved = ghost.save.read(SLOT)
  if saved and saved.version == VERSION then records.kept = saved end
  if saved and saved.muted then ghost.audio.set_bus_volume("master", 0) end -- Until it is set anew.
end

---A full disk is no reason to stop the game.
function records.save()
  local ok, problem = pcall(ghost.save.write, SLOT, records.kept)
  if not ok then ghost.log.warn(problem) end
end

---Notes a finished dive under the last name entered.
---@param score integer
---@param level integer
---@return integer? place Among the best, if it is.
function records.add(score, level)
  local kept, place = records.kept, 1
  while kept.best[place] and kept.best[place].score >= score do place = place + 1 end
  local ranks = score > 0 and place <= records.PLACES
  if ranks then
    table.insert(kept.best, place, { name = kept.name, score = score, level = level })
  end
  kept.best[records.PLACES + 1] = nil
  kept.deepest = math.max(kept.deepest, level)
  records.save()
  return ranks and place or nil
end

---@param place integer
---@param name string
function records.sign(place, name)
  records.kept.best[place].name, records.kept.name = name, name
  records.save()
end

return records
