// Hot reload of scripts: what was edited changes, and everything else stays. docs/reload.md gives
// the rule, and reload/unit.h the method. The state lives in the VM and ends with it.
#pragma once

#include "sim/hooks.h"

#include <lua.h>

// Runs a script's top level with the `arguments` values on top of the stack, which it replaces with
// one result. Raises what the script raises. `source` is UTF-8.
void reload_run_file(lua_State *L, const char *path, Bytes source, int arguments);

// Applies the edits to those of `paths` that are loaded scripts: all of them, or none. Call it
// protected, between ticks. It adds the edited scripts to the report in load order, with notices
// of stale code and overwritten values. After a problem the old code plays on, and the next call
// tries the same files again.
void reload_apply(lua_State *L, const char *const *paths, size_t count, ChangeReport *report);

// Whether reload_apply is running, as it is while top levels run again.
bool reload_is_applying(lua_State *L);

// The path of a script that has run, by its place in load order. NULL past the last.
const char *reload_script_path(lua_State *L, size_t place);
// Pushes a table of the script's top-level locals: by name, a function whose upvalue 1 is the
// variable itself. Read it with lua_getupvalue and write it with lua_setupvalue. Writing to a
// constant has no effect on the code. The table is empty if no such script has run.
void reload_push_locals(lua_State *L, const char *path);
// With that table and one of its values on top of the stack: raises an error if Lua has compiled
// the local into the code, so that setting it would change nothing.
void reload_refuse_constant(lua_State *L, const char *name);
