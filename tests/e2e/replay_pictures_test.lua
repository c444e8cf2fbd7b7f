-- `ghost replay --frames` and `--gif`, and the key that saves a GIF.
local e2e = require "e2e"

local GAME = e2e.folder {
  ["game.json"] = '{"id": "dot", "title": "Dot", "width": 100, "height": 50}',
  ["main.lua"] = [[return {
    update = function() if ghost.app.tick % 30 == 0 then print("tick " .. ghost.app.tick) end end,
    draw = function() ghost.render.rect(ghost.app.tick, 0, 1, 4) end }]] }
local RECORDING = e2e.path("dot.rec")
e2e.ok { "run", GAME, "--headless", "--ticks", 60, "--record", RECORDING }

-- The size, and each frame's delay in hundredths of a second.
local function read_gif(path)
  local file = e2e.read(path)
  local magic, width, height = ("<c6I2I2"):unpack(file)
  e2e.equal(magic, "GIF89a")
  local function after_blocks(at)
    while file:byte(at) > 0 do at = at + file:byte(at) + 1 end
    return at + 1
  end
  local at, delays = 14, {}
  while file:byte(at) ~= 0x3B do
    if file:byte(at + 1) == 0xF9 then delays[#delays + 1] = ("<I2"):unpack(file, at + 4) end
    at = after_blocks(at + (file:byte(at) == 0x21 and 2 or 11 + 3 * 256))
  end
  e2e.contains(file, "NETSCAPE2.0\3\1\0\0")
  return width .. "x" .. height, delays
end

local function dot_in(folder, number, y)
  local image = e2e.image(("%s/%06d.png"):format(folder, number))
  for x = 0, image.width - 1 do
    if image:pixel(x, y) > 200 then return x, image end
  end
end

e2e.case("the chosen ticks are written at the chosen size, with bars", function()
  local frames, gif = e2e.path("frames"), e2e.path("dot.gif")
  local result = e2e.ok { "replay", RECORDING, GAME, "--frames", frames, "--gif", gif,
    "--from", 11, "--to", 22, "--size", "200x200" }
  e2e.contains(result.err, "tick 22 of 22 (100%)")
  local x, image = dot_in(frames, 1, 50)
  e2e.equal(x .. " " .. image.width .. " " .. image.height, "22 200 200")
  e2e.equal(dot_in(frames, 1, 49), nil)
  e2e.equal(dot_in(frames, 12, 50), 44)
  assert(not e2e.exists(frames .. "/000013.png"))
  local size, delays = read_gif(gif)
  e2e.equal(size .. " " .. table.concat(delays, " "), "200x200 3 4 3 3 4 3")
end)

e2e.case("--scrub drags the timeline over the live game", function()
  local frames = e2e.path("scrubbed")
  local game = e2e.folder { ["game.json"] = '{"width": 100, "height": 100}',
    ["main.lua"] = e2e.read(GAME .. "/main.lua") }
  local recording = e2e.path("tall.rec")
  e2e.ok { "run", game, "--headless", "--ticks", 60, "--record", recording }
  e2e.ok { "replay", recording, game, "--frames", frames, "--from", 60, "--scrub", 20 }
  assert(e2e.exists(frames .. "/000091.png") and not e2e.exists(frames .. "/000092.png"))
  e2e.equal(dot_in(frames, 46, 0) .. " " .. dot_in(frames, 91, 0), "40 20")
end)

e2e.case("bad flags are refused", function()
  local gif = e2e.path("no.gif")
  for complaint, flags in pairs {
    ["--size takes"] = { "--gif", gif, "--size", "100" },
    ["--to"] = { "--gif", gif, "--to", 61 },
    ["--from"] = { "--gif", gif, "--from", 9, "--to", 8 },
    ["need --frames or --gif"] = { "--from", 2 },
    ["is no GIF"] = { "--gif", GAME .. "/main.lua" },
  } do
    local result = e2e.run { "replay", RECORDING, GAME, table.unpack(flags) }
    e2e.equal(result.status, 2)
    e2e.contains(result.err, complaint)
  end
  assert(not e2e.exists(gif))
end)

e2e.case("F8 saves the last seconds as a GIF, and play goes on", function()
  local display, folder, recording = e2e.display(), e2e.folder { ["keep"] = "" }, e2e.path("f8.rec")
  local game = display:start { "run", GAME, "--record", recording, cwd = folder }
  display:focus("Dot")
  game:expect("tick 30\n")
  display:xdotool("key", "F8")
  game:expect("saved dot-1.gif")
  local size, delays = read_gif(folder .. "/dot-1.gif")
  e2e.equal(size, "100x50")
  assert(#delays >= 15 and #delays <= 300, #delays)
  local printed = game:out()
  e2e.wait("more ticks", function() return #game:out() > #printed end)
  game:signal("INT")
  e2e.equal(e2e.ok { "replay", recording, GAME, "--headless" }.out, game:wait().out)
end)

e2e.finish()
