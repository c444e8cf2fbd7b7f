// Lua's standard library as games see it: confined to the game's files, and the same in every run.
#pragma once

#include "vm/vm.h"

void sandbox_open(lua_State *L);

// Each replaces one part of the library.
void printing_open(lua_State *L);   // print, tostring, string.format.
void random_open(lua_State *L);     // math.random, math.randomseed.
void loading_open(lua_State *L);    // require, load, loadfile, dofile.
void coroutines_open(lua_State *L); // What the watchdog must see: coroutines and xpcall.
void finalizers_open(lua_State *L); // setmetatable, collectgarbage.
void dates_open(lua_State *L);      // os.time, os.date.
void system_open(lua_State *L);     // The safe parts of os, io and debug.

// Puts `replacement` in place of a function of a library, or of the globals if `library` is NULL.
// The original is its upvalue.
void sandbox_replace(lua_State *L, const char *library, const char *name,
                     lua_CFunction replacement);
// Goes on as the original would, with the stack as it is. Not for one that has upvalues.
static inline int sandbox_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Turns a script file into the text that Lua compiles. `out` starts empty.
bool script_decode(Bytes file, Buffer *out, Error *err);
// Runs one of the game's files with `arguments` values from the stack, and leaves one result.
void sandbox_run_file(lua_State *L, const char *path, int arguments);
// Call with a file's name at 1 and its text on top. If `load` is given that text and no name for
// it, the chunk takes the file's name.
void sandbox_note_read(lua_State *L);
// As lua_setmetatable with a positive index, for a metatable that a script may have given a `__gc`.
// Lua itself must never call one.
void finalizers_set_metatable(lua_State *L, int object);
// A replacement for `setmetatable` that sees to the `__gc`.
int finalizers_guarded_setmetatable(lua_State *L);
// Calls the `__gc` of each object that has been collected since the last call.
void finalizers_run(lua_State *L);
// Writes to standard output, unless what leaves the simulation is being held back.
void printing_write(lua_State *L, Bytes text);
// The same for a report of Ghost's own, in which a game's text stays text. Frees `report`.
void printing_report(lua_State *L, Buffer *report);
// As lua_resume, in the watchdog's sight.
int coroutines_resume(lua_State *L, lua_State *coroutine, int arguments, int *results);
// Runs a coroutine's pending `__close` handlers. After an error, that is on top of `L`.
bool coroutines_close(lua_State *L, lua_State *coroutine);
