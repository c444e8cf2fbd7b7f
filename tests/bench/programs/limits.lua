-- Does each limited job at a usual size and at ten times that, to show that neither processor time
-- nor memory grows faster than the job. Memory is the peak, less that of the job at size 1.
package.path = "tests/e2e/support/?.lua;tests/bench/?.lua;" .. package.path
local e2e = require "e2e"
local bulk = require "bulk"
local sized = require "sized"

local ROUNDS = 9 -- Each runs both sizes, so that a drift in speed falls on both. Medians count.

-- See sized.lua.
local JOBS = {
  { "lua_tables", 200000, code = "local t = {} for i = 1, N do t[i] = { i } end" },
  { "image_rows", 512, code = "ghost.assets.texture('a.png')", files = function(n)
    return { ["a.png"] = e2e.shell(("convert -size 2048x%d gradient: PNG32:-"):format(n)) }
  end },
  { "archive_entries", 90000, code = "ghost.pak.mount('a.zip')", files = function(n)
    return { ["a.zip"] = bulk.zip(n, 0) }
  end },
  { "archive_megabytes", 8, code = "ghost.pak.mount('a.zip') ghost.assets.text('a.txt')",
    files = function(n)
      local folder = e2e.folder { ["a.txt"] = ("sixteen letters\n"):rep(n << 16) }
      return { ["a.zip"] = e2e.shell("zip -q a.zip a.txt && cat a.zip", folder) }
    end },
  { "json_nesting", 19, code = "ghost.assets.json('a.json')", files = function(n)
    return { ["a.json"] = "[" .. (("["):rep(n) .. ("]"):rep(n)):rep(2000, ",") .. "]" }
  end },
  { "xml_nesting", 9, code = "ghost.assets.map('a.tmx')", files = function(n)
    return { ["a.tmx"] = bulk.tmx(1, 1, (("<a>"):rep(n) .. ("</a>"):rep(n)):rep(10000)) }
  end },
  { "map_rows", 512, code = "ghost.assets.map('a.tmx')", files = function(n)
    local layers = '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.bmp"/>'
      .. '</tileset><layer width="1024" height="%d"><data encoding="csv">%s</data></layer>'
    local text = bulk.tmx(1024, n, layers:format(n, ("1"):rep(1024 * n, ",")))
    return { ["a.tmx"] = text, ["a.bmp"] = bulk.bmp(8, 8) }
  end },
  { "bodies", 5000, code = [[
    for i = 1, N do ghost.physics.body { x = i % 250 * 40, y = i // 250 * 40, circle = 4 } end]] },
  { "entities", 100000, code = [[
    local options = {}
    for i = 1, N do
      options.x, options.y = i % 1000 * 8, i // 1000 * 8
      ghost.world.spawn(options)
    end]] },
  { "save_tables", 20000, setup = "local t = {} for i = 1, N do t[i] = { id = i, hp = 0.5 } end",
    code = "ghost.save.write('a', t) assert(#ghost.save.read('a') == N)" },
  { "save_files", 100, code = "for i = 1, N do ghost.save.write_file('file ' .. i, 'x') end" },
}

local function measure(game)
  local result = e2e.ok { program = "/usr/bin/time", "-f", "%M", e2e.ghost, "run", game,
    "--headless", "--no-draw", "--ticks", 3, "--save-dir", e2e.path() }
  return { ms = sized.time(result.out), mb = tonumber(result.err) / 1024 }
end

for _, job in ipairs(JOBS) do
  local name, size = table.unpack(job)
  e2e.case(name, function()
    local base = measure(sized.game(job, 1)).mb
    local usual_game, large_game, rounds = sized.game(job, size), sized.game(job, size * 10), {}
    for i = 1, ROUNDS do rounds[i] = { measure(usual_game), measure(large_game) } end
    local line = "limits job=%s size=%d cpu_ms=%.1f time_ratio=%.1f mb=%.1f tenfold_mb=%.1f"
    print(line:format(name, size,
      sized.median(rounds, function(usual) return usual.ms end),
      sized.median(rounds, function(usual, large) return large.ms / usual.ms end),
      sized.median(rounds, function(usual) return usual.mb - base end),
      sized.median(rounds, function(_, large) return large.mb - base end)))
  end)
end
e2e.finish()
