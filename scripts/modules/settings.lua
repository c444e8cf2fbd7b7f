-- Comments that start with three dashes are this module's description: see api/model.lua.

---A finished settings menu, and the player's choices, which Ghost keeps and applies at each start.
local settings = {}

local app, audio, input, ui, window = ghost.app, ghost.audio, ghost.input, ghost.ui, ghost.window

local FILE, DAMAGED_FILE, VERSION = "ghost-settings.json", "ghost-settings.damaged.json", 1
local CAPTURE_SECONDS = 5
local SCALES = { 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4 } -- Of a window, unless the game is small.
local SMALL_WIDTH = 640
local VOLUMES = { "master", "music", "sound" }
local OPTIONS = {
  volumes = "table", actions = "table", extra = "function", width = "number", player = "number",
}

-- A game translates each under the key "settings.<name>".
local WORDS = {
  title = "Settings", back = "Back", master = "Volume", fullscreen = "Full screen",
  size = "Window size", display = "Display", language = "Language", controls = "Controls",
  reset = "Reset all", unbound = "None", ui_next = "Next in menu", ui_previous = "Previous in menu",
  choose = "Choose an action to change its key or button.",
  press = "Press a key or button ({seconds})",
  moved = "{source} no longer does “{action}”.",
  swapped = "“{action}” had {source}, and now has {replacement}.",
}

local WINDOW = { modal = true, fixed = true, closable = true }

---@type table<string, boolean|number|string>
local values = {}
local is_read, is_stored = false, true
local shown_at ---@type integer? The latest tick in which the menu was open.

-- Keeping

local function read()
  if ghost.net.players then ghost.save.read_file(FILE) end -- A match allows that only in `draw`.
  is_read = true
  local found, text = pcall(ghost.save.read_file, FILE)
  if not (found and text) then return end
  local kept, problem = ghost.json.decode(text)
  if type(kept) == "table" and kept.version == VERSION and type(kept.values) == "table" then
    for name, value in pairs(kept.values) do
      if type(name) == "string" then values[name] = value end
    end
    return
  end
  pcall(ghost.save.write_file, DAMAGED_FILE, text)
  local cause = problem or ("it is not a settings file of version " .. VERSION)
  ghost.log.warn(("%s is ignored, and kept as %s: %s"):format(FILE, DAMAGED_FILE, cause))
end

-- A full disk is no reason to stop the game.
local function store()
  is_stored = true
  local ok, problem = pcall(function()
    ghost.save.write_file(FILE, ghost.json.encode { version = VERSION, values = values })
  end)
  if not ok then ghost.log.warn("cannot keep the settings: " .. problem) end
end

---What the player chose, or `default` if they have not or it is of another type. The menu's own
---names are `"volume.<bus>"`, `"fullscreen"`, `"size"`, `"display"` and `"language"`.
---@param name string
---@param default? any
---@return any value
function settings.get(name, default)
  if type(name) ~= "string" then error("ghost.settings.get: name must be a string", 2) end
  if ghost.net.players and not is_read then read() end
  local value = values[name]
  if value == nil or (default ~= nil and type(value) ~= type(default)) then return default end
  return value
end

-- Sets what a choice stands for. It raises an error for a value that makes no sense here and now.
---@param name string
---@param value any
local function enact(name, value)
  if name:find("^volume%.") then
    audio.set_bus_volume(name:sub(#"volume." + 1), value)
  elseif name == "language" then
    ghost.locale.set_language(value)
  elseif name == "fullscreen" then
    window.set_fullscreen(value)
  elseif name == "display" then
    window.set_display(value)
  elseif name == "size" then
    local width, height = value:match("^(%d+)x(%d+)$")
    width, height = math.floor(width), math.floor(height)
    for _, display in ipairs(window.displays()) do
      if width <= display.width and height <= display.height then
        return window.set_size(width, height)
      end
    end
  end
end

---Keeps a boolean, a number or a string for the next run, or with nil forgets it. One of the menu's
---own takes effect at once. Sends the event `setting_changed` with the name, if it changes.
---@param name string
---@param value? boolean|number|string
function settings.set(name, value)
  local kind = type(value)
  if type(name) ~= "string" or not utf8.len(name) then
    error("ghost.settings.set: name must be a string in UTF-8", 2)
  elseif not (value == nil or kind == "boolean" or (kind == "number" and value * 0 == 0)
      or (kind == "string" and utf8.len(value))) then
    error("ghost.settings.set: value must be a boolean, a finite number, UTF-8 text or nil", 2)
  end
  if ghost.net.players and not is_read then read() end
  if value ~= nil then enact(name, value) end
  if values[name] == value then return end
  ghost.events.emit("setting_changed", name) -- First, as it is refused in `draw`.
  values[name], is_stored = value, false
  if shown_at ~= app.tick then store() end
end

---Applies the player's choices. Ghost does so before the main file and again after `init`, so call
---this only after adding a bus later than that.
function settings.apply()
  if ghost.net.players then return end -- Ghost carries the volumes and the language into a match.
  if not is_read then read() end
  for _, name in ipairs { "display", "size", "fullscreen", "language" } do
    if values[name] ~= nil then pcall(enact, name, values[name]) end
  end
  for name, value in pairs(values) do
    if name:find("^volume%.") then pcall(enact, name, value) end
  end
end

-- Words

---@param name string
---@param arguments? table<string, any>
---@return string
local function word(name, arguments)
  local key = "settings." .. name
  local plain = WORDS[name] or name:gsub("_", " "):gsub("^%l", string.upper)
  return ghost.locale.text(ghost.locale.has(key) and key or plain, arguments)
end

-- An entry of `volumes` or `actions` is a name, or a name, a label and a context.
---@param entry string|string[]
---@return string name
---@return string label
---@return string context
local function describe(entry)
  if type(entry) == "string" then entry = { entry } end
  local name = entry[1]
  local context = entry[3] or (name:find("^ui_") and "ui" or "")
  return name, entry[2] and ghost.locale.text(entry[2]) or word(name), context
end

-- The controls

local on_controls = false
local note ---@type string? What the latest rebinding did to another action.
local waiting ---@type { entry: string|string[], sources: string[], ends: integer }?

---@param source string
local function is_pad(source) return source:find("^pad") ~= nil end

---@param list string[]
---@param wanted fun(source: string): boolean
---@return string[]
local function filter(list, wanted)
  local found = {}
  for _, source in ipairs(list) do
    if wanted(source) then found[#found + 1] = source end
  end
  return found
end

---@param list string[]
---@param source string
local function holds(list, source) return filter(list, function(s) return s == source end)[1] end

-- Every action but those that a player needs in order to undo a mistake.
local function default_actions()
  return filter(input.actions(), function(name) return name ~= "enter" and name ~= "back" end)
end

-- Takes a newly bound source from the other actions of its context. One that is left with nothing
-- on that device gets what the rebound action had there.
---@param actions (string|string[])[]
---@param rebound string|string[]
---@param before string[] Its sources until now.
---@param player integer?
local function settle_clashes(actions, rebound, before, player)
  local action, _, context = describe(rebound)
  local after = input.sources(action, player)
  local source = after[1]
  if not source or holds(before, source) then return end
  local function on_device(other) return is_pad(other) == is_pad(source) end
  local spare = filter(before, function(old) return on_device(old) and not holds(after, old) end)
  for _, entry in ipairs(actions) do
    local name, label, its_context = describe(entry)
    local sources = input.sources(name, player)
    if name ~= action and its_context == context and holds(sources, source) then
      sources = filter(sources, function(other) return other ~= source end)
      local replacement = not filter(sources, on_device)[1] and table.remove(spare, 1)
      sources[#sources + 1] = replacement or nil
      input.rebind(name, sources, player)
      note = word(replacement and "swapped" or "moved", {
        action = label, source = input.label(source, player),
        replacement = replacement and input.label(replacement, player),
      })
    end
  end
end

-- The first key and the first button.
---@param action string
---@param player integer?
local function binding_text(action, player)
  local sources, labels = input.sources(action, player), {}
  for _, pad in ipairs { false, true } do
    local source = filter(sources, function(other) return is_pad(other) == pad end)[1]
    labels[#labels + 1] = source and input.label(source, player)
  end
  return labels[1] and table.concat(labels, " / ") or word("unbound")
end

---@param actions (string|string[])[]
---@param player integer?
local function follow_capture(actions, player)
  if not waiting then return end
  if app.tick >= waiting.ends then input.capture() end
  if input.capturing then return end
  settle_clashes(actions, waiting.entry, waiting.sources, player)
  waiting = nil
end

---@param actions (string|string[])[]
---@param player integer?
local function controls_page(actions, player)
  follow_capture(actions, player)
  for _, entry in ipairs(actions) do
    local name, label = describe(entry)
    ui.row(WINDOW.width // 3, 0)
    ui.label(label)
    local text = waiting and input.capturing == name and "…" or binding_text(name, player)
    if ui.button(text .. "##action." .. name) and not waiting then
      note = nil
      waiting = { entry = entry, sources = input.sources(name, player),
        ends = app.tick + CAPTURE_SECONDS * app.tick_rate }
      input.capture(name, player)
    end
  end
  local seconds = waiting and math.ceil((waiting.ends - app.tick) / app.tick_rate)
  ui.label(waiting and word("press", { seconds = seconds }) or note or word("choose"), "center")
  if ui.button(word("reset") .. "##reset") then
    note = nil
    for _, entry in ipairs(actions) do input.rebind(describe(entry), nil, player) end
  end
end

-- The first page

local displays, display_names, display, sizes, size_names, size = {}, {}, 1, {}, {}, 1

-- Lists the displays, and the window's size among those of the game's shape that fit its display.
local function survey_screen()
  displays, display_names, sizes, size_names = window.displays(), {}, {}, {}
  for index, each in ipairs(displays) do
    display_names[index] = index .. ": " .. each.name
    if each.current then display = index end
  end
  local screen = displays[display]
  if not screen then return end
  local now = settings.get("size", "")
  if not window.fullscreen then now = ("%dx%d"):format(window.size()) end
  local is_small = window.width <= SMALL_WIDTH
  for step = 1, is_small and screen.width // window.width or #SCALES do
    local scale = is_small and step or SCALES[step]
    local width, height = math.floor(window.width * scale), math.floor(window.height * scale)
    if width <= screen.width and height <= screen.height and width >= window.min_width
      and height >= window.min_height then
      sizes[#sizes + 1] = width .. "x" .. height
    end
  end
  if now:find("^%d+x%d+$") and not holds(sizes, now) then sizes[#sizes + 1] = now end
  table.sort(sizes, function(a, b) return tonumber(a:match("%d+")) < tonumber(b:match("%d+")) end)
  size = 1
  for index, each in ipairs(sizes) do
    size_names[index] = each:gsub("x", " × ")
    if each == now then size = index end
  end
end

local function screen_rows()
  local full, changed = ui.checkbox(word("fullscreen") .. "##fullscreen", window.fullscreen)
  if changed then settings.set("fullscreen", full) end
  if #displays > 1 then
    display, changed = ui.chooser(word("display") .. "##display", display_names, display)
    if changed then
      settings.set("display", display)
      survey_screen()
    end
  end
  if #sizes < 2 then return end
  ui.set_enabled(not window.fullscreen)
  size, changed = ui.chooser(word("size") .. "##size", size_names, size)
  if changed then settings.set("size", sizes[size]) end
  ui.set_enabled(true)
end

local function language_row()
  local languages, names, chosen = ghost.locale.languages(), {}, 1
  if #languages < 2 then return end
  for index, tag in ipairs(languages) do
    names[index] = ghost.locale.name(tag)
    if tag == ghost.locale.language then chosen = index end
  end
  local index, changed = ui.chooser(word("language") .. "##language", names, chosen)
  if changed then settings.set("language", languages[index]) end
end

---@param volumes (string|string[])[]
local function volume_rows(volumes)
  for _, entry in ipairs(volumes) do
    local bus, label = describe(entry)
    local name = "volume." .. bus
    local volume = math.max(0, math.min(settings.get(name, audio.bus(bus).volume), 4))
    local percent, changed =
      ui.slider(label .. "##" .. name, math.floor(volume * 100 + 0.5), 0, 100, 5, "%d%%")
    if changed then settings.set(name, percent / 100) end
  end
end

---@param options table
local function check_options(options)
  if type(options) ~= "table" then error("ghost.settings.menu: options must be a table", 3) end
  for key, value in pairs(options) do
    local problem = not OPTIONS[key] and "there is no option '%s'"
      or type(value) ~= OPTIONS[key] and "option '%s' must be a " .. OPTIONS[key]
    for _, entry in ipairs(not problem and type(value) == "table" and value or {}) do
      local name = type(entry) == "table" and entry[1] or entry
      if type(name) ~= "string" then problem = "option '%s' must list names, or { name, label }" end
    end
    if problem then error("ghost.settings.menu: " .. problem:format(key), 3) end
  end
end

---What the settings menu offers. A bus or an action is a name, or `{ name, label }`.
---@class (private) SettingsOptions
---@field volumes? (string|string[])[] # Buses. Default: `master`, `music` and `sound`.
---@field actions? (string|string[])[] # To rebind. Default: all but `enter` and `back`.
---@field extra? function # Makes the game's own widgets.
---@field width? number # Default: 380.
---@field player? integer # Rebinds for this player alone.
local NO_OPTIONS = {}

---Shows the menu. Call it in each `update` until it returns false.
---@param options? SettingsOptions
---@return boolean open
function settings.menu(options)
  options = options or NO_OPTIONS
  check_options(options)
  if shown_at ~= app.tick - 1 then
    survey_screen()
    on_controls, waiting, note = false, nil, nil
  end
  local actions = options.actions or default_actions()
  WINDOW.width = math.min(options.width or 380, window.width)
  local page = on_controls and "controls" or "title"
  local open = ui.window(word(page) .. "##ghost.settings." .. page, WINDOW)
  shown_at = app.tick
  if page == "controls" then
    controls_page(actions, options.player)
  else
    volume_rows(options.volumes or VOLUMES)
    screen_rows()
    language_row()
    if options.extra then options.extra() end
    local rebinds = actions[1] and input.device() ~= "touch"
    if rebinds and ui.button(word("controls") .. "##controls") then on_controls = true end
  end
  open = not ui.button(word("back") .. "##back") and open
  ui.end_window()
  if not (is_stored or (open and input.down("mouse:left"))) then store() end
  if open or page == "controls" then
    on_controls = on_controls and open
    return true
  end
  shown_at = nil
  return false
end

return settings
