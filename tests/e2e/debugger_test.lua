-- Editor debugging. The cases are in tests/dap, where a real client of the protocol makes them.
local e2e = require "e2e"

if e2e.run { program = "node", "--version" }.status ~= 0 then e2e.skip("node is not installed") end
if not e2e.exists("tests/dap/node_modules/@vscode/debugadapter-testsupport") then
  e2e.skip("the client is not installed: run ./dev test, or npm ci in tests/dap")
end

e2e.case("a real client debugs games", function()
  local env = { GHOST = e2e.ghost, DISPLAY = e2e.display().name }
  e2e.ok { program = "node", "tests/dap/debugger.test.js", env = env }
end)

e2e.case("--debug takes a port, and --debug-wait needs it", function()
  local game = e2e.folder { ["main.lua"] = "return {}" }
  e2e.equal(e2e.run { "run", game, "--headless", "--debug", 70000 }.status, 2)
  e2e.contains(e2e.run { "run", game, "--headless", "--debug-wait" }.err, "needs --debug PORT")
end)

e2e.finish()
