// Reads from outside the simulation, kept in the step's record. One made between steps, as in
// `draw`, changes nothing and is not kept.
#include "game/game.h"

bool game_recall(Game *game, Bytes *out) {
    if (game->stepping != STEP_PLAYED) return false;
    if (record_next(&game->recalled, RECORD_READ, out)) return true;
    game->stepping = STEP_LIVE; // Edited code reads more than was recorded.
    return false;
}

void game_remember(Game *game, Bytes outcome) {
    if (game->stepping == STEP_LIVE) record_add(&game->record, RECORD_READ, outcome);
}
