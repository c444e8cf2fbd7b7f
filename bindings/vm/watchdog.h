// Stops scripts that run too long, or have made the process too large. A timer signal checks the
// limits, and asks for the hook when one is passed.
#pragma once

#include "core/error.h"
#include "platform/signals.h"
#include "vm/hook.h"

#include <signal.h>

typedef struct {
    Hook *hook;
    OsAlarm *alarm;
    double seconds; // The limit.
    // For a player's run, or NULL. It is asked now and then during a long call, and the time counts
    // only from when it says that the player wants to close the game.
    bool (*is_closing)(lua_State *L);
    int clock_reads; // Of os.clock and os.time, in this entry.
    volatile sig_atomic_t depth, beats, expired, too_large, closing;
} Watchdog;

// `bytes` becomes the limit on all the process's memory; 0 for none.
bool watchdog_start(Watchdog *watchdog, Hook *hook, double seconds, size_t bytes, Error *err);
void watchdog_stop(Watchdog *watchdog);
// The time counts from the outermost entry.
void watchdog_enter(Watchdog *watchdog);
void watchdog_leave(Watchdog *watchdog);
// For a loop that calls back, as a callback that is a C function runs no hook. Raises if the time
// is up.
void watchdog_check(lua_State *L);
// So that the error can say why a loop that waits for the clock never ends.
void watchdog_note_clock_read(Watchdog *watchdog);
// Stops the clock in the middle of an entry, as if no script were running. An entry made meanwhile
// has a time of its own. Pass the result to watchdog_resume.
Watchdog watchdog_pause(Watchdog *watchdog);
void watchdog_resume(Watchdog *watchdog, const Watchdog *paused);
