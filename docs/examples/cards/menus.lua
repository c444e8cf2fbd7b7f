-- The menus. Each is called in every tick while it is open, and returns the one to show next.
local mods, settings, ui, T = ghost.mods, ghost.settings, ghost.ui, ghost.locale.text

local menus = {}

local DIALOG = { width = 340, modal = true, fixed = true, closable = true }
local WIDE_DIALOG = { width = 560, modal = true, fixed = true, closable = true }
local SETTINGS = { width = 480, volumes = {}, actions = { "menu", "ui_next", "ui_previous" } }

---@param key string
local function button(key) return ui.button(T(key) .. "##" .. key) end

---@return string? next "deal" for a new game, and nil to go back to this one.
function menus.main()
  local open = ui.window(T "menu" .. "##menu", DIALOG) and not ghost.input.pressed("pad:start")
  local next = not button "resume" and open and "main" or nil
  if button "new_game" then next = "deal" end
  settings.set("name", (ui.text_field(T "your_name" .. "##name", settings.get("name", ""), 16)))
  if button "settings.title" then next = "settings" end
  if button "mods" then next = "mods" end
  if button "website" then ghost.app.open_url("https://example.com/three-hills") end
  if button "save_folder" then ghost.app.open_save_folder() end
  if button "quit" then ghost.app.quit() end
  ui.end_window()
  return next
end

---@return string next
function menus.settings() return settings.menu(SETTINGS) and "settings" or "main" end

---@return string next
function menus.mods()
  local open, names = ui.window(T "mods" .. "##mods", WIDE_DIALOG), {}
  for place, mod in ipairs(mods.list()) do
    ui.row(0, 80)
    local enabled, changed = ui.checkbox(mod.title:sub(1, 200) .. "##" .. mod.name, mod.enabled)
    if changed then mods.set_enabled(mod.name, enabled) end
    local raised = ui.button(T "move_up" .. "##up " .. mod.name) and place > 1
    table.insert(names, raised and place - 1 or place, mod.name)
    if raised then mods.set_order(names) end
    if mod.problem then ui.label(mod.problem:sub(1, 200), "left", { 1, 0.6, 0.5 }) end
  end
  if button "restart" then ghost.app.restart() end
  ui.end_window()
  return open and "mods" or "main"
end

return menus
