-- Comments that start with three dashes are this module's description: see api/model.lua.

---Rich text written as a string: `"Press [action=jump] to [color=#fc0][wave]fly[/][/]!"`.
local markup = {}

---@param value string?
---@return number[]?
local function color_of(value)
  local digits = value and value:match("^#(%x+)$") or ""
  if #digits == 3 or #digits == 4 then digits = digits:gsub(".", "%0%0") end
  if #digits ~= 6 and #digits ~= 8 then return nil end
  local color = {}
  for pair in digits:gmatch("..") do color[#color + 1] = tonumber(pair, 16) / 255 end
  return color
end

---@param low number
---@param high number
---@param default number?
---@return fun(value: string?): number?
local function number_in(low, high, default)
  return function(value)
    if not value then return default end
    local number = value:match("^%d+%.?%d*$") and tonumber(value)
    return number and number >= low and number <= high and number or nil
  end
end

---@param value string?
local function size_of(value) return math.tointeger(number_in(1, 1024)(value) or 0.5) end
---@param value string?
local function name_of(value) return value ~= "" and value or nil end

-- Each reads its value, and gives nil for a wrong one. Then comes an example.
local BUILT_IN = {
  color = { color_of, "#ff8800" },
  outline_color = { color_of, "#000" },
  size = { size_of, "24" },
  outline = { number_in(0, 32, 1), "2" },
  wave = { number_in(0, 1024, 3), "3" },
  shake = { number_in(0, 1024, 1), "1" },
  id = { name_of, "shop" },
  action = { name_of, "jump" },
}

---@param base table
---@param more table
---@return table
local function merged(base, more)
  local all = {}
  for key, value in pairs(base) do all[key] = value end
  for key, value in pairs(more) do all[key] = value end
  return all
end

---@param name string
---@param value string?
---@param tags table<string, table>?
---@return table? look
---@return string? problem
local function look_of(name, value, tags)
  local own, kind = tags and tags[name], BUILT_IN[name]
  if own then
    if type(own) ~= "table" then
      return nil, "must stand for a table, such as { image = frame } or { font = bold }"
    end
    return not value and own or nil, "takes no value"
  end
  if not kind then return nil, "is no tag that is known; write [[ for a plain [" end
  local read = kind[1](value)
  return read and { [name] = read }, ("needs a value such as [%s=%s]"):format(name, kind[2])
end

---Turns markup into a list of spans, for `ghost.render.text` or a label. `tags` adds the game's
---own: each is the fields of a span, such as `b = { font = bold }` or `coin = { image = frame }`.
---@param text string
---@param tags? table<string, ghost.Span>
---@return ghost.Span[] spans
function markup.parse(text, tags)
  if type(text) ~= "string" then error("ghost.markup.parse: text must be a string", 2) end
  local spans, looks, names, plain, at = {}, { [0] = {} }, {}, {}, 1
  local function flush()
    local words = table.concat(plain)
    if words ~= "" then spans[#spans + 1] = merged(looks[#names], { text = words }) end
    plain = {}
  end
  ---@param tag string
  local function fail(tag, problem)
    error(("ghost.markup.parse: %s %s, in %q"):format(tag, problem, text), 3)
  end
  while true do
    local open = text:find("[", at, true)
    plain[#plain + 1] = text:sub(at, (open or 0) - 1)
    if not open then break end
    local tag = text:match("^%[%[", open) or text:match("^%[[^][]*%]", open)
    if not tag then fail("a [", "has no ]; write [[ for a plain one") end
    at = open + #tag
    local slash, name, value = tag:match("^%[%s*(/?)%s*([^=%s]*)%s*(.-)%s*%]$")
    if tag == "[[" then
      plain[#plain + 1] = "["
    elseif slash == "/" then
      if #names == 0 then fail(tag, "closes nothing") end
      if value ~= "" or name ~= "" and name ~= names[#names] then
        fail(tag, ("comes while [%s] is open"):format(names[#names]))
      end
      flush()
      names[#names] = nil
    else
      if value:find("^[^=]") then name = "" end
      local look, problem = look_of(name, value:match("^=%s*(.*)"), tags)
      if not look then fail(tag, problem) end ---@cast look table
      flush()
      local whole = merged(looks[#names], look)
      if look.image or look.action or look.text then
        spans[#spans + 1] = whole
      else
        names[#names + 1] = name
        looks[#names] = whole
      end
    end
  end
  flush()
  return spans
end

---Makes a player's text safe to put in markup: it shows as it was typed, and its direction does not
---spill into the text around it.
---@param text string|number
---@return string markup
function markup.quote(text)
  local quoted = tostring(text):gsub("%[", "[[")
  if not quoted:find("[\214-\255]") then return quoted end
  -- It goes between isolate marks, so it may hold none that would end them early.
  repeat
    local found
    quoted, found = quoted:gsub("\226\129[\166-\169]", "")
  until found == 0
  return "\u{2068}" .. quoted .. "\u{2069}"
end

return markup
