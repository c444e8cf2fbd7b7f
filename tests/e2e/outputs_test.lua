-- What the commands write must not replace a file of another kind, or another game's saves.
local e2e = require "e2e"

local FILES = { ["main.lua"] = "return {}", ["game.json"] = "{}", ["a.glsl"] = "mine",
  ["a_test.lua"] = "ghost.test.case('a', function() end)",
  ["paks.json"] = '{"paks": [{"out": "a.glsl", "files": ["main.lua"]}]}' }

-- Each ends where its output is named.
local COMMANDS = {
  "run . --headless --ticks 1 --record", "run . --headless --ticks 1 --screenshot",
  "run . --headless --ticks 1 --audio-out", "run . --headless --ticks 1 --profile", "test . --junit",
}

local function run(game, line)
  local words = { cwd = game }
  for word in line:gmatch("%S+") do words[#words + 1] = word end
  return e2e.run(words)
end

local function refused(game, line, file)
  local result = run(game, line)
  assert(result.status ~= 0, line)
  e2e.contains(result.err, file .. " exists and is no ")
  e2e.equal(e2e.read(game .. "/" .. file), FILES[file])
end

e2e.case("an output replaces no file of another kind", function()
  local game = e2e.folder(FILES)
  for _, command in ipairs(COMMANDS) do
    for _, file in ipairs { "main.lua", "game.json" } do refused(game, command .. " " .. file, file) end
  end
  refused(game, "pak create a.glsl main.lua", "a.glsl")
  refused(game, "pak build paks.json", "a.glsl")
end)

e2e.case("an output replaces an empty file, and one of its own kind under any name", function()
  local lines = { "pak create out main.lua", "pak create out main.lua --format classic",
    "pak create out main.lua --encrypt secret" }
  for _, command in ipairs(COMMANDS) do lines[#lines + 1] = command .. " out" end
  for _, line in ipairs(lines) do
    local game = e2e.folder(FILES)
    e2e.write(game .. "/out", "")
    for _ = 1, 2 do e2e.equal(run(game, line).status, 0) end
    assert(#e2e.read(game .. "/out") > 0, line)
  end
end)

e2e.case("two games of one script each, in one folder, have saves of their own", function()
  local script = 'print(ghost.save.read("a")) ghost.save.write("a", {}) return {}'
  local folder = e2e.folder { ["snake.lua"] = script, ["pong.lua"] = script }
  for _, name in ipairs { "snake.lua", "pong.lua" } do
    e2e.equal(run(folder, "run --headless --ticks 1 " .. name).out, "nil\n")
  end
end)

e2e.finish()
