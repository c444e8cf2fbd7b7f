-- End-to-end tests: plain Lua programs that run the executable named by $GHOST.
--
--   local e2e = require "e2e"
--   e2e.case("prints", function()
--     local game = e2e.folder { ["main.lua"] = "print('hi') return {}" }
--     e2e.equal(e2e.ok { "run", game, "--headless", "--ticks", 1 }.out, "hi\n")
--   end)
--   e2e.finish()
--
-- An argument to the program runs only the cases whose names hold it.
local e2e = {}

local function capture(command)
  local pipe = assert(io.popen(command))
  local out = pipe:read("a")
  local _, how, status = pipe:close()
  return out, how == "signal" and 128 + status or status
end

function e2e.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

local quote = e2e.quote
local scratch = capture("mktemp -d"):gsub("\n", "")
local made, passed, failed = 0, 0, 0
local running = {}

e2e.root = capture("pwd"):gsub("\n", "")
e2e.ghost = os.getenv("GHOST") or e2e.root .. "/build/ghost"
e2e.sanitized = (os.getenv("GHOST_SANITIZE") or "") ~= ""

-- Files

-- A path that is not taken, ending in `name`. It is removed when the program ends.
function e2e.path(name)
  made = made + 1
  return ("%s/%d-%s"):format(scratch, made, name or "file")
end

function e2e.exists(path)
  local file = io.open(path)
  return file ~= nil and file:close()
end

function e2e.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function e2e.write(path, text)
  local file = io.open(path, "wb")
  if not file then
    assert(os.execute("mkdir -p " .. quote(path:match("^(.*)/"))))
    file = assert(io.open(path, "wb"))
  end
  assert(file:write(text))
  assert(file:close())
  return path
end

-- A new folder that holds `files`, a table of contents by name.
function e2e.folder(files, name)
  local folder = e2e.path(name or "game")
  assert(os.execute("mkdir " .. quote(folder)))
  for file, text in pairs(files or {}) do e2e.write(folder .. "/" .. file, text) end
  return folder
end

-- Checks

local function fail(format, ...)
  error(format:format(...), 3)
end

function e2e.equal(actual, expected)
  if actual ~= expected then fail("expected %q, got %q", tostring(expected), tostring(actual)) end
end

function e2e.near(actual, expected, tolerance)
  local close = math.abs(actual - expected) <= tolerance
  if not close then fail("expected %s within %s, got %s", expected, tolerance, actual) end
end

function e2e.contains(text, part)
  if not text:find(part, 1, true) then fail("expected %q in:\n%s", part, text) end
end

function e2e.lacks(text, part)
  if text:find(part, 1, true) then fail("did not expect %q in:\n%s", part, text) end
end

-- Polls until `condition` gives a true value, and returns it.
function e2e.wait(what, condition)
  local deadline = os.time() + 120
  repeat
    local value = condition()
    if value then return value end
    os.execute("sleep 0.02")
  until os.time() > deadline
  fail("gave up waiting for %s", type(what) == "function" and what() or what)
end

-- Programs. `words` is a list of arguments, and may hold `cwd`, `env` (a table), `stdin` (a path)
-- and `program` (in place of ghost). There is no display, sound card or real home unless `env`
-- names one.

local function command_line(words)
  local line = { "cd", quote(words.cwd or e2e.root), "&& exec env -u DISPLAY -u WAYLAND_DISPLAY",
    "-u XDG_DATA_HOME -u XDG_CACHE_HOME -u XDG_STATE_HOME SDL_AUDIODRIVER=dummy",
    quote("HOME=" .. scratch), quote("TMPDIR=" .. scratch) }
  for name, value in pairs(words.env or {}) do line[#line + 1] = quote(name .. "=" .. value) end
  line[#line + 1] = quote(words.program or e2e.ghost)
  for _, word in ipairs(words) do line[#line + 1] = quote(word) end
  return table.concat(line, " ") .. " <" .. quote(words.stdin or "/dev/null")
end

local function outcome(status, out, err)
  if err:find("Sanitizer") or err:find("%.c:%d+:%d+: runtime error") then fail("%s", err) end
  return { status = status, out = out, err = err }
end

-- Runs to the end. Returns { status, out, err }.
function e2e.run(words)
  local err = e2e.path("err")
  local out, status = capture(command_line(words) .. " 2>" .. quote(err))
  return outcome(status, out, e2e.read(err))
end

function e2e.ok(words)
  local result = e2e.run(words)
  if result.status ~= 0 then fail("exit status %d:\n%s%s", result.status, result.out, result.err) end
  return result
end

-- Runs a shell command that must succeed, and returns its output.
function e2e.shell(command, cwd)
  return e2e.ok { program = "sh", "-c", command, cwd = cwd }.out
end

local Process = {}
Process.__index = Process

function Process:out() return e2e.read(self.out_path) end
function Process:err() return e2e.read(self.err_path) end

-- Waits until standard output or error holds `part` beyond what earlier calls have matched.
function Process:expect(part)
  local function show() return ("%q in:\n%s%s"):format(part, self:out(), self:err()) end
  e2e.wait(show, function()
    for stream, from in pairs(self.seen) do
      local _, last = self[stream](self):find(part, from, true)
      if last then
        self.seen[stream] = last + 1
        return true
      end
    end
  end)
end

function Process:signal(name)
  os.execute(("kill -%s %d 2>/dev/null"):format(name, self.pid))
end

-- Waits for the end. Returns { status, out, err }.
function Process:wait()
  local _, how, status = self.pipe:close()
  running[self] = nil
  return outcome(how == "signal" and 128 + status or status, self:out(), self:err())
end

-- Starts a program in the background. It is killed when the case ends.
function e2e.start(words)
  local process = setmetatable({ seen = { out = 1, err = 1 } }, Process)
  process.out_path, process.err_path = e2e.write(e2e.path(), ""), e2e.write(e2e.path(), "")
  process.pipe = assert(io.popen(("echo $$; %s >%s 2>%s"):format(
    command_line(words), quote(process.out_path), quote(process.err_path))))
  process.pid = process.pipe:read("n")
  running[process] = true
  return process
end

-- Images

local Image = {}
Image.__index = Image

-- Red, green, blue and alpha from 0 to 255. Columns and rows count from 0.
function Image:pixel(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "outside the image")
  local at = (y * self.width + x) * 4 + 1
  return self.bytes:byte(at, at + 3)
end

function e2e.image(path)
  local pam = e2e.ok { program = "convert", path, "-depth", 8, "-type", "TrueColorAlpha", "pam:-" }.out
  local width, height, start = pam:match("WIDTH (%d+)\nHEIGHT (%d+)\n.-ENDHDR\n()")
  local image = { width = tonumber(width), height = tonumber(height), bytes = pam:sub(start) }
  return setmetatable(image, Image)
end

-- A real X server

local Display = {}
Display.__index = Display

-- Starts ghost on this display.
function Display:start(words)
  words.env = words.env or {}
  words.env.DISPLAY = self.name
  return e2e.start(words)
end

function Display:xdotool(...)
  return e2e.ok { program = "xdotool", env = { DISPLAY = self.name }, ... }.out
end

-- Waits for the window whose title matches, gives it the keyboard, and returns its id.
function Display:focus(title)
  return e2e.wait("the window " .. title, function()
    local env = { DISPLAY = self.name }
    local search = { program = "xdotool", env = env, "search", "--onlyvisible", "--name", title }
    local id = e2e.run(search).out:match("%d+")
    return id and e2e.run { program = "xdotool", env = env, "windowfocus", id }.status == 0 and id
  end)
end

-- What a window, or else the whole screen, shows now. Also returns the path of a PNG of it.
function Display:screenshot(window)
  local path = e2e.path("screen.png")
  e2e.ok { program = "import", "-display", self.name, "-window", window or "root", path }
  return e2e.image(path), path
end

function e2e.existing_display(name) return setmetatable({ name = name }, Display) end

-- Starts Xvfb. It is stopped when the case ends.
function e2e.display()
  local server = e2e.start { program = "Xvfb", "-displayfd", 1, "-screen", 0, "1280x800x24",
    "-nolisten", "tcp", "-noreset" }
  server.stop_signal = "TERM" -- Lets it remove its socket.
  server:expect("\n")
  local number = e2e.wait("Xvfb", function() return server:out():match("^(%d+)\n") end)
  return setmetatable({ name = ":" .. number, server = server }, Display)
end

-- Cases

function e2e.case(name, body)
  if arg[1] and not name:find(arg[1], 1, true) then return end
  local ok, problem = xpcall(body, debug.traceback)
  for process in pairs(running) do
    process:signal(process.stop_signal or "KILL")
    process.pipe:close()
    running[process] = nil
  end
  print((ok and "ok    " or "FAIL  ") .. name .. (ok and "" or "\n" .. tostring(problem)))
  io.stdout:flush()
  passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
end

local function exit(status)
  os.execute("chmod -R u+w " .. quote(scratch) .. "; rm -rf " .. quote(scratch))
  os.exit(status)
end

-- Ends the whole program as skipped, saying why.
function e2e.skip(reason)
  print("SKIPPED: " .. reason)
  exit(77)
end

-- The folder of a kind in ../shared/corpus. Skips the program if it is absent.
function e2e.corpus(kind)
  local folder = e2e.root .. "/../shared/corpus/" .. kind
  if not e2e.exists(folder) then e2e.skip("../shared/corpus is absent") end
  return folder
end

function e2e.finish()
  print(("cases: %d ok, %d failed"):format(passed, failed))
  exit(failed == 0 and passed > 0 and 0 or 1)
end

return e2e
