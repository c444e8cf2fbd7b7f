local work = {}

function work.echo(data) return data end

function work.sum(count)
  local total = 0
  for i = 1, count do total = total + i end
  return total
end

function work.generate(count)
  local numbers = coroutine.wrap(function()
    local inner = coroutine.create(work.sum)
    for i = 1, 3 do coroutine.yield(i == 2 and select(2, coroutine.resume(inner, count)) or work.sum(count)) end
  end)
  local list = { numbers(), numbers(), numbers() }
  table.sort(list, function(a, b) return a + work.sum(count) < b end)
  return list
end

function work.endless()
  while true do pcall(work.sum, math.maxinteger) end
end

function work.fail() error("no luck") end
function work.closure() return { f = print } end

function work.look_around()
  rawset(_G, "leak", true)
  collectgarbage()
  return { io = io ~= nil, os = os ~= nil, render = pcall(function() return ghost.render end),
    json = ghost.json.encode { 1 }, vector = ghost.vec2(3, 4), roll = math.random(1 << 40) }
end

return work
