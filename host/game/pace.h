// Real time in a run: how many ticks are due, and how long to wait for the next frame.
#pragma once

#include "game/run.h"

double pace_shortest_frame(void);
// Call once a frame. It leaves in `owed` the time that the ticks do not cover.
int pace_ticks_due(Run *run);
void pace_wait(Run *run);
