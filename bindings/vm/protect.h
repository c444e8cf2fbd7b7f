// Calling a script that may fail or never return, without halting the game.
#pragma once

#include "vm/api.h"

#define PROTECT_STEPS 20000000

// As lua_pcall with all results. On failure it leaves the message and the traceback instead. With
// `seconds` 0 the call may take half the time of a tick.
bool protect_call(lua_State *L, int arguments, int64_t steps, double seconds);
