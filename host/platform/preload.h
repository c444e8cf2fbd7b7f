// Files that are downloaded only when they are wanted, as parts of a game in a browser are. Reading
// one waits for it.
#pragma once

#include "core/base.h"

// Has these bytes of the file fetched, without waiting. Returns how much of them can be read at
// once, from 0 to 1.
float os_preload(const char *path, uint64_t offset, uint64_t size);
