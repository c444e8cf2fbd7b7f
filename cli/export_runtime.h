// The parts of an exported game that are not the game: the launcher, the host, its libraries, and
// their licence notices.
#pragma once

#include "pak/bundle.h"

// Writes them from the start of the draft, and leaves `*offset` at their end.
bool export_runtime_write(Bundle *bundle, OsDraft *draft, uint64_t *offset, Error *err);
