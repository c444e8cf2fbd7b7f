// One machine's own input in a match: its devices, under the game's bindings and the player's.
#pragma once

#include "input/remote.h"

typedef struct {
    Input *input;
    EventQueue *events; // Nobody hears them.
    TickRecord pending; // Entries for the next step.
} Controls;

bool controls_open(Controls *controls, int tick_rate, Error *err);
void controls_close(Controls *controls);
// Starts a tick, with the pending entries.
void controls_step(Controls *controls);
