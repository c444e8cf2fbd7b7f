// Finds the Lua functions that take the time. A timer signal asks for the hook once for each
// sample, so scripts run at full speed in between.
#pragma once

#include "platform/signals.h"

struct Vm;

typedef struct {
    OsAlarm *alarm; // Only while the profiler is on.
} Sampler;

// Call at each entry into Lua. Starts and stops with the game's profiler.
void sampler_enter(struct Vm *vm);
void sampler_stop(Sampler *sampler);
