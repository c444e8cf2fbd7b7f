-- Jobs on threads: whichever tick they end on, the run replays and rolls back exactly.
local e2e = require "e2e"

local game = e2e.folder {
  ["work.lua"] = e2e.read("tests/lua/job/work.lua"),
  ["loud.lua"] = "return { say = function(word) print(word, 1) end }",
  ["main.lua"] = [[
    local job, jobs, left = ghost.job, {}, 5
    local endless = job.run("work", "endless")
    job.run("work", "endless") -- It is still running when the game ends.
    for i = 1, 4 do jobs[i] = job.run("work", "generate", i * 400000) end
    jobs[5] = job.run("loud", "say", "hello")
    return { update = function()
      for i, each in pairs(jobs) do
        if each.done then
          print(i, each.error or each.result and each.result[3], "at tick", ghost.app.tick)
          ghost.debug.watch(ghost.app.tick)
          jobs[i], left = nil, left - 1
        end
      end
      if ghost.app.tick == 3 then job.cancel(endless) end
      if left == 0 and endless.done then ghost.app.quit() end
    end }]],
}

e2e.case("a run with threads replays, and passes the rollback check", function()
  local recording = e2e.path("run.rec")
  local out = e2e.ok { "run", game, "--headless", "--pace", "realtime", "--no-draw", "--check-rollback", 8,
    "--record", recording }.out
  e2e.contains(out, "4\t1280000800000\t")
  e2e.equal(select(2, out:gsub("hello\t1\n", "")), 1)
  e2e.equal(e2e.ok { "replay", recording, game, "--headless", "--no-draw" }.out, out)
end)

e2e.case("a fast headless run ends each job on the same tick every time", function()
  local words = { "run", game, "--headless", "--no-draw" }
  e2e.equal(e2e.ok(words).out, e2e.ok(words).out)
end)

e2e.finish()
