// Finds the Lua functions that take the time. While the profiler is on, Lua polls after each call
// of a C function and every few dozen steps, and each millisecond of script makes one sample.
#pragma once

#include "core/base.h"

#include <lua.h>

struct Vm;

typedef struct {
    bool on;
    uint32_t polls;
    double owed;       // Seconds of script since the last sample.
    double sampled_at; // Processor time.
} Sampler;

// Call at each entry into Lua. Starts and stops with the game's profiler.
void sampler_enter(struct Vm *vm);
// `passed` is the seconds since the last poll. Returns how many steps may pass before the next.
int sampler_poll(Sampler *sampler, lua_State *L, double passed);
