-- The rules of docs/architecture.md, checked against the source.
local e2e = require "e2e"

-- The layers, from the bottom up. A part includes only those of lower layers.
local LAYERS = {
  "core", "platform", "log tick parse", "pak save", "assets window", "physics render audio input kit",
  "text", "ui world", "map particles light", "sim", "replay", "net", "game relay", "devtools", "bindings", "cli",
}
local LEVELS = {}
for level, parts in ipairs(LAYERS) do
  for part in parts:gmatch("%S+") do LEVELS[part] = level end
end

-- Where each library's headers, and the system's, may be included.
local HOMES = {
  { "^box2d/", "^host/physics/" },
  { "^GL", "^host/render/" }, { "^SDL_opengl", "^host/render/" },
  { "^SDL_mixer", "^host/audio/" },
  { "^hb", "^host/text/fonts/shaper%.c$" },
  { "^physfs", "^host/pak/" },
  { "^wslay", "^host/relay/" },
  { "^lua", "^bindings/" }, { "^lauxlib", "^bindings/" },
}
for _, header in ipairs { "sys/", "unistd", "pthread", "dirent", "fcntl", "dlfcn", "poll", "termios",
  "netinet/", "arpa/", "spawn", "linux/" } do
  HOMES[#HOMES + 1] = { "^" .. header, "^host/platform/%a+/" }
end
HOMES[#HOMES + 1] = { "^win", "^host/platform/windows/" }

-- Names that only one place may use.
local OWNERS = { lua_sethook = "^bindings/vm/hook%.c$", SDL_Event = "^host/platform/" }

local function part_of(path) return path:match("^host/(%w+)") or path:match("^%w+") end
local function folder_of(path) return path:match("(.*)/") end

local sources, texts = {}, {}
for path in e2e.shell("find host bindings cli -name '*.[ch]' -o -name '*.cpp' | sort"):gmatch("[^\n]+") do
  sources[#sources + 1] = path
  texts[path] = e2e.read(path)
end

-- The project's own headers that a file includes.
local function includes_of(path, text)
  local found = {}
  for header in text:gmatch('#include "([^"]+)"') do
    local resolved = texts["host/" .. header] and "host/" .. header or
      texts["bindings/" .. header] and "bindings/" .. header or header
    assert(texts[resolved], path .. " includes " .. header .. ", which is not found from a root")
    found[#found + 1] = resolved
  end
  return found
end

local function faults_in(path, text)
  local faults, part = {}, part_of(path)
  local function fault(format, ...) faults[#faults + 1] = path .. ": " .. format:format(...) end
  if not LEVELS[part] then fault("lies in no known part") end
  for _, header in ipairs(includes_of(path, text)) do
    local other = part_of(header)
    if other ~= part and (LEVELS[other] or math.huge) >= (LEVELS[part] or 0) then
      fault("includes %s, which is not below it", header)
    end
  end
  if path:find("^bindings/") and not path:find("^bindings/tools/") and text:find('#include "tools/') then
    fault("includes a tool")
  end
  for header in text:gmatch('#include "reload/([^"]+)"') do
    if header ~= "reload.h" and not path:find("^bindings/reload/") then
      fault("includes reload/%s, which is private", header)
    end
  end
  for header in text:gmatch("#include <([^>]+)>") do
    for _, home in ipairs(HOMES) do
      local name = header:gsub("^SDL2/", "")
      if name:find(home[1]) and not path:find(home[2]) then fault("includes <%s>", header) end
    end
  end
  for name, home in pairs(OWNERS) do
    if text:find("%f[%w_]" .. name .. "%f[^%w_]") and not path:find(home) then fault("uses %s", name) end
  end
  if text:find("SDL_CreateRenderer") then fault("uses SDL_Renderer") end
  return faults
end

e2e.case("the rules catch what they forbid", function()
  local broken = {
    ["host/core/a.c"] = '#include "pak/pak.h"',
    ["host/physics/a.c"] = '#include "render/render.h"',
    ["host/game/a.c"] = '#include "vm/api.h"',
    ["bindings/vm/a.c"] = '#include "cli/command.h"',
    ["bindings/api/app/a.c"] = '#include "tools/console/values.h"',
    ["bindings/script/a.c"] = '#include "reload/unit.h"',
    ["host/world/a.c"] = "#include <lua.h>",
    ["host/assets/a.c"] = "#include <physfs.h>",
    ["bindings/vm/b.c"] = "lua_sethook(L, NULL, 0, 0);",
    ["host/window/a.c"] = "union SDL_Event;",
    ["host/game/b.c"] = '#include "devtools/timeline.h"',
    ["bindings/script/b.c"] = '#include "tools/console/values.h"',
    ["host/save/a.c"] = "#include <unistd.h>",
  }
  for path, text in pairs(broken) do e2e.equal(#faults_in(path, text), 1) end
end)

e2e.case("includes point down, and each library stays behind its manager", function()
  assert(#sources > 100)
  local faults = {}
  for _, path in ipairs(sources) do
    for _, fault in ipairs(faults_in(path, texts[path])) do faults[#faults + 1] = fault end
  end
  e2e.equal(table.concat(faults, "\n"), "")
end)

-- A chain of folders whose includes lead back to the first, or nil. `extra` is one more file.
local function find_cycle(extra_path, extra_text)
  local uses = {}
  local function add(path, text)
    local from = folder_of(path)
    uses[from] = uses[from] or {}
    for _, header in ipairs(includes_of(path, text)) do
      if folder_of(header) ~= from then uses[from][folder_of(header)] = true end
    end
  end
  for path, text in pairs(texts) do add(path, text) end
  if extra_path then add(extra_path, extra_text) end
  local state = {}
  local function visit(folder)
    if state[folder] then return state[folder] == "open" and folder or nil end
    state[folder] = "open"
    for other in pairs(uses[folder]) do
      local chain = visit(other)
      if chain then return folder .. " > " .. chain end
    end
    state[folder] = "done"
  end
  for folder in pairs(uses) do
    local chain = visit(folder)
    if chain then return chain end
  end
end

e2e.case("no two folders include each other, at any depth or by any way round", function()
  assert(find_cycle("host/assets/a.c", '#include "assets/image/formats.h"'))
  assert(find_cycle("bindings/vm/a.c", '#include "script/script.h"'))
  e2e.equal(find_cycle(), nil)
end)

e2e.case("no header of the bindings hides a dependency by declaring another folder's function", function()
  local homes, faults, declared = {}, {}, 0
  for path, text in pairs(texts) do
    for start, name in text:gmatch("\n(%a[%w_ *]-)([%w_]+)%b() {") do
      if path:find("^bindings/") and not start:find("static") then homes[name] = folder_of(path) end
    end
  end
  for _, path in ipairs(sources) do
    for name in texts[path]:gmatch("\n%a[%w_ *]-([%w_]+)%b();") do
      if homes[name] and path:find("^bindings/.*%.h$") then
        declared = declared + 1
        if homes[name] ~= folder_of(path) then faults[#faults + 1] = path .. ": " .. name end
      end
    end
  end
  assert(declared > 100)
  e2e.equal(table.concat(faults, "\n"), "")
end)

-- The names of the types that a text defines. A forward declaration is no definition.
local function types_in(text)
  local names = {}
  text = "\n" .. text:gsub("//[^\n]*", "")
  for _, pattern in ipairs {
    "\ntypedef %a+[%w_ ]*%b{} ([%w_]+);", "\nstruct ([%w_]+) [:{]", "\nclass ([%w_]+) [:{]",
    "\ntypedef [%w_ *]-%(%*([%w_]+)%)%(", "\ntypedef [%w_ *]- %*?([%w_]+)%b();",
    "\ntypedef [%w_]+%b() ([%w_]+);", "\ntypedef [%w_]+ %*?([%w_]+);",
  } do
    for name in text:gmatch(pattern) do names[#names + 1] = name end
  end
  return names
end

e2e.case("no type name is defined twice", function()
  e2e.equal(table.concat(types_in("typedef struct {\n int a;\n} A;\nstruct B {\n};\n" ..
    "typedef struct B B;\ntypedef void (*C)(int);\ntypedef void *D(int);\ntypedef ARRAY(int) E;\n" ..
    "typedef int F;\n"), " "), "A B C D E F")
  local homes, faults = {}, {}
  for _, path in ipairs(sources) do
    -- A build links one solver, one VFS and one system, and each defines its seam's opaque types.
    local home = path:gsub("solver_box2d%d.*", "solver"):gsub("vfs_%a+", "vfs")
      :gsub("platform/%a+/.*", "platform/system")
    for _, name in ipairs(types_in(texts[path])) do
      if homes[name] and (homes[name] ~= home or home == path) then
        faults[#faults + 1] = ("%s: %s and %s"):format(name, homes[name], home)
      end
      homes[name] = homes[name] or home
    end
  end
  e2e.equal(table.concat(faults, "\n"), "")
end)

-- A variable that outlives its function and is not const.
local function is_mutable_global(line)
  local declaration = line:gsub("//.*", ""):gsub("=.*", "=")
  if not declaration:find("^%s*static ") and not declaration:find("^%a[%w_]* [%w_ *]+[%[=;]") then
    return false
  end
  if declaration:find("^typedef") or declaration:find("^%a+ [%w_]+;") and
    (declaration:find("^struct") or declaration:find("^union") or declaration:find("^class")) then
    return false
  end
  if not declaration:find("[=;]") or declaration:find("%(") then return false end
  local after_last_star = declaration:match("%*([^*]*)$")
  return not (after_last_star or declaration):find("const")
end

e2e.case("no mutable global stands without its reason", function()
  assert(is_mutable_global("static int count;") and is_mutable_global("Game *game = NULL;"))
  assert(is_mutable_global("    static const char *name = 0;"))
  assert(not is_mutable_global('static const char *const names[] = {"a"};'))
  local faults = {}
  for _, path in ipairs(sources) do
    local previous = ""
    for line in texts[path]:gmatch("[^\n]*") do
      if is_mutable_global(line) and not (previous .. line):find("Forced global") then
        faults[#faults + 1] = path .. ": " .. line
      end
      previous = line
    end
  end
  e2e.equal(table.concat(faults, "\n"), "")
end)

-- What may write to a stream without core/plain.h, and why.
local RAW_WRITERS = {
  ["host/core/plain.c"] = "is the filter",
  ["cli/shell_help.c"] = "prints only the commands' own descriptions",
  ["host/sim/side_effect.c"] = "a script's print passes any bytes, as in Lua",
  ["host/audio/wav_output.c"] = "writes a binary file",
  ["host/replay/read_log.c"] = "writes a binary file",
  ["host/replay/recorder.c"] = "writes a binary file",
  ["host/save/history.c"] = "writes a binary file",
}
local RAW_CALLS = { "v?[fd]?printf", "f?puts", "f?putc", "putchar", "fwrite", "perror", "SDL_Log%a*" }

local function raw_call_in(text)
  local code = text:gsub("//[^\n]*", "")
  for _, call in ipairs(RAW_CALLS) do
    local found = code:match("%f[%w_](" .. call .. ")%(")
    if found then return found end
  end
end

e2e.case("all that is printed goes through core/plain.h", function()
  e2e.equal(raw_call_in('fprintf(stderr, "%s", name);'), "fprintf")
  e2e.equal(raw_call_in("if (ok) puts(name);"), "puts")
  assert(not raw_call_in('plain_printf(stdout, "a"); snprintf(a, 1, "b"); // puts(c)'))
  local faults = {}
  for _, path in ipairs(sources) do
    local call = not RAW_WRITERS[path] and raw_call_in(texts[path])
    if call then faults[#faults + 1] = path .. ": calls " .. call end
  end
  e2e.equal(table.concat(faults, "\n"), "")
end)

-- Whether a text includes a header, directly or through others.
local function reaches(text, wanted, seen)
  seen = seen or {}
  for name in text:gmatch('#include "([^"]+)"') do
    local header = texts["host/" .. name] or texts["bindings/" .. name] or texts[name]
    if name == wanted then return true end
    if not seen[name] then
      seen[name] = true
      if reaches(header, wanted, seen) then return true end
    end
  end
  return false
end

-- Fails with each file for which `fault_of(path, code)` finds something.
local function expect_none(fault_of)
  local faults = {}
  for _, path in ipairs(sources) do
    local fault = fault_of(path, (texts[path]:gsub("//[^\n]*", "")))
    if fault then faults[#faults + 1] = ("%s: %s"):format(path, fault) end
  end
  e2e.equal(table.concat(faults, "\n"), "")
end

e2e.case("no binding includes game/game.h, even through another header", function()
  assert(reaches('#include "game/game.h"', "game/game.h"))
  assert(reaches('#include "game/game.h"', "sim/outbox.h"))
  assert(not reaches('#include "sim/outbox.h"', "game/game.h"))
  expect_none(function(path, code)
    return path:find("^bindings/") and reaches(code, "game/game.h") and "reaches game/game.h"
  end)
end)

-- The first assignment to a field of the Simulation, or to a part of one.
local function assignment_in(code)
  for _, owner in ipairs { "%f[%w_]sim", "_sim%b()", "%f[%w_]game_simulation%b()" } do
    local field = owner .. "%->[%w_.]+"
    for _, target in ipairs { field, field .. "%b[][%w_.]*", "%*[%w_>.-]-" .. owner } do
      for _, pattern in ipairs {
        target .. "%s*[-+*/%%|&^]?=[^=]", target .. "%s*<<=", target .. "%s*>>=",
        target .. "%+%+", target .. "%-%-",
      } do
        for at, found in code:gmatch("()(" .. pattern .. ")") do
          -- A declaration of a pointer is no assignment through it.
          if not (found:find("^%*") and code:sub(at - 2, at - 1):find("[%w_,] ")) then
            return found
          end
        end
      end
    end
    for _, sign in ipairs { "%+%+", "%-%-" } do
      local found = code:match(sign .. "[%w_>.-]-" .. field .. "[^%w_.-]")
      if found then return found end
    end
  end
end

e2e.case("only host/sim assigns a field of the Simulation", function()
  for _, code in ipairs {
    "sim->tick = 1;", "run->sim->time += 1;", "api_sim(L)->paused = true;", "sim->tick++;",
    "--vm->sim->tick;", "sim->window.settings.title[0] = 0;", "; *sim = blank;", "sim->watched <<= 1;",
  } do assert(assignment_in(code), code) end
  for _, code in ipairs {
    "if (sim->tick == 1 || sim->tick <= 2 || sim->tick != 3)", "Simulation *sim = run->sim;",
    "sim->host->on_print = NULL;", "run->sim = NULL;", "++sim->host->count;",
  } do assert(not assignment_in(code), code) end
  expect_none(function(path, code)
    if path:find("^host/sim/") then return nil end
    for line in code:gmatch("[^\n]+\n") do
      local found = line:find("sim", 1, true) and assignment_in(line)
      if found then return found end
    end
  end)
end)

-- What carries out a side effect. The game's code must send the effect to the outbox instead.
local EFFECT_CALLS = {
  "side_effect_perform", "audio_device_follow", "saves_write[%w_]*", "saves_delete[%w_]*",
  "saves_prepare_file", "input_devices_rumble", "input_devices_set_clipboard",
  "input_devices_add_mappings", "window_set_[%w_]+", "log_set_[%w_]+", "log_open_file",
  "log_close_file", "profiler_set_enabled", "profiler_begin_zone", "profiler_end_zone",
}

local function effect_fault(path, code)
  if path:find("^host/sim/outbox%.") or path:find("^host/sim/side_effect%.") then return nil end
  local decision = code:match("outbox%->[%w_]+") or code:match("outbox%.[%w_][%w_]+") or
    code:gsub("outbox_set_mode%b()", ""):match("OUTBOX_[%u_]+")
  if decision then return "reads " .. decision end
  local in_game = path:find("^bindings/") and not path:find("^bindings/tools/")
  if not in_game and not path:find("^host/sim/") then return nil end
  for _, call in ipairs(EFFECT_CALLS) do
    local found = code:match("%f[%w_](" .. call .. ")%(")
    if found then return "calls " .. found end
  end
  local logs = in_game and (code:find("%f[%w_]LOG%(") or code:find("%f[%w_]log_write%("))
  return logs and "logs without outbox_log" or nil
end

e2e.case("only the outbox decides whether a side effect happens", function()
  assert(effect_fault("host/game/a.c", "if (!sim->host->outbox->mode) save();"))
  assert(effect_fault("host/game/a.c", "if (mode == OUTBOX_LIVE) save();"))
  assert(effect_fault("bindings/api/save/a.c", "saves_write_file(saves, name, bytes, &err);"))
  assert(effect_fault("bindings/api/save/a.c", 'LOG(log, LOG_WARN, "save", "no");'))
  assert(not effect_fault("host/game/a.c", "outbox_set_mode(sim->host->outbox, OUTBOX_LIVE);"))
  expect_none(effect_fault)
end)

e2e.finish()
