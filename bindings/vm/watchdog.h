// Stops scripts that run too long, or have made the process too large. Lua calls it every few
// thousand steps (cmake/patches/lua/01-poll.patch), so it needs no signal and no thread.
#pragma once

#include "core/failure.h"
#include "vm/budget.h"

#include <lua.h>

typedef struct {
    double seconds; // The limit.
    // For a player's run, or NULL. It is asked now and then during a long call, and the time counts
    // only from when it says that the player wants to close the game.
    bool (*is_closing)(lua_State *L);
    double next_beat; // By os_seconds: when the limits are next checked.
    double polled_at; // By os_seconds, or 0 before an entry's first poll.
    int stride;       // Steps from one poll to the next.

    // Of the outermost entry.
    int depth, beats;
    int clock_reads;  // Of os.clock and os.time.
    double start;     // Processor time at the first beat.
    double mod_start; // In a player's run: since when a mod's code has been running, or 0.
    bool expired, too_large, closing;
    bool ended_entry; // It expired in the latest one.
    Budgets budgets;
    // Once expired: where the script was then, and in which coroutine. `pcall` may catch the error,
    // but it is raised again until the entry ends.
    Failure stop;
    const lua_State *stopped;
} Watchdog;

// The time counts from the outermost entry.
void watchdog_enter(Watchdog *watchdog, lua_State *L);
void watchdog_leave(Watchdog *watchdog);
// Lets a script that was stopped run again. Unless `since` is 0, the processor time from then on
// does not count.
void watchdog_pardon(Watchdog *watchdog, double since);
// Checks the limits now, and raises if one is passed. For after work that may have taken far more
// time or memory than its steps suggest.
void watchdog_check(lua_State *L);
// So that the error can say why a loop that waits for the clock never ends.
void watchdog_note_clock_read(Watchdog *watchdog);
// Stops the clock in the middle of an entry, as if no script were running. An entry made meanwhile
// has a time of its own. Pass the result to watchdog_resume.
Watchdog watchdog_pause(Watchdog *watchdog);
void watchdog_resume(Watchdog *watchdog, const Watchdog *paused);
