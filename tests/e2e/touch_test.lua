-- Touch through the executable: input scripts, recordings, game.json's controls, and --touch.
local e2e = require "e2e"

local REPORTER = [[
local input, list, last = ghost.input, {}, nil
return { update = function()
  local words = { input.device(), input.label("jump") }
  for _, touch in ipairs((input.touches(list))) do
    words[#words + 1] = ("%d:%g,%g%s"):format(touch.id, touch.x, touch.y, touch.pressed and "!" or "")
  end
  if input.down("mouse:left") then
    words[#words + 1] = ("mouse:%g,%g"):format(input.mouse_x, input.mouse_y)
  end
  if input.down("jump") then words[#words + 1] = "jump" end
  if input.pressed("back") then ghost.app.quit(0) end
  local line = table.concat(words, " ")
  if line ~= last then print(line) end
  last = line
end }
]]

local function game_with(touch)
  return e2e.folder { ["main.lua"] = REPORTER, ["game.json"] =
    '{"title": "Fingers", "width": 844, "height": 390, "actions": {"jump": "key:j"},\n"touch": '
    .. touch .. "}" }
end

local game = game_with '{"stick": true, "buttons": [{"action": "jump", "label": "Hop"}]}'

e2e.case("an input script places fingers, and its recording replays", function()
  local script = e2e.write(e2e.path(), [[
    2 touch:x 10
    2 touch:y 20.5
    2 touch:down 1
    4 touch10:x 7
    4 touch10:down 1
    5 touch:down 0
    6 touch10:down 0
    7 key:a 1]])
  local recording = e2e.path("touch.rec")
  local out = e2e.ok { "run", game, "--headless", "--ticks", 8, "--input", script,
    "--record", recording }.out
  e2e.equal(out, "keyboard J\ntouch Hop 1:10,20.5! mouse:10,20.5\ntouch Hop 1:10,20.5 mouse:10,20.5\n"
    .. "touch Hop 1:10,20.5 10:7,0! mouse:10,20.5\ntouch Hop 10:7,0\ntouch Hop\nkeyboard J\n")
  e2e.contains(e2e.ok { "replay", recording, game, "--headless" }.out, out)
end)

e2e.case("a wrong touch in a script is named with its line", function()
  for _, line in ipairs { "touch11:x 1", "touch0:x 1", "touch:z 1", "touchy:x 1", "touch:down 2" } do
    local result = e2e.run { "run", game, "--headless", "--ticks", 1, "--input",
      e2e.write(e2e.path("keys.txt"), "\n1 " .. line) }
    e2e.equal(result.status, 1)
    e2e.contains(result.err, "keys.txt:2: ")
    e2e.contains(result.err, "'" .. line:match("%S+") .. "'")
  end
end)

e2e.case("a mistake in game.json's controls is named with its line", function()
  for touch, cause in pairs {
    ['{"buttons": [{"action": "jupm"}]}'] = "did you mean 'jump'?",
    ['{"buttons": [{"label": "A"}]}'] = "'action' must be an action's name",
    ['{"buttons": [{"action": []}]}'] = "'action' must be an action's name",
    ['{"buttons": [{"action": ["up", 1]}]}'] = "'action' must be an action's name",
    ['{"buttons": [{"action": ["up", "up", "up", "up", "up"]}]}'] = "a list of 1 to 4",
    ['{"buttons": [' .. ('{"action": "up"},'):rep(8) .. '{"action": "up"}]}'] = "at most 8 buttons",
    ['{"stick": {"lfet": "left"}}'] = "did you mean 'left'?",
    ['{"stick": {"left": "port"}}'] = "'port' is neither a default action nor",
    ['{"stick": "yes"}'] = "'stick'",
  } do
    local result = e2e.run { "check", game_with(touch) }
    e2e.equal(result.status, 1)
    e2e.contains(result.out, "game.json:2: ")
    e2e.contains(result.out, cause)
  end
end)

e2e.case("with --touch the controls show, and the mouse works them as a finger", function()
  local display, recording = e2e.display(), e2e.path("touch.rec")
  local run = display:start { "run", game, "--touch", "--record", recording }
  run:expect("touch Hop\n")
  local window = display:focus("Fingers")
  local function button_shows() return display:screenshot(window):pixel(800, 330) > 0 end
  e2e.wait("the button", button_shows)
  display:xdotool("mousemove", "--window", window, 800, 307, "mousedown", 1)
  run:expect("touch Hop jump\n")
  display:xdotool("mouseup", 1, "mousemove", "--window", window, 400, 100, "mousedown", 1)
  run:expect("touch Hop 1:400,100! mouse:400,100\n")
  display:xdotool("mouseup", 1, "key", "a")
  e2e.wait("the button to go", function() return not button_shows() end)
  display:xdotool("key", "Escape")
  e2e.contains(e2e.ok { "replay", recording, game, "--headless" }.out, run:wait().out)
end)

e2e.finish()
