-- Text that could mean two things gets a message with its line and the cause.
local e2e = require "e2e"

local function load(call, name, text)
  local game = e2e.folder { [name] = text, ["main.lua"] = ("ghost.assets.%s(%q) return {}"):format(call, name) }
  return e2e.run { "run", game, "--headless", "--ticks", 1 }
end

e2e.case("Windows-1252 is named", function()
  for name, file in pairs {
    ["a.json"] = { "json", '[\n"Zo\235"]', status = 1 },
    ["a.tmx"] = { "map", '<map>\n<layer name="Zo\235"/></map>', status = 1 },
    ["a.txt"] = { "lines", "Zo\u{EB}\r\nZo\235", status = 0 },
  } do
    local result = load(file[1], name, file[2])
    e2e.contains(result.err, name .. ":2: the ")
    e2e.contains(result.err, "the text is in a code page")
    e2e.equal(result.status, file.status)
  end
  e2e.equal(load("text", "a.txt", "\u{FFFD}").err, "")
end)

e2e.case("a pair of numbers in an LDtk project is not read from text", function()
  local game = e2e.folder { ["main.lua"] = "ghost.assets.map('maps/cave.ldtk') return {}" }
  e2e.shell("cp -rn tests/lua/map/. " .. e2e.quote(game))
  local project, count = e2e.read(game .. "/maps/cave.ldtk"):gsub('"px": *%[%d+', '"px": ["0,5"')
  assert(count > 0)
  e2e.write(game .. "/maps/cave.ldtk", project)
  e2e.contains(e2e.run { "run", game, "--headless", "--ticks", 1 }.err, "'px' must be a list of numbers")
end)

e2e.case("UTF-16 bytes given as an option are refused for their NUL", function()
  local game = e2e.folder { ["main.lua"] = [[ghost.pak.mount("a.pak", { key = "\255\254k\0" })]] }
  e2e.contains(e2e.run { "run", game, "--headless" }.err, "'key' must be a string with no NUL byte")
end)

e2e.finish()
