// --check-rollback: after each tick, goes back some ticks, plays them again, and compares. The run
// then goes on from the state that it had, so the check does not change it.
#pragma once

#include "sim/simulation.h"

#define ROLLBACK_MAX_TICKS 600

typedef struct RollbackCheck RollbackCheck;

RollbackCheck *rollback_create(int ticks); // NULL if memory ran out.
// All the rest accept NULL, and then do nothing.
void rollback_destroy(RollbackCheck *check); // Before the game.

// Call these around each tick. The check never goes back past a step that it was not told of, such
// as a start or an edit. Both fail if no snapshot can be saved, and the second on a difference.
bool rollback_before_tick(RollbackCheck *check, Simulation *sim, Error *err);
bool rollback_after_tick(RollbackCheck *check, Simulation *sim, Error *err);
// The simulation has been changed outside any step, so earlier ticks cannot be played again.
void rollback_forget(RollbackCheck *check);
