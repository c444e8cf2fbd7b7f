-- The manual is true: its examples run, its links lead somewhere, and what is generated is current.
local e2e = require "e2e"

local pages = { "README.md" }
for path in e2e.shell("ls docs/*.md"):gmatch("[^\n]+") do pages[#pages + 1] = path end

e2e.case("the reference and the definitions are what the description gives (./dev docs)", function()
  assert(e2e.ok { "api", "reference" }.out == e2e.read("docs/reference.md"))
  assert(e2e.ok { "api", "definitions" }.out == e2e.read("scripts/definitions/ghost.lua"))
end)

e2e.case("the definitions name exactly what a game finds in ghost", function()
  local game = e2e.folder { ["main.lua"] = [[
    local described = {}
    for module, name in io.open("ghost.txt"):read("a"):gmatch("\nfunction ghost%.([%w_]+)%.([%w_]+)") do
      assert(ghost[module][name], name)
      described[module .. "." .. name] = true
    end
    local count = 0
    for module, members in pairs(ghost) do
      for name, value in pairs(type(members) == "table" and members or {}) do
        assert(type(value) ~= "function" or described[module .. "." .. name], name)
        count = count + 1
      end
    end
    assert(count > 100)
    return {}
  ]], ["ghost.txt"] = e2e.ok { "api", "definitions" }.out }
  e2e.ok { "run", game, "--headless", "--ticks", 0 }
end)

local examples = e2e.path("examples")
e2e.shell(("cp -r docs/examples %s"):format(e2e.quote(examples)))

for _, page in ipairs(pages) do
  local text = e2e.read(page)
  local number = 0
  for kind, code in text:gmatch("\n```lua([^\n]*)\n(.-)\n```") do
    number = number + 1
    e2e.case(("%s: example %d"):format(page, number), function()
      if kind == " fragment" then return assert(load(code)) end
      e2e.write(examples .. "/main.lua", code)
      local result = e2e.ok { "run", examples, "--headless", "--ticks", 30, "--save-dir", e2e.path() }
      e2e.equal(result.err, "")
    end)
  end
  e2e.case(page .. ": links", function()
    for target in text:gsub("```.-```", ""):gsub("`[^`\n]*`", ""):gmatch("%]%(([^)#:]+)[)#]") do
      assert(e2e.exists((page:match(".*/") or "") .. target), target)
    end
  end)
end

e2e.finish()
