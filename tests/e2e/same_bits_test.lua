-- No result may depend on the system's C library. tests/same_bits holds the pinned hashes.
local e2e = require "e2e"

local function symbols(file, which)
  local names = {}
  for name in e2e.ok { program = "nm", "-D", which, file }.out:gmatch("%a ([%w_]+)[^\n ]*\n") do names[name] = true end
  assert(next(names), file .. " has no symbols")
  return names
end

local libraries = e2e.ok { program = "ldd", e2e.ghost }.out
local system_maths = symbols(libraries:match("=> (%S*/libm%.so%S*)"), "--defined-only")
assert(system_maths.sin)

for _, program in ipairs { e2e.ghost, e2e.ghost .. "-player" } do
  e2e.case(program:match("[^/]*$") .. " takes neither maths nor qsort from the system", function()
    for name in pairs(symbols(program, "--undefined-only")) do
      assert(not system_maths[name], name .. " is missing from cmake/maths.cmake")
      assert(not name:find("^qsort"), "call sort_stable in place of " .. name)
    end
  end)

  e2e.case(program:match("[^/]*$") .. " gives its own maths to Box2D and the decoders", function()
    local own = symbols(program, "--defined-only")
    for _, library in ipairs { "box2d", "png", "jpeg", "vorbis", "FLAC" } do
      local path = libraries:match("=> (%S*/lib" .. library .. "%d*%.so%S*)")
      for name in pairs(path and symbols(path, "--undefined-only") or {}) do
        assert(own[name] or not system_maths[name], ("%s takes %s from the system"):format(path, name))
      end
    end
  end)
end

e2e.case("Lua computes, prints and packs the pinned bits", function()
  e2e.equal(e2e.ok { "run", "tests/same_bits/game", "--headless", "--no-draw" }.out, "same bits\n")
end)

e2e.finish()
