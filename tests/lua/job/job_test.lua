local test, job = ghost.test, ghost.job

local function finish(name, data)
  local running = job.run("work", name, data)
  test.equal(running.done, false)
  local _, ticks = test.wait(function() return running.done end)
  return running, ticks
end

test.case("data and the result are copies", function()
  local data = { 1, 2.5, "three", deep = { true } }
  local done = finish("echo", data)
  test.equal(done.result, data)
  assert(done.result ~= data and done.result == done.result and done.error == nil)
  test.equal(finish("echo", "text").result, "text")
  test.equal(finish("echo").result, nil)
end)

test.case("long work spans ticks, also inside coroutines and a sort", function()
  local done, ticks = finish("generate", 3000000)
  local sum = 3000000 * 3000001 // 2
  test.equal(done.result, { sum, sum, sum })
  assert(ticks > 3, ticks)
end)

test.case("a failure is the job's error", function()
  assert(finish("fail").error:find("^work.lua:%d+: no luck"))
  assert(finish("missing").error:find("the module 'work' has no function 'missing'"))
  assert(finish("closure").error:find("result.f"))
  local lost = job.run("nowhere", "f")
  test.wait(function() return lost.done end)
  assert(lost.error:find("nowhere.lua"), lost.error)
  test.fails(function() job.run("work", "echo", { print }) end, "data[1]")
end)

test.case("a job has its own globals, and only the modules that compute", function()
  local first, second = finish("look_around").result, finish("look_around").result
  test.equal({ first.io, first.os, first.render, first.json }, { false, false, false, "[1]" })
  test.equal(first.vector + first.vector, ghost.vec2(6, 8))
  assert(first.roll ~= second.roll)
  test.equal(rawget(_G, "leak"), nil)
end)

test.case("cancelling stops an endless job, and lets one that waits start", function()
  local endless = {}
  for i = 1, 8 do endless[i] = job.run("work", "endless") end
  local ninth = job.run("work", "sum", 4)
  test.ticks(2)
  test.equal(ninth.done, false)
  job.cancel(endless[3])
  test.equal({ endless[3].done, endless[3].error, endless[4].done }, { true, "cancelled", false })
  test.ticks(1)
  job.cancel(ninth)
  test.equal({ ninth.result, ninth.error }, { 10 })
end)
