// Reads what a player has chosen in ghost.settings, which scripts/modules/settings.lua stores.
// A match applies these from outside, since its simulation may not know of them.
#pragma once

#include "parse/json.h"
#include "sim/simulation.h"

// False if there is no file. `kept` is empty then, and also if the file is damaged or of another
// version, which the Lua module warns of. Free it with json_file_free.
bool preferences_read(const Host *host, JsonFile *kept);

// Call before the match starts. Has `draw` see the language that the game was in, or else the kept
// one.
void preferences_choose_language(const Host *host, const JsonFile *kept, Bytes current);
// Call after. Sets each bus's output to its kept volume.
void preferences_choose_volumes(const Simulation *sim, const JsonFile *kept);
