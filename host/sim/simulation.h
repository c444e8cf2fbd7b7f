// What the files of the owner share among themselves.
#pragma once

#include "game/game.h"

void simulation_destroy(Game *game);
// Unmounts all but the game, then mounts what game.json and the command line name.
bool game_mount_paks(Game *game, Error *err);
bool game_bind_actions(Game *game, const Config *config, Error *err);
// Fills `game->record` from `played`, or with NULL empties it for a live step.
void game_begin_step(Game *game, const TickRecord *played);
// Halts the game unless `ok`, and returns `ok`.
bool game_end_step(Game *game, bool ok);
