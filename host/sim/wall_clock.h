// The time of day as scripts see it. It goes by ticks, and a step's record corrects it whenever it
// has parted from the wall clock: after a sleep, a pause, a restart or slow frames.
#pragma once

#include "sim/simulation.h"

// Call in a step. A live one first notes any correction in the record.
void wall_clock_admit(Simulation *sim);
int64_t wall_clock_now(const Simulation *sim); // Unix time.
