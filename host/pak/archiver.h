// The PhysFS archiver that serves every open Archive. PhysFS's own readers check no zip CRC, know
// no tar, and unpack a whole 7z block for each file. Private to pak/.
//
// PhysFS refuses some names that archives hold, so this archiver calls each file by its index.
#pragma once

#include "pak/archive.h"

#define ARCHIVER_EXTENSION "ghost"

// On failure each leaves its cause in PhysFS's error code.
bool archiver_register(void);
// The archive must outlive the mount. `identity` ends in ARCHIVER_EXTENSION.
bool archiver_mount(Archive *archive, const char *identity, const char *point);

// Writes the entry's name within the mount, of at most 17 bytes.
void archiver_entry_path(size_t index, char *out);
