// Keeps the players' clocks in step, and chooses the input delay.
//
// Each player measures how far it is ahead of the others' latest input, and tells them. Half the
// difference of two such leads is how far the clocks are apart, and half their sum is the latency.
#pragma once

#include "net/party.h"

enum { MOST_PREDICTED = 8 }; // Ticks.

// A zeroed one is ready.
typedef struct {
    double leads[INPUT_PLAYERS]; // Ticks.
    double haste;                // The share by which to run faster, or if negative slower.
    int delay;                   // Ticks.
    int since_told;
} Clockwork;

// Call for each tick that a player is due to run, before it.
void clockwork_tick(Clockwork *clock, Party *party, int64_t present, bool lockstep);
