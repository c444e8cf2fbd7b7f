// Lua's debug hook. Lua has one for each coroutine, and the watchdog, the sampler and the debugger
// share it through this file. A standing hook halves Lua's speed, so none is set until one of them
// asks.
//
// What they want is kept here, outside the simulation, and a coroutine's hook is set from it
// whenever the coroutine gets control. So the hooks that a snapshot holds do not matter.
#pragma once

#include "core/base.h"

#include <lua.h>

typedef enum { HOOK_WATCHDOG, HOOK_SAMPLER, HOOK_CLIENTS } HookClient;

typedef struct {
    lua_State *volatile running;
    _Atomic unsigned requests;       // 1 << HookClient
    lua_Hook handlers[HOOK_CLIENTS]; // Each client sets its own. They may raise an error.
    lua_Hook tracer;
    bool traces_lines;
} Hook;

// Has the client's handler called once, at the next Lua instruction. Safe in a signal handler. A
// hook that a trusted script has set gives way to the watchdog and the tracer, but not the sampler.
void hook_request(Hook *hook, HookClient client);
// Withdraws the client's request, and returns whether there was one.
bool hook_cancel(Hook *hook, HookClient client);
// Has `tracer` called every few thousand instructions, and with `lines` at each new line too. NULL
// ends that.
void hook_trace(Hook *hook, lua_Hook tracer, bool lines);
// Call when the host enters Lua, and when control passes to another coroutine.
void hook_follow(Hook *hook, lua_State *running);
