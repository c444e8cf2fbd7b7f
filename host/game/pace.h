// Real time in a run: how many ticks are due, and how long to wait for the next frame.
#pragma once

#include "game/run.h"

double pace_shortest_frame(void);
// Call once a frame. It leaves in `owed` the time that the ticks do not cover.
int pace_ticks_due(Run *run);

typedef struct {
    double seconds;     // May be negative.
    bool ends_on_event; // The game is idle, and an OS event should wake it early.
} FrameDelay;

// Call once after a frame: how long from now the next one is due.
FrameDelay pace_delay(Run *run);
