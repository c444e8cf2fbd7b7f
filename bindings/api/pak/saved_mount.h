// A pak in the save folder lies outside the game, so a recording carries it.
#pragma once

#include "sim/simulation.h"

// Call before mounting `name`. A live step records it, if it is in the save folder, and a replay
// puts it into its own. False if the replay needs a pak that the recording lacks.
bool saved_mount_exchange(const Simulation *sim, const char *name, Error *err);
