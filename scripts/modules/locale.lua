-- Comments that start with three dashes are this module's description: see api/model.lua.

---Translation. The texts come from the CSV and gettext PO files in the game's `locale` folder.
local locale = {}

local assets, plural_form = ghost.assets, ghost.plural.form
local type, tostring, gsub, find = type, tostring, string.gsub, string.find

local RIGHT_TO_LEFT = " ar arc ckb dv fa he iw ks ps sd syr ug ur yi Adlm Arab Hebr Nkoo Syrc Thaa "
local CHINESE_SCRIPTS = { CN = "Hans", SG = "Hans", TW = "Hant", HK = "Hant", MO = "Hant" }

---@type string[] The languages that are asked for a text, in order.
local chain = {}

---@param tag string
---@return string
local function normal(tag) return (gsub(tag:lower(), "_", "-")) end

---@param tag string
---@return string? parent "pt" for "pt-BR".
local function parent_of(tag) return tag:match("^(.*)%-") end

---@param tag string
---@return string? script Only where the tag's region tells it.
local function chinese_script(tag)
  return tag:match("^zh%-(Han[st])") or CHINESE_SCRIPTS[tag:match("^zh%-(%u%u)$") or ""]
end

-- The game's language that serves a reader of `wanted` best: the same, a parent, or a sibling.
---@param wanted string
---@param languages string[]
---@return string?
local function closest(wanted, languages)
  local base, best, best_score = normal(wanted):match("^%w*"), nil, 0
  for _, tag in ipairs(languages) do
    local score = 0
    if normal(tag) == normal(wanted) then
      score = 4
    elseif chinese_script(tag) and chinese_script(tag) == chinese_script(wanted) then
      score = 3
    elseif tag:match("^%w*") == base then
      score = tag == base and 2 or 1
    end
    if score > best_score then best, best_score = tag, score end
  end
  return best
end

---@param tag string
---@return "ltr"|"rtl"
local function direction_of(tag)
  local script = tag:match("%-(%u%l%l%l)%f[%A]")
  local name = " " .. (script or tag:match("^%w*")) .. " "
  return find(RIGHT_TO_LEFT, name, 1, true) and "rtl" or "ltr"
end

---The languages that the game has, sorted, with the fallback among them.
---@return string[] tags
function locale.languages()
  local languages = assets.languages()
  for _, tag in ipairs(languages) do
    if tag == locale.fallback then return languages end
  end
  languages[#languages + 1] = locale.fallback
  table.sort(languages)
  return languages
end

---The language of `text`, such as `"pt-BR"`. At the start it is the first of the player's
---languages that the game has, or else the fallback.
---@type string
locale.language = "en"

---The language that fills the gaps in the others: `"en"` at the start.
---@type string
locale.fallback = "en"

---Which way the language is written.
---@type "ltr"|"rtl"
locale.direction = "ltr"

local chosen ---@type string? What `set_language` was given.

local function choose()
  local languages, language = locale.languages(), nil
  for _, wanted in ipairs(chosen and { chosen } or ghost.app.locales) do
    language = language or closest(wanted, languages)
  end
  locale.language = language or locale.fallback
  locale.direction = direction_of(locale.language)
  chain = {}
  for _, start in ipairs { locale.language, locale.fallback } do
    local tag = start ---@type string?
    while tag do chain[#chain + 1], tag = tag, parent_of(tag) end
  end
  chain[#chain + 1] = ""
end

-- In an online match only `draw` may know the player's language, so it is chosen when first needed.
local function reconsider()
  if not ghost.net.players then return choose() end
  chain = {}
  rawset(locale, "language", nil)
  rawset(locale, "direction", nil)
end

---@param name string
---@param tag any
local function expect_tag(name, tag)
  if type(tag) == "string" and find(tag, "^%a%a%a?%f[%A][%w_-]*$") then return end
  local message = "ghost.locale.%s: '%s' is not a language tag such as en or pt-BR"
  error(message:format(name, tostring(tag)), 3)
end

---Switches to the game's language that is closest to `tag`, or to the fallback if none is related.
---With nil, it goes by the player's languages again. Sends the event `language_changed`.
---@param tag? string
function locale.set_language(tag)
  if tag ~= nil then expect_tag("set_language", tag) end
  ghost.events.emit("language_changed") -- First, as it is refused in `draw`.
  chosen = tag
  reconsider()
end

---Sets the language that fills the gaps in the others, and in which PO files' msgids are written.
---@param tag string
function locale.set_fallback(tag)
  expect_tag("set_fallback", tag)
  ghost.events.emit("language_changed")
  local known = closest(tag, assets.languages())
  locale.fallback = known and normal(known) == normal(tag) and known or tag
  reconsider()
end

---@param key string
---@param count? number
---@return string?
local function look_up(key, count)
  local translation = assets.translation
  if not chain[1] then choose() end
  for i = 1, #chain do
    local tag = chain[i]
    local text = count and (count == 0 and translation(tag, key .. ".zero")
      or translation(tag, key .. "." .. plural_form(tag, count))
      or translation(tag, key .. ".other")) or translation(tag, key, count)
    if text then return text end
  end
end

---@param text string
---@param arguments table<string, any>
---@return string
local function fill(text, arguments)
  return (gsub(text, "{({?)([%w_]*)(}?)", function(escape, name, close)
    if escape ~= "" then return "{" .. name .. close end
    local value = arguments[name]
    if value == nil or close == "" then return nil end
    return tostring(type(value) == "number" and math.tointeger(value) or value)
  end))
end

local NO_ARGUMENTS = {}

---The text for a key, in the present language, or else in the fallback, or else the key itself.
---`{name}` in it stands for `arguments.name`, and `arguments.count` chooses the plural form.
---@param key string
---@param arguments? table<string, any>
---@return string text
function locale.text(key, arguments)
  if type(key) ~= "string" then
    error("ghost.locale.text: key must be a string, got " .. type(key), 2)
  elseif arguments ~= nil and type(arguments) ~= "table" then
    error("ghost.locale.text: arguments must be a table, as in { count = 3 }", 2)
  end
  local count = arguments and arguments.count
  local text = look_up(key, type(count) == "number" and count or nil) or key
  return find(text, "{", 1, true) and fill(text, arguments or NO_ARGUMENTS) or text
end

---Whether the present language or the fallback has a text for a key.
---@param key string
---@return boolean has
function locale.has(key) return look_up(key, 1) ~= nil end

---What a language calls itself, for a menu: its text for the key `language.name`, or else the tag.
---@param tag string
---@return string name
function locale.name(tag) return assets.translation(tag, "language.name") or tag end

if ghost.net.players then
  setmetatable(locale, { __index = function(_, key)
    if key ~= "language" and key ~= "direction" then
      error(("ghost.locale has no field '%s'"):format(key), 2)
    end
    choose()
    return locale[key]
  end })
end
reconsider()
return locale
