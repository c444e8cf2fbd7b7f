// A camera for each player who has been given one, beside the shared camera, which is number 0.
// The simulation's `camera` is the selected one: in a step the shared one unless a script chooses
// another, and between steps this machine's player's.
#pragma once

#include "sim/simulation.h"

// Makes the camera if it is new.
bool cameras_select(Simulation *sim, int player, Error *err);
int cameras_selected(const Simulation *sim);
void cameras_select_shared(Simulation *sim);
void cameras_select_local(Simulation *sim);
// Moves each one, and leaves the shared one selected.
void cameras_step(Simulation *sim, float dt, Vec2 size);
uint64_t cameras_checksum(const Simulation *sim, uint64_t sum);
// Has sound heard from the shared camera, or else from that of the player on this machine.
void cameras_listen(const Simulation *sim, bool shared);
