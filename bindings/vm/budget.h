// Limits on one protected call, in Lua's steps (cmake/patches/lua/96-step-count.patch). Steps are
// the same in every run, so a call that passes its limit stops at the same instruction in a replay.
// A call of few but slow steps is stopped by the clock, and a greedy one by the memory that it has
// taken. The record keeps at which step.
#pragma once

#include "core/base.h"

#include <lua.h>

// The caller sets the first two fields, and keeps it in place until budget_end.
typedef struct Budget {
    int64_t steps;
    double seconds;
    struct Budget *outer;
    size_t memory;   // The size of Lua's heap at which it stops.
    int64_t began;   // The count of steps.
    double start;    // Processor time at its first beat, or 0.
    uint64_t number; // Among the simulation's protected calls; 0 outside the simulation.
    bool recalled;   // `steps` is where the recorded run was cut short.
} Budget;

typedef struct {
    Budget *innermost;
    const Budget *passed; // The one that is stopping the script.
    // Whether code runs aside, such as a loader, depends on `draw`. So its steps count apart.
    bool aside;
    int64_t aside_began, uncounted;
    int refunds; // In this entry into Lua.
} Budgets;

void budget_begin(lua_State *L, Budget *budget);
// If this budget has stopped the script, lets it run again.
void budget_end(lua_State *L, const Budget *budget);

// For the watchdog. Returns how many steps are left, or sets `passed` and returns a negative.
int64_t budget_poll(lua_State *L, Budgets *budgets);
// For the watchdog's beat. Returns true while the script is sure to stop at a recorded step.
bool budget_beat(lua_State *L, Budgets *budgets, double now);
void budget_step_aside(lua_State *L, Budgets *budgets, bool aside);
