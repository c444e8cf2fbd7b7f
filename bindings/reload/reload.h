// Hot reload of scripts: what was edited changes, and everything else stays. docs/reload.md gives
// the rule, and reload/unit.h the method. The state lives in the VM and ends with it.
#pragma once

#include "sim/hooks.h"
#include "vm/vm.h"

// Has a new VM follow its scripts. False if memory ran out.
bool reload_open(Vm *vm);
// Call with the game's `init` on top of the stack, and again once it has returned.
void reload_watch_init(lua_State *L, bool begins);

// Notes changed files. They stay noted until a reload_apply succeeds.
void reload_note_changes(Vm *vm, const char *const *paths, size_t count);
// Applies the edits between ticks, and adds them to the report with notices of stale code and
// overwritten values. On failure it pushes the message; Lua's tables and variables are then as they
// were, and it is for the caller to take back what the host was made to do.
bool reload_apply(lua_State *L, ChangeReport *report);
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
