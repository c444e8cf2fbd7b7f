-- Comments that start with three dashes are this module's description: see api/model.lua.

---The plural forms of counts in each language, by the cardinal rules of Unicode's CLDR 48.
local plural = {}

---@alias (private) PluralRule fun(n: number, i: number, f: integer, v: integer): any

---@param x number
---@param low integer
---@param high integer
local function within(x, low, high) return x >= low and x <= high and x % 1 == 0 end
---@param x number
local function ends_in_1(x) return x % 10 == 1 and x % 100 ~= 11 end
---@param x number
local function ends_in_2_to_4(x) return within(x % 10, 2, 4) and not within(x % 100, 12, 14) end
---@param n number
local function millions(n) return n ~= 0 and n % 1000000 == 0 and "many" end
---@param x number
local function by_hundreds(x)
  return x % 100 == 1 and "one" or x % 100 == 2 and "two" or within(x % 100, 3, 4) and "few"
end

-- Each rule is given the count, its whole part, its decimals as a whole number, and how many of
-- those there are. False stands for "other". Languages that are not listed are like English.
---@type table<string, PluralRule>
local RULES = {
  ["bm bo dz hnj id ig ii in ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi "
    .. "vi wo yo yue zh"] = function() return false end,
  ["en"] = function(n) return n == 1 and "one" end,
  ["ak bho csw guw ln mg nso pa ti wa"] = function(n) return within(n, 0, 1) and "one" end,
  ["am as bn doi fa gu hi kn kok pcm zu"] = function(n) return n <= 1 and "one" end,
  ["ff hy kab"] = function(n) return n < 2 and "one" end,
  ["da"] = function(n) return n > 0 and n < 2 and "one" end,
  ["si"] = function(n, i, f) return (within(n, 0, 1) or i == 0 and f == 1) and "one" end,
  ["tzm"] = function(n) return (within(n, 0, 1) or within(n, 11, 99)) and "one" end,
  ["is mk"] = function(n, _, f) return (ends_in_1(n) or ends_in_1(f)) and "one" end,
  ["ceb fil tl"] = function(_, i, f, v)
    local last = (v == 0 and i or f) % 10
    return last ~= 4 and last ~= 6 and last ~= 9 and "one"
  end,
  ["fr pt"] = function(n) return n < 2 and "one" or millions(n) end,
  ["ca es it lld pt-PT scn vec"] = function(n) return n == 1 and "one" or millions(n) end,
  ["blo cv ksh"] = function(n) return n == 0 and "zero" or n == 1 and "one" end,
  ["lag"] = function(n) return n == 0 and "zero" or n < 2 and "one" end,
  ["iu naq sat se sma smi smj smn sms"] = function(n)
    return n == 1 and "one" or n == 2 and "two"
  end,
  ["he iw"] = function(n) return n > 0 and n <= 1 and "one" or n == 2 and "two" end,
  ["shi"] = function(n) return n <= 1 and "one" or within(n, 2, 10) and "few" end,
  ["be ru uk"] = function(n, _, _, v)
    return v == 0 and (ends_in_1(n) and "one" or ends_in_2_to_4(n) and "few" or "many")
  end,
  ["pl"] = function(n, _, _, v)
    return v == 0 and (n == 1 and "one" or ends_in_2_to_4(n) and "few" or "many")
  end,
  ["cs sk"] = function(n, _, _, v)
    return n == 1 and "one" or within(n, 2, 4) and "few" or v > 0 and "many"
  end,
  ["bs hr sh sr"] = function(_, i, f, v)
    local x = v == 0 and i or f
    return ends_in_1(x) and "one" or ends_in_2_to_4(x) and "few"
  end,
  ["sl"] = function(n, _, _, v) return v > 0 and "few" or by_hundreds(n) end,
  ["dsb hsb"] = function(_, i, f, v) return by_hundreds(v == 0 and i or f) end,
  ["mo ro"] = function(n, _, _, v)
    return n == 1 and "one" or (v > 0 or n == 0 or within(n % 100, 1, 19)) and "few"
  end,
  ["lt"] = function(n, _, f)
    return f > 0 and "many" or not within(n % 100, 11, 19) and (n % 10 == 1 and "one"
      or n % 10 > 1 and "few")
  end,
  ["sgs"] = function(n, _, f)
    return f > 0 and "many" or n == 2 and "two"
      or not within(n % 100, 11, 19) and (n % 10 == 1 and "one" or n % 10 > 1 and "few")
  end,
  ["lv prg"] = function(n, _, f, v)
    return (n % 10 == 0 or within(n % 100, 11, 19) or v == 2 and within(f, 11, 19)) and "zero"
      or (ends_in_1(n) or f % 10 == 1) and "one"
  end,
  ["ar ars"] = function(n)
    return n == 0 and "zero" or n == 1 and "one" or n == 2 and "two"
      or within(n % 100, 3, 10) and "few"
      or within(n % 100, 11, 99) and "many"
  end,
  ["mt"] = function(n)
    return n == 1 and "one" or n == 2 and "two" or (n == 0 or within(n % 100, 3, 10)) and "few"
      or within(n % 100, 11, 19) and "many"
  end,
  ["cy"] = function(n)
    return n == 0 and "zero" or n == 1 and "one" or n == 2 and "two" or n == 3 and "few"
      or n == 6 and "many"
  end,
  ["ga"] = function(n)
    return n == 1 and "one" or n == 2 and "two" or within(n, 3, 6) and "few"
      or within(n, 7, 10) and "many"
  end,
  ["gd"] = function(n)
    return (n == 1 or n == 11) and "one" or (n == 2 or n == 12) and "two"
      or within(n, 3, 19) and "few"
  end,
  ["gv"] = function(n, _, _, v)
    return v > 0 and "many" or n % 10 == 1 and "one" or n % 10 == 2 and "two"
      or n % 20 == 0 and "few"
  end,
  ["br"] = function(n)
    local last, tens = n % 10, n % 100 // 10
    return tens ~= 1 and tens ~= 7 and tens ~= 9
      and (last == 1 and "one" or last == 2 and "two" or (last == 3 or last == 4
      or last == 9) and "few") or millions(n)
  end,
  ["kw"] = function(n)
    local last, thousands = n % 20, n % 100000
    return n == 0 and "zero" or n == 1 and "one"
      or (last == 2 or n % 1000000 == 100000
        or n % 1000 == 0 and (within(thousands, 1000, 20000)
      or thousands > 0 and thousands % 20000 == 0)) and "two"
      or last == 3 and "few" or last == 1 and "many"
  end,
}

---@type table<string, PluralRule>
local by_language = {}
for languages, rule in pairs(RULES) do
  for tag in languages:gmatch("%S+") do by_language[tag] = rule end
end

---The form that a count takes in a language such as `"pl"` or `"pt-BR"`.
---@param language string
---@param count number
---@return "zero"|"one"|"two"|"few"|"many"|"other" form
function plural.form(language, count)
  local rule = by_language[language] or by_language[language:match("^%a*")] or by_language.en
  local n = math.abs(count)
  local decimals = n % 1 > 0 and ("%.6f"):format(n):match("%.(%d-)0*$") or ""
  return rule(n, n // 1, math.tointeger(tonumber(decimals)) or 0, #decimals) or "other"
end

return plural
