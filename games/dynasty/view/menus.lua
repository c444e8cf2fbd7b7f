-- The windows that stop the game: help, settings, pause, the succession and the ending.
local art = require "view.art"
local data = require "rules.data"
local houses = require "rules.houses"
local input, locale, ui = ghost.input, ghost.locale, ghost.ui
local T = locale.text

local menus = {}

local function dialog(title, width, closable)
  return ui.window(title, { width = width, modal = true, fixed = true, closable = closable })
end

local HELP = {
  { "Win", "Take Vask's capital, or have more glory after turn {last}." },
  { "Glory", "Comes from cities, temples, the Sky Tower, festivals and victories." },
  { "Cities", "Plains, wheat and fish make them grow. Woods, hills and ore give gold." },
  { "Battle", "There are no dice: point at a foe to see the outcome. Friends next to it add to "
    .. "your blow. Only a charge takes a city." },
  { "Heirs", "Every {reign} turns you crown one, and keep their legacy." },
  { "Mouse", "Click to select, move and attack. Drag to scroll; the wheel or a pinch zooms." },
  { "Keys", "The arrows point, and {choose} chooses. {act} founds a city or guards, {unit} is the "
    .. "next unit, {city} the next city, and {finish} ends the turn. A pad works too." },
}

---@return boolean open
function menus.help()
  local open = dialog(T "How to play", 600, true)
  local label, mirrored = input.label, locale.direction == "rtl"
  local facts = { last = data.LAST_TURN, reign = data.REIGN, choose = label "primary",
    act = label "secondary", unit = label "next_unit", city = label "next_city",
    finish = label "end_turn" }
  for _, topic in ipairs(HELP) do
    ui.row(mirrored and 0 or 56, mirrored and 64 or 0)
    if mirrored then ui.label(T(topic[2], facts)) end
    ui.label(T(topic[1]), "start", art.GOLD)
    if not mirrored then ui.label(T(topic[2], facts)) end
  end
  open = not ui.button(T "Close") and open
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
  local choice = not dialog(T "Start a new game?", 380, true) and "keep" or nil
  ui.label(T("Your campaign, now at turn {turn}, will be lost.", { turn = saved.turn }), "center")
  if ui.button(T "Keep my campaign") then choice = "keep" end
  if ui.button(T "Replace it with a new game") then choice = "replace" end
  ui.end_window()
  return choice
end

---@param house dynasty.House
---@return "resume"|"help"|"options"|"leave"|nil choice
function menus.pause(house)
  local choice = not dialog(T "Paused", 360, true) and "resume" or nil
  if ui.button(T "Resume") then choice = "resume" end
  if ui.button(T "How to play") then choice = "help" end
  if ui.button(T "Settings") then choice = "options" end
  if ui.button(T "Save and leave") then choice = "leave" end
  for _, heir in ipairs(house.rulers) do
    ui.row(30, 0)
    ui.image(art.faces[heir], 30)
    ui.label(T(data.heirs[heir].about), "start", art.FAINT)
  end
  ui.end_window()
  return choice
end

---@param realm dynasty.Realm
---@param house dynasty.House
function menus.succession(realm, house)
  local heirs = assert(house.heirs)
  dialog(T("Reign {reign}: the throne is empty", { reign = houses.reign(realm) }) .. "##heirs", 608)
  ui.label(T "Who shall rule? Their legacy stays with your house for good.", "center")
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do ui.image(art.faces[heir], 192) end
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do ui.label(T(data.heirs[heir].about), "center", art.GOLD) end
  ui.row(0, 0, 0)
  for _, heir in ipairs(heirs) do
    if ui.button(T(data.heirs[heir].name)) and house.heirs then
      houses.crown(realm, house, heir)
    end
  end
  ui.end_window()
end

---@param realm dynasty.Realm
---@param ending { speech: dynasty.Speech, score: integer?, record: boolean? }
---@return boolean open
function menus.ending(realm, ending)
  local ours, theirs = table.unpack(realm.houses)
  local title = ending.score and "Victory by {way}, in turn {turn}"
    or "Defeat by {way}, in turn {turn}"
  dialog(T(title, { way = T(realm.won_by), turn = realm.turn }), 440)
  ui.row(96, 0)
  ui.image(art.faces[ending.speech.speaker], 96)
  ui.label(T("“{words}”", { words = T(ending.speech.words) }))
  ui.separator()
  local function compare(name, left, right)
    ui.row(0, 0, 0)
    ui.label(left, "right")
    ui.label(name, "center", art.FAINT)
    ui.label(right, "left")
  end
  compare("", T "Your house", T "Vask")
  compare(T "Glory", ours.glory, theirs.glory)
  compare(T "Cities", #ours.cities, #theirs.cities)
  ui.separator()
  ui.row(0, 0, 0, 0, 0, 0)
  for i = 0, 5 do
    local ruler = i == 0 and "founder" or ours.rulers[i]
    if ruler then ui.image(art.faces[ruler], 64) else ui.space() end
  end
  if ending.score then
    local score = ending.record and "Score {score}: a new record!" or "Score {score}"
    ui.label(T(score, { score = ending.score }), "center", art.GOLD)
  end
  local open = not ui.button(T "Continue")
  ui.end_window()
  return open
end

return menus
