// Tells which files a mount or an unmount can have moved, without a search of every mount for each.
#pragma once

#include "pak/pak.h"

// A zeroed one is ready for paks_note_change.
typedef struct {
    uint64_t revision;
    size_t count;
    bool is_simple; // One mount came, or some went, and nothing else happened.
    Handle added;
} MountChange;

// Makes `change` describe what has happened since the previous call with it.
void paks_note_change(const Paks *paks, MountChange *change);
// False if the file of that normal name surely still comes from `source`, or with {0} from nowhere.
bool paks_may_have_moved(const Paks *paks, const MountChange *change, const char *name,
                         Handle source);
