-- Past each limit of docs/limits.md comes a refusal that names it, in bounded memory and time.
local e2e = require "e2e"
local bulk = require "bulk"

local CPU_SECONDS = 20

-- Sanitizers reserve more memory than any cap allows.
local function capped(game, options)
  local caps = e2e.sanitized and ""
    or ("ulimit -d %d && ulimit -t %d &&"):format((options.megabytes or 256) * 1024, CPU_SECONDS)
  return e2e.run { program = "sh", "-c", caps .. ' exec "$@"', "sh", e2e.ghost, "run", game,
    "--headless", "--no-draw", "--ticks", options.ticks or 1, "--save-dir", options.saves or e2e.path(),
    env = { LP_NUM_THREADS = 1 } } -- Each of a software renderer's threads has a stack.
end

local function game_of(body, files)
  files = files or {}
  files["main.lua"] = "return { update = function() " .. body .. " end }"
  return e2e.folder(files)
end

-- For a case whose setting up may take longer than a tick is allowed, under a sanitizer.
local function patient() return { ["game.json"] = '{"limits": {"tick_seconds": 600}}' } end

local function refuses(body, files, message, options)
  local result = capped(game_of(body, files), options or {})
  e2e.contains(result.err, message)
  e2e.equal(result.status, 1)
end

local function allows(body, files, options)
  local result = capped(game_of(body, files), options or {})
  e2e.equal(result.err, "")
  e2e.equal(result.status, 0)
end

e2e.case("Lua memory", function()
  local files = { ["game.json"] = '{"limits": {"lua_megabytes": 32}}' }
  refuses("local t = {} for i = 1, 1e9 do t[i] = {} end", files, "32 MB")
  refuses("local s = ('x'):rep(2000 << 20)", nil, "1024 MB")
end)

e2e.case("all the process's memory", function()
  local files = { ["game.json"] = '{"limits": {"total_megabytes": 128, "tick_seconds": 600}}' }
  local grow = "local _ = ghost.world.spawn { image = ghost.render.label { text = ('word '):rep(20000) } }.image.width"
  refuses("while true do pcall(function() " .. grow .. " end) end", files, "128 MB in all", { megabytes = 1024 })
  refuses(grow, files, "128 MB in all", { megabytes = 1024, ticks = 100000 })
end)

e2e.case("emitters that are done give their memory back", function()
  -- Under the cap, one that found no memory would have no particles.
  allows([[ghost.particles.emitter { max = 200000, lifetime = 0.02, burst = 200000 }
    assert(ghost.particles.count >= 200000)]], nil, { ticks = 50 })
end)

e2e.case("an overlap watch that memory ran out for is dropped", function()
  allows([[
    for _ = 1, 2 do ghost.world.spawn { radius = 5, tags = "a" } end
    local function watch() while true do ghost.world.on_overlap("a", "a", type) end end
    local ballast
    pcall(function() while true do ballast = { ballast } end end)
    local ok, why = pcall(watch)
    ballast = nil
    assert(not ok and why:find("memory"), why)]], { ["game.json"] = '{"limits": {"lua_megabytes": 4}}' })
end)

e2e.case("time a tick", function()
  refuses("while true do end", { ["game.json"] = '{"limits": {"tick_seconds": 0.1}}' }, "0.1 seconds")
  refuses("ghost.app.set_time_scale(100) for _ = 1, 1e4 do ghost.timer.every(0.001, os.date) end",
    { ["game.json"] = '{"limits": {"tick_seconds": 0.1}}' }, "0.1 seconds", { ticks = 2 })
end)

e2e.case("events in a tick", function()
  refuses([[for _ = 1, 360 do ghost.world.spawn { radius = 5, tags = "a" } end
    for _ = 1, 32 do ghost.world.on_overlap("a", "a", type, "stay") end]],
    patient(), "more than 2000000", { megabytes = 1024 })
end)

e2e.case("a recording's size", function()
  local game = game_of([[
    ghost.save.write_file("a", ("x"):rep(1 << 20):rep(60) .. ghost.app.tick)
    ghost.save.read_file("a")]])
  local result = e2e.run { "run", game, "--headless", "--ticks", 20, "--record", "/dev/null" }
  e2e.contains(result.err, "ends early, at the limit of 1024 MB")
end)

e2e.case("image size", function()
  local body = "ghost.assets.texture('a.bmp')"
  allows(body, { ["a.bmp"] = bulk.bmp(16384, 1) })
  refuses(body, { ["a.bmp"] = bulk.bmp(16385, 1) }, "16384")
  refuses(body, { ["a.bmp"] = bulk.bmp(8193, 8192) }, "8192")
end)

e2e.case("archive entries and unpacked size", function()
  local body = "ghost.pak.mount('a.zip')"
  local one = bulk.zip(1, 0)
  allows(body, { ["a.zip"] = one })
  local many = one:gsub(string.pack("<I8I8", 1, 1), string.pack("<I8I8", 1000001, 1000001))
  refuses(body, { ["a.zip"] = many }, "limit of 1000000")
  refuses(body, { ["a.zip"] = bulk.zip(1, (1 << 30) + 1) }, "limit of 1024 MiB")
  refuses(body, { ["a.zip"] = bulk.zip(65, 1 << 30) }, "limit of 64 GiB")
end)

e2e.case("JSON nesting", function()
  local function nested(depth) return { ["a.json"] = ("["):rep(depth) .. ("]"):rep(depth) } end
  allows("ghost.assets.json('a.json')", nested(200))
  refuses("ghost.assets.json('a.json')", nested(201), "limit of 200")
  refuses("ghost.assets.json('a.json')", nested(1000000), "limit of 200")
  refuses("assert(ghost.json.decode(('['):rep(1e6)))", nil, "limit of 200")
  refuses("local t for _ = 1, 1e5 do t = { t } end ghost.json.encode(t)", nil, "limit of 200")
end)

e2e.case("XML nesting", function()
  local groups = ("<group>"):rep(100000) .. ("</group>"):rep(100000)
  refuses("ghost.assets.map('a.tmx')", { ["a.tmx"] = bulk.tmx(1, 1, groups) }, "limit of 100")
end)

e2e.case("map size", function()
  local body = "ghost.assets.map('a.tmx')"
  allows(body, { ["a.tmx"] = bulk.tmx(16384, 16384, "") })
  refuses(body, { ["a.tmx"] = bulk.tmx(16385, 1, "") }, "16384")
  refuses(body, { ["a.tmx"] = bulk.tmx(1, 1, ("<objectgroup/>"):rep(1025)) }, "1024")
  refuses([[
    local layers = {}
    for i = 1, 8 do layers[i] = { name = "layer " .. i } end
    local map = ghost.assets.new_map { width = 16384, height = 16384, tile_width = 8,
      tile_height = 8, layers = layers, tileset = ghost.assets.texture("a.bmp") }
    for y = 0, 16383, 32 do
      for x = 0, 16383, 32 do ghost.assets.set_tile(map, 1, x, y, 1) end
    end
  ]], { ["a.bmp"] = bulk.bmp(8, 8) }, "256 MiB", { megabytes = 512 })
end)

e2e.case("bodies", function()
  refuses([[
    for i = 0, 250000 do
      ghost.physics.body { type = "static", x = i % 500 * 40, y = i // 500 * 40, circle = 4 }
    end
  ]], patient(), "250000", { megabytes = 768 })
end)

e2e.case("shapes and joints of one body", function()
  local shapes = [[local shapes = {}
    for i = 1, %d do shapes[i] = { circle = 1, offset = { i * 4, 0 } } end
    local body = ghost.physics.body { type = "%s", shapes = shapes } ]]
  allows(shapes:format(4096, "dynamic"))
  allows(shapes:format(4097, "static"))
  local message = "too many shapes on one dynamic body: the limit is 4096"
  refuses(shapes:format(4096, "dynamic") .. "ghost.physics.add_shape(body, { circle = 1 })", patient(), message)
  refuses(shapes:format(4097, "static") .. "ghost.physics.configure(body, { type = 'dynamic' })", patient(), message)
  local joints = [[local physics = ghost.physics
    local hub, last = physics.body { type = "static", circle = 1 }
    local function join(x)
      last = physics.joint { type = "distance", body = physics.body { x = x, circle = 1 }, to = hub }
    end
    for i = 1, 4097 do join(i * 4) end ]]
  message = "too many joints on one dynamic body: the limit is 4096"
  refuses(joints .. "physics.configure(hub, { type = 'dynamic' })", patient(), message)
  joints = joints .. "physics.destroy(last) physics.configure(hub, { type = 'dynamic' }) "
  allows(joints, patient())
  refuses(joints .. "join(-4)", patient(), message)
end)

e2e.case("bodies in one place", function()
  local ignoring = "for _ = 1, %d do ghost.physics.body { circle = 4, layer = 'a', ignores = 'a' } end"
  allows(ignoring:format(1000), patient())
  allows([[local shapes = {}
    for i = 1, 3100 do shapes[i] = { circle = 4 } end
    ghost.physics.body { shapes = shapes }]], patient(), { megabytes = 512 })
  refuses(ignoring:format(10000), patient(), "even if they ignore each other, the limit is about 3000")
  refuses([[
    for _ = 1, 5000 do ghost.physics.body { type = "static", box = { 32, 32 } } end
    for _ = 1, 100 do ghost.physics.body { circle = 8 } end]], patient(), "the limit is about 500")
end)

e2e.case("entities", function()
  refuses("for _ = 0, 2000000 do ghost.world.spawn() end",
    patient(), "2000000", { megabytes = 1024 })
end)

e2e.case("the size of a save", function()
  refuses("ghost.save.write_file('a', ('x'):rep((64 << 20) + 1))", nil, "limit of 64 MiB",
    { megabytes = 384 })
  refuses([[
    local piece, data = ("x"):rep(1 << 20), {}
    for i = 1, 100000 do data[i] = piece end
    ghost.save.write("a", data)
  ]], nil, "limit of 64 MiB", { megabytes = 384 })
end)

e2e.case("the size of a save folder; a full one still takes what does not grow", function()
  local options = { saves = e2e.folder({ ["deep/er/sparse"] = "" }, "saves") }
  e2e.shell(("truncate -s %d deep/er/sparse"):format((2 << 30) - 10), options.saves)
  refuses("ghost.save.write_file('a', '123456') ghost.save.write_file('b', '12345')", nil,
    "/b: the save folder would pass its limit of 2 GiB", options)
  refuses("ghost.save.write('slot', {})", nil, "limit of 2 GiB", options)
  allows([[
    for _ = 1, 3 do ghost.save.write_file("a", "1234567890") end
    ghost.save.delete_file("deep")
    ghost.save.write("slot", {})
  ]], nil, options)
end)

e2e.case("the files in a save folder", function()
  local options = { saves = e2e.folder({}, "saves") }
  e2e.shell("seq 49999 | xargs touch", options.saves)
  refuses("ghost.save.write_file('a', '') ghost.save.write_file('b', '')", nil,
    "/b: the save folder would pass its limit of 50000 files", options)
end)

e2e.finish()
