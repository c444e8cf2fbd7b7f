// Writes small archives in the formats that PhysFS reads.
#pragma once

#include "core/buffer.h"

// Appends an archive that holds "main.lua" and "data.txt", in the format of this index: Quake PAK,
// WAD, GRP, HOG, MVL, SLB, VDF or ISO. False past the last.
bool foreign_seed(size_t index, Buffer *out);
