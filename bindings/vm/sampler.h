// Finds the Lua functions that take the time. While the profiler is on, Lua polls after each call
// of a C function and every few dozen steps, and each millisecond of script makes one sample.
#pragma once

#include "platform/clock.h"

#include <lua.h>

struct Vm;

typedef struct {
    bool on;
    uint32_t polls;
    uint64_t cycles;   // At the last poll that read the clock.
    double owed;       // Seconds of script since the last sample.
    double sampled_at; // Processor time.
} Sampler;

// Call at each entry into Lua. Starts and stops with the game's profiler.
void sampler_enter(struct Vm *vm);
// `passed` is the seconds since the last poll.
void sampler_poll(Sampler *sampler, lua_State *L, double passed);

// How many steps may pass before the next poll. It varies, so that it does not keep falling on one
// place of a loop.
static inline int sampler_stride(Sampler *sampler) {
    return LUA_CALLSTEPS - 1 - (int)(sampler->polls++ % 16);
}

// Whether a poll comes within a few microseconds of the last, and so may leave its time to a later
// one.
static inline bool sampler_can_skip(Sampler *sampler) {
    uint64_t now = os_cycles();
    if (now != 0 && now - sampler->cycles < 8192) return true;
    sampler->cycles = now;
    return false;
}
