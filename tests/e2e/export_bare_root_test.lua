-- An exported game in a root that has the C library alone, and then only a GL driver besides.
local e2e = require "e2e"

if e2e.sanitized then e2e.skip("the sanitizers need /proc, which a bare root lacks") end

local root = e2e.folder({}, "root")
local enter = "PATH=$PATH:/usr/sbin:/sbin exec chroot"
local function may_enter()
  return e2e.run { program = "sh", "-c", enter .. " / true" }.status == 0
end
if not may_enter() then enter = enter:gsub("chroot", "unshare --map-root-user chroot") end
if not may_enter() then e2e.skip("neither chroot nor a user namespace is allowed here") end

local function needs_of(files)
  return e2e.shell("ldd " .. files .. " | grep -o '/[^ ]* (' | tr -d '(' | sort -u"):gsub("\n", " ")
end

local function copy_in(files)
  e2e.shell(("cp -R --dereference --parents --no-clobber %s %s"):format(files, root))
end

local function in_root(...)
  return { program = "sh", "-c", enter .. ' "$@"', "sh", root, "/play/a game", ... }
end

local libraries = needs_of("/bin/sh"):match("(%S+)/libc%.so%.6")
copy_in(("%s %s/libm.so.6 %s/libpthread.so.0"):format(needs_of("/bin/sh"), libraries, libraries))
e2e.ok { "export", "games/sinball", "-o", root .. "/play/a game" }

local function add_gl_driver()
  local driver = ("@/libGL.so.1 @/libEGL.so.1 @/libGLX_mesa.so.0 @/libEGL_mesa.so.0 " ..
    "/usr@/dri/swrast_dri.so"):gsub("@", (libraries:gsub("^/usr", "")))
  copy_in(driver .. " " .. needs_of(driver) .. " /usr/share/glvnd/egl_vendor.d/50_mesa.json")
  local ours = "find lib* usr | grep -iE 'sdl|lua|physfs|box2d' || true"
  e2e.equal(e2e.shell(ours, root), "")
end

e2e.case("Sinball plays headless with only the C library", function()
  e2e.ok(in_root("--headless", "--ticks", 30, "--audio-out", "/sound.wav"))
  assert(#e2e.read(root .. "/sound.wav") > 30 * 735 * 4)
end)

e2e.case("with a GL driver it draws what `ghost run` draws", function()
  add_gl_driver()
  local expected = e2e.path("expected.png")
  e2e.ok { "run", "games/sinball", "--headless", "--ticks", 30, "--no-draw", "--save-dir",
    e2e.path(), "--screenshot", expected, "--", "--level", 1 }
  e2e.ok(in_root("--headless", "--ticks", 30, "--no-draw", "--screenshot", "/shot.png", "--",
    "--level", 1))
  assert(e2e.read(root .. "/shot.png") == e2e.read(expected), "the pictures differ")
end)

e2e.case("it opens a window and takes keys, and the author's keys do nothing", function()
  add_gl_driver()
  copy_in("/usr/share/X11/locale") -- Xlib sets no title without it.
  e2e.ok { "export", "-o", root .. "/play/a game", e2e.folder {
    ["game.json"] = '{"title": "Bare", "width": 200, "height": 100}',
    ["main.lua"] = [[
      print("started")
      return {
        update = function() if ghost.input.pressed("right") then ghost.app.quit(7) end end,
        draw = function() ghost.render.clear(0, 1, 0) end,
      }]],
  } }
  local display = e2e.display()
  local process = display:start(in_root())
  process:expect("started")
  local window = display:focus("Bare")
  e2e.wait("green", function() return select(2, display:screenshot(window):pixel(5, 5)) == 255 end)
  display:xdotool("key", "ctrl+r", "F1", "F2", "F3", "F4", "F5", "F6", "grave", "Right")
  e2e.wait("the game to quit", function()
    local env = { DISPLAY = display.name }
    return e2e.run { program = "xdotool", env = env, "getwindowname", window }.status ~= 0
  end)
  local result = process:wait()
  e2e.equal(result.status, 7)
  e2e.equal(result.out, "started\n")
end)

e2e.finish()
