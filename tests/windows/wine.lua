-- Runs Windows programs for the end-to-end tests. `./dev test --target windows` has started Wine
-- and its display.
local e2e = require "e2e"
local wine = { ghost = assert(os.getenv("GHOST_WINDOWS")), probe = os.getenv("GHOST_PROBE") }

wine.display = e2e.existing_display(assert(os.getenv("DISPLAY")))

-- Turns the words of e2e.run into those that run `program`, or else ghost.exe, under Wine.
local function under_wine(words)
  local env = words.env or {}
  env.DISPLAY, env.TMPDIR = wine.display.name, os.getenv("TMPDIR") or "/tmp"
  return { program = "wine", env = env, cwd = words.cwd, words.program or wine.ghost, table.unpack(words) }
end

function wine.run(words) return e2e.run(under_wine(words)) end
function wine.ok(words) return e2e.ok(under_wine(words)) end
function wine.start(words) return e2e.start(under_wine(words)) end

-- As a Windows user would type it.
function wine.path(path) return "Z:" .. path:gsub("/", "\\") end

function wine.wait_for_pixel(window, x, y, color)
  e2e.wait("the colour " .. color, function()
    return ("%d %d %d"):format(wine.display:screenshot(window):pixel(x, y)) == color
  end)
end

return wine
