// Restarts the game in its present code, and plays the run's recorded input to it at full speed.
#pragma once

#include "game/run.h"

// A zeroed one is idle.
typedef struct {
    bool is_on;
    Recording past;
    Replayer input;
} Redo;

void redo_begin(Redo *redo, Run *run);
// Does a frame's share. After an error it waits, and goes on once a fix has been saved.
void redo_advance(Redo *redo, Run *run);
void redo_end(Redo *redo, Run *run); // Play goes on from where it has got to.
