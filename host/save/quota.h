// Keeps a game from filling the player's disk. Private to save/.
#pragma once

#include "save/save.h"

typedef struct {
    uint64_t bytes, entries;
} SaveUsage;

// A zeroed one has yet to look at its folder.
typedef struct {
    bool measured;
    SaveUsage most; // What was measured, and all that has been added since.
} SaveQuota;

// Makes room in `folder` for `size` bytes at `path`, once the file `replaced` has gone. What does
// not make the folder grow is always let in, so a full one can still take a save.
bool save_quota_admit(SaveQuota *quota, const char *folder, const char *path, const char *replaced,
                      uint64_t size, Error *err);
