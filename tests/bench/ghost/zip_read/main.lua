-- Mounts an archive of small files from the save folder, where `prepare` puts it, and reads each by
-- name. Arguments: the count, then "zip" or "pak". A frame is one pass, in CPU time: update_ms is
-- the mount and draw_ms the reads.
local pak, clock = ghost.pak, ghost.debug.clock

local PASSES = 5

---@param seconds number[]
---@return number milliseconds
local function median(seconds)
  table.sort(seconds)
  return seconds[(#seconds + 1) // 2] * 1000
end

local game = {}

function game.init()
  local count, kind = tonumber(ghost.app.args[1]) or 10000, ghost.app.args[2] or "zip"
  local names = {}
  for i = 0, count - 1 do names[i + 1] = ("pack/d%02d/f%05d.txt"):format(i % 100, i) end

  local totals, mounts, reads, bytes = {}, {}, {}, 0
  for pass = 1, PASSES do
    local start = clock("cpu")
    local mounted = pak.mount("pack." .. kind, { at = "pack" })
    local opened = clock("cpu")
    bytes = 0
    for i = 1, count do bytes = bytes + #pak.read(names[i]) end
    local finish = clock("cpu")
    pak.unmount(mounted)
    totals[pass], mounts[pass], reads[pass] = finish - start, opened - start, finish - opened
  end
  print(("zip_read n=%d ms_per_frame=%.4f update_ms=%.4f draw_ms=%.4f bytes=%d"):format(
    count, median(totals), median(mounts), median(reads), bytes))
  ghost.app.quit()
end

return game
