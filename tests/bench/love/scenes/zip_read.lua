-- Each frame mounts a zip of small files, reads every one by name, and unmounts it.
local bench = require "bench"
local files = love.filesystem

local count, names, bytes = bench.size(10000), {}, 0
for i = 1, count do names[i] = string.format("pack/d%02d/f%05d.txt", (i - 1) % 100, i - 1) end

-- LÖVE mounts only what lies in its own folders.
local prepared = assert(io.open(bench.args[3] .. "/pack.zip", "rb"))
assert(files.write("pack.zip", prepared:read("*a")))
prepared:close()

local function update()
  assert(files.mount("pack.zip", "pack"))
  bytes = 0
  for _, name in ipairs(names) do bytes = bytes + #assert(files.read(name)) end
  assert(files.unmount("pack.zip"))
end

return {
  n = count, frames = 5, warm_up = 0, update = update,
  extra = function() return "bytes=" .. bytes end,
}
