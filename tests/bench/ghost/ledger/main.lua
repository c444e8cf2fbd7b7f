-- Writes a list of records as JSON, and reads it back.
local bench = require "bench"

local count = bench.size(500)
local entries, copy = bench.scatter(count), {}
for i, entry in ipairs(entries) do entry.owner, entry.gold, entry.paid = "trader " .. i, i * 7, i % 2 == 0 end

local function update() copy = ghost.json.decode(ghost.json.encode(entries)) end

local function extra() return ("x=%.3f"):format(copy[count].x) end

return bench.run { name = "ledger", n = count, frames = 40, update = update, extra = extra }
