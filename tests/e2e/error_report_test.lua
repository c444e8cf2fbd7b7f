-- What the error report of an exported game holds of the player's text.
local e2e = require "e2e"

-- It spreads the player's text to the message, the locals, the log and the traceback.
local game = e2e.folder { ["game.json"] = '{"id": "diary", "title": "Diary"}', ["main.lua"] = [[
local input, mode = ghost.input, ghost.app.args[1]
local text = ""
return {
  init = function()
    input.set_text_entry(mode == "type")
    if mode == "write" then ghost.save.write("name", { "secret" }) end
    if mode == "read" then text = ghost.save.read("name")[1] end
    if mode == "paste" then
      input.set_clipboard("secret")
      text = input.clipboard()
    end
  end,
  update = function()
    if ghost.app.tick == 2 then print("ready") end
    text = text .. input.text
    if input.pressed("key:s") and mode == "keys" then text = "secret" end
    if not input.pressed("key:return") then return end
    local entry = text
    ghost.log.warn("entry " .. entry)
    load("error('no page for ' .. ..., 0)", "=" .. entry)(entry)
  end,
}
]] }
local diary = e2e.path("diary")
e2e.ok { "export", game, "-o", diary }

local function fail(saves, mode, moves)
  local input = e2e.write(e2e.path("input"), moves .. "\n5 key:return 1\n")
  local result = e2e.run { program = diary, "--headless", "--ticks", 9, "--input", input,
    "--save-dir", saves, "--", mode }
  e2e.equal(result.status, 1)
  return result.err
end

local function assert_holds_no_text(saves)
  e2e.equal(e2e.shell("ls", saves .. "/error-report"), "error.log\n")
  local log = e2e.read(saves .. "/error-report/error.log")
  e2e.lacks(log, "secret")
  e2e.contains(log, "main.lua:20")
end

for mode, moves in pairs { type = "2 text:secret", keys = "2 key:s 1", paste = "", read = "" } do
  e2e.case("text stays out of the report: " .. mode, function()
    local saves = e2e.path("saves")
    e2e.contains(fail(saves, "write", "2 key:left 1\n2 key:space 1"), "a recording of this session")
    assert(e2e.exists(saves .. "/error-report/error.rec"))
    local told = fail(saves, mode, moves)
    e2e.contains(told, "no page for secret")
    e2e.contains(told, "the place of the error, and nothing that you typed or pasted")
    e2e.lacks(told, "F2")
    assert_holds_no_text(saves)
  end)
end

e2e.case("the player can agree to a full report", function()
  local display, saves = e2e.display(), e2e.path("saves")
  local run = display:start { program = diary, "--save-dir", saves, "--", "type" }
  display:focus("Diary")
  run:expect("ready")
  display:xdotool("type", "secret")
  display:xdotool("key", "Return")
  run:expect("press F2")
  assert_holds_no_text(saves)
  display:xdotool("key", "F2")
  run:expect("session: every key you pressed, all that you typed or pasted")
  e2e.contains(e2e.read(saves .. "/error-report/error.log"), "entry secret")
  local again = e2e.run { "replay", saves .. "/error-report/error.rec", game, "--headless" }
  e2e.contains(again.err, "no page for secret")
end)

e2e.finish()
