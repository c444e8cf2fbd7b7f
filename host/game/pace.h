// Real time in a run: how many ticks are due, and how long to wait for the next frame.
#pragma once

#include "game/run.h"

// Adds a frame's seconds to `owed`, and takes whole ticks out of it. A frame that lasted about a
// tick runs one, even if that leaves a little less than nothing or more than a tick: a screen's
// rate is never quite the game's, and frames would run none and two by turns as the two pass each
// other.
int pace_take_ticks(double *owed, double elapsed, double period);
// Call once a frame. It leaves in `owed` the time that the ticks do not cover.
int pace_ticks_due(Run *run);

typedef struct {
    double seconds;     // May be negative.
    bool ends_on_event; // The game is idle, and an OS event should wake it early.
} FrameDelay;

// Call once after a frame: how long from now the next one is due.
FrameDelay pace_delay(Run *run);
