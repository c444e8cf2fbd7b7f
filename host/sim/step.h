// What the files of sim/ share.
#pragma once

#include "sim/simulation.h"

// Erases the simulation, and makes its managers anew. It has no script yet.
bool simulation_rebuild(Simulation *sim, const Origin *origin, Error *err);
bool simulation_bind_actions(Simulation *sim, const Config *config, Error *err);
Vec2 simulation_game_size(const Simulation *sim);

// Fills the inbox's record from `played`, or with NULL empties it for a live step.
void simulation_begin_step(Simulation *sim, const TickRecord *played);
// Halts the game unless `ok`, and returns `ok`.
bool simulation_end_step(Simulation *sim, bool ok);
