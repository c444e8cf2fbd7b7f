-- Writes a list of records as JSON, and reads it back.
local bench = require "bench"

local count = bench.size(500)
-- LÖVE has no JSON. This is the least that reads these records: it knows no escapes.
local function encode(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts, is_list = {}, value[1] ~= nil
  for key, item in pairs(value) do parts[#parts + 1] = (is_list and "" or encode(key) .. ":") .. encode(item) end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local function decode(text, at)
  local first = text:sub(at, at)
  if first == '"' then return text:match('^"([^"]*)"()', at) end
  if first ~= "[" and first ~= "{" then
    local word, after = text:match("^([^,%]}]+)()", at)
    return tonumber(word) or word == "true", after
  end
  local made = {}
  repeat
    local key = #made + 1
    if first == "{" then key, at = decode(text, at + 1) end
    made[key], at = decode(text, at + 1)
  until text:sub(at, at) ~= ","
  return made, at + 1
end

local entries, copy = bench.scatter(count), {}
for i, entry in ipairs(entries) do entry.owner, entry.gold, entry.paid = "trader " .. i, i * 7, i % 2 == 0 end

local function update() copy = decode(encode(entries), 1) end

local function extra() return ("x=%.3f"):format(copy[count].x) end

return { n = count, frames = 40, update = update, extra = extra }
