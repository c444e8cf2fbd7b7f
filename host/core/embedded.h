// Files built into the executable: everything under scripts/ and assets/, by its path in the
// repository, and the system's DejaVu fonts as "fonts/sans.ttf" and "fonts/mono.ttf".
#pragma once

#include "core/base.h"

typedef struct {
    const char *name;
    const uint8_t *start, *end; // A NUL stands at `end`.
} EmbeddedFile;

// Sorted by name, and ended by an entry whose name is NULL. The build generates it.
extern const EmbeddedFile embedded_files[];

// `data` is NULL if there is no such file.
Bytes embedded_find(const char *name);
