-- The words that take more than a look-up to translate. The code holds the English, and locale/ the
-- other languages.
local T = ghost.locale.text

local words = {}

---A house that has used up its names starts again with "New".
---@param name string
---@return string
function words.city(name)
  local older = name:match("^New (.*)")
  return older and T("New {city}", { city = words.city(older) }) or T(name)
end

---@param problem string? What the rules object to.
---@param details table?
---@return string?
function words.problem(problem, details)
  if details and details.city then details.city = words.city(details.city) end
  return problem and T(problem, details)
end

return words
