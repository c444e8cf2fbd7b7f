-- The windows that stop the game: help, settings, pause, the succession and the ending.
local art = require "view.art"
local data = require "rules.data"
local houses = require "rules.houses"
local input, ui = ghost.input, ghost.ui

local menus = {}

local function dialog(title, width, closable)
  return ui.window(title, { width = width, modal = true, fixed = true, closable = closable })
end

local HELP = {
  { "Win", "Take Vask's capital, or have more glory after turn " .. data.LAST_TURN .. "." },
  { "Glory", "Comes from cities, temples, the Sky Tower, festivals and victories." },
  { "Cities", "Plains, wheat and fish make them grow. Woods, hills and ore give gold." },
  { "Battle", "There are no dice: point at a foe to see the outcome. Friends next to it add to "
    .. "your blow. Only a charge takes a city." },
  { "Heirs", "Every " .. data.REIGN .. " turns you crown one, and keep their legacy." },
  { "Mouse", "Click to select, move and attack. Drag to scroll; the wheel or a pinch zooms." },
}

---@return boolean open
function menus.help()
  local open = dialog("How to play", 600, true)
  local function topic(name, text)
    ui.row(56, 0)
    ui.label(name, "left", art.GOLD)
    ui.label(text)
  end
  for _, entry in ipairs(HELP) do topic(entry[1], entry[2]) end
  local label = input.label
  topic("Keys", ("The arrows point, and %s chooses. %s founds a city or guards, %s is the next "
    .. "unit, %s the next city, and %s ends the turn. A pad works too."):format(label "primary",
    label "secondary", label "next_unit", label "next_city", label "end_turn"))
  open = not ui.button("Close") and open
  ui.end_window()
  return open
end

local SETTINGS = {
  width = 420,
  volumes = { "music", "sound" },
  actions = {
    { "primary", "Choose" }, { "secondary", "Found or guard" }, "next_unit", "next_city",
    "end_turn", "zoom_in", "zoom_out",
    { "ui_next", "Next button", "" }, { "ui_previous", "Previous button", "" },
  },
}

---@return boolean open
function menus.options() return ghost.settings.menu(SETTINGS) end

---Asks before a new game takes the place of the saved one. The harmless answer has the focus.
---@param saved dynasty.Realm
---@return "keep"|"replace"|nil choice
function menus.replace(saved)
  local choice = not dialog("Start a new game?", 380, true) and "keep" or nil
  ui.label(("Your campaign, now at turn %d, will be lost."):format(saved.turn), "center")
  if ui.button("Keep my campaign") then choice = "keep" end
  if ui.button("Replace it with a new game") then choice = "replace" end
  ui.end_window()
  return choice
end

---@param house dynasty.House
---@return "resume"|"help"|"options"|"leave"|nil choice
function menus.pause(house)
  local choice = not dialog("Paused", 360, true) and "resume" or nil
  if ui.button("Resume") then choice = "resume" end
  if ui.button("How to play") then choice = "help" end
  if ui.button("Settings") then choice = "options" end
  if ui.button("Save and leave") then choice = "leave" end
  for _, heir in ipairs(house.rulers) do
    ui.row(30, 0)
    ui.image(art.faces[heir], 30)
    ui.label(data.heirs[heir].about, "left", art.FAINT)
  end
  ui.end_window()
  return choice
end

---@param realm dynasty.Realm
---@param house dynasty.House
function menus.succession(realm, house)
  local heirs = assert(house.heirs)
  dialog(("Reign %d: the throne is empty##heirs"):format(houses.reign(realm)), 608)
  ui.label("Who shall rule? Their legacy stays with your house for good.", "center")
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do ui.image(art.faces[heir], 192) end
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do ui.label(data.heirs[heir].about, "center", art.GOLD) end
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do
    if ui.button(data.heirs[heir].name) and house.heirs then houses.crown(realm, house, heir) end
  end
  ui.end_window()
end

---@param realm dynasty.Realm
---@param ending { speech: dynasty.Speech, score: integer?, record: boolean? }
---@return boolean open
function menus.ending(realm, ending)
  local ours, theirs = table.unpack(realm.houses)
  local title = "%s by %s, in turn %d"
  dialog(title:format(ending.score and "Victory" or "Defeat", realm.won_by, realm.turn), 440)
  ui.row(96, 0)
  ui.image(art.faces[ending.speech.speaker], 96)
  ui.label("“" .. ending.speech.words .. "”")
  ui.separator()
  local function compare(name, left, right)
    ui.row(0, 0, 0)
    ui.label(left, "right")
    ui.label(name, "center", art.FAINT)
    ui.label(right)
  end
  compare("", "Your house", "Vask")
  compare("Glory", ours.glory, theirs.glory)
  compare("Cities", #ours.cities, #theirs.cities)
  ui.separator()
  ui.row(0, 0, 0, 0, 0, 0)
  for i = 0, 5 do
    local ruler = i == 0 and "founder" or ours.rulers[i]
    if ruler then ui.image(art.faces[ruler], 64) else ui.space() end
  end
  if ending.score then
    ui.label(("Score %d%s"):format(ending.score, ending.record and ": a new record!" or ""),
      "center", art.GOLD)
  end
  local open = not ui.button("Continue")
  ui.end_window()
  return open
end

return menus
