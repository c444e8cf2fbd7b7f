// The game's script, as the owner reaches it: main.lua's table and its callbacks.
#pragma once

#include "vm/vm.h"

extern const ScriptHooks script_hooks;

// The VM of the present simulation, or NULL.
static inline Vm *script_vm(const Simulation *sim) { return sim->script; }
// Pops a function to call in place of `game.draw`, or nil to go back to that.
void script_replace_draw(lua_State *L);
extern const char script_lua_release[]; // "Lua 5.4.4"
