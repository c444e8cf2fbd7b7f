// The owner: creates the managers and the simulation, and destroys them in reverse.
#pragma once

#include "sim/simulation.h"

typedef struct Game Game;

Game *game_create(const GameDesc *desc, Error *err);
void game_destroy(Game *game);
Simulation *game_simulation(const Game *game);

// Writes the last frame as a PNG file, at the game's size.
bool game_screenshot(Game *game, const char *path, Error *err);
