-- The tutorial can be followed as written, and "Coming from LÖVE" names only what exists.
local e2e = require "e2e"

local steps, test_file = {}, nil
for kind, code in e2e.read("docs/tutorial.md"):gmatch("\n```lua([^\n]*)\n(.-)\n```") do
  if kind == "" then steps[#steps + 1] = code else test_file = code end
end

local function new_game()
  local game = e2e.path("starfall")
  e2e.ok { "new", game }
  return game
end

local function replaced(text, old, new)
  local first, last = assert(text:find(old, 1, true))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

e2e.case("each step reloads into the game that is running", function()
  local game = new_game()
  e2e.write(game .. "/main.lua", 'print("started") ' .. e2e.read(game .. "/main.lua"))
  local process = e2e.start { "run", game, "--headless", "--pace", "realtime", "--keep-going",
    "--save-dir", e2e.path() }
  process:expect("started")
  for number, code in ipairs(steps) do
    local report = [[
      local draw = game.draw
      function game.draw() draw() print("step %d", ghost.world.count_tagged("basket")) end
      return game]]
    e2e.write(game .. "/main.lua", replaced(code, "return game", report:format(number)))
    process:expect(("step %d\t%d"):format(number, math.min(number - 1, 1)))
  end
  e2e.lacks(process:err(), "error")
end)

e2e.case("the finished game passes its tests and the check, and runs when exported", function()
  local game = new_game()
  assert(os.remove(game .. "/chase.lua") and os.remove(game .. "/chase_test.lua"))
  e2e.write(game .. "/main.lua", steps[#steps])
  e2e.write(game .. "/main_test.lua", test_file)
  e2e.contains(e2e.ok { "test", ".", cwd = game }.out, "2 passed")
  e2e.ok { "check", ".", cwd = game }
  local program = e2e.path("Starfall")
  e2e.ok { "export", ".", "-o", program, cwd = game }
  e2e.equal(e2e.ok { program = program, "--headless", "--ticks", 600 }.err, "")

  e2e.write(game .. "/main.lua", replaced(steps[#steps], "on_remove = miss", ""))
  e2e.contains(e2e.run { "test", ".", cwd = game }.out, "1 passed, 1 failed")
end)

e2e.case("every name of Ghost's in docs/love.md exists", function()
  local lines = {}
  for name in e2e.read("docs/love.md"):gmatch("`(ghost%.[%w_.]+)") do
    lines[#lines + 1] = ("assert(%s ~= nil, %q)"):format(name, name)
  end
  assert(#lines > 100)
  local game = e2e.folder { ["main.lua"] = table.concat(lines, "\n") .. "\nreturn {}" }
  e2e.ok { "run", game, "--headless", "--ticks", 0 }
end)

e2e.finish()
