// Finds the Lua functions that take the time. As with the watchdog, a timer signal sets a hook, and
// the hook removes itself, so scripts run at full speed between samples.
#pragma once

#include "platform/signals.h"

#include <signal.h>

struct Vm;

typedef struct {
    OsAlarm *alarm;            // Only while the profiler is on.
    volatile sig_atomic_t due; // The running entry into Lua owes a sample.
} Sampler;

// Call at each entry into Lua. Starts and stops with the game's profiler.
void sampler_enter(struct Vm *vm);
void sampler_stop(Sampler *sampler);
