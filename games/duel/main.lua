-- Duel: knock the others off a shrinking platform. The same rules run at one keyboard and online.
local input, net, ui = ghost.input, ghost.net, ghost.ui
local fight = require "fight"
local view = require "view"

local game = {}
local MENU = { width = 260, y = 465, frame = "none", focus = true }
local KEYS = {
  { up = "w", down = "s", left = "a", right = "d", primary = "space" },
  { up = "up", down = "down", left = "left", right = "right", primary = "rshift" },
}

local function share_keyboard()
  for player, keys in ipairs(KEYS) do
    for action, key in pairs(keys) do
      local sources = { "key:" .. key }
      for _, source in ipairs(input.sources(action)) do
        if source:find("^pad") then sources[#sources + 1] = source end
      end
      input.bind(action, sources, player)
    end
  end
end

function game.init()
  share_keyboard()
  ui.set_theme { accent = view.COLORS[1], font_size = 18 }
  fight.build()
  if net.players then fight.start(net.players) end
end

local function show_menu()
  ui.window("Duel", MENU)
  if ui.button("Play here") then fight.start(math.max(2, input.pad_count)) end
  if ui.button("Play online") then net.lobby() end
  if ui.button("Quit") then ghost.app.quit() end
  ui.end_window()
end

---@param dt number
function game.update(dt)
  if fight.phase == "title" then return show_menu() end
  fight.update(dt)
  if fight.phase == "over" then net.finish() end
  for player = 1, #fight.fighters do
    if input.pressed("back", player) then
      if net.players then net.leave(player) else net.finish() end
    end
  end
end

game.draw = view.draw

return game
