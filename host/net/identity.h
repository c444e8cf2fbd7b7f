// What must be the same on every machine of a match: the game's id and version, Ghost's version,
// the solver, game.json and the scripts. It is a list of sized names and values.
#pragma once

#include "sim/host.h"

void identity_write(const Host *host, Buffer *out);
// Names the first difference. A file that only one side has is none, as an export leaves some out.
bool identity_matches(Bytes own, Bytes rooms, Error *err);
