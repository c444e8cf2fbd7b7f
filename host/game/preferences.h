// What a player has chosen in ghost.settings, for a match, whose simulation may not know of it.
#pragma once

#include "sim/simulation.h"

// Call before the match starts. Has `draw` see the language that the game was in, or else the kept
// one.
void preferences_choose_language(const Host *host, Bytes current);
// Call after. Has each bus heard at its kept volume.
void preferences_choose_volumes(const Simulation *sim);
