// Lua's debug hook, for the debugger. Lua has one for each coroutine. A hook halves Lua's speed, so
// none is set until it is asked for.
//
// What is wanted is kept here, outside the simulation, and a coroutine's hook is set from it
// whenever the coroutine gets control. So the hooks that a snapshot holds do not matter.
#pragma once

#include "core/base.h"

#include <lua.h>

typedef struct {
    lua_State *running;
    lua_Hook tracer;
    bool traces_lines;
} Hook;

// Has `tracer` called every few thousand instructions, and with `lines` at each new line too. NULL
// ends that. A hook that a trusted script has set gives way.
void hook_trace(Hook *hook, lua_Hook tracer, bool lines);
// For a VM with no debugger: has `call` run before the next instruction, and each one after it
// until it passes NULL here.
void hook_once(lua_State *L, lua_Hook call);
// Call when the host enters Lua, and when control passes to another coroutine.
void hook_follow(Hook *hook, lua_State *running);
