// What a run starts from, besides the game's files.
#pragma once

#include "core/buffer.h"

// What os.time gives at the start of a headless run: 2000-01-01 00:00 UTC.
#define ORIGIN_HEADLESS_TIME 946684800

typedef struct {
    uint64_t seed;
    int64_t unix_time;
    bool headless;
    bool reload;     // Scripts are loaded so that they can be reloaded.
    Bytes arguments; // The game's own, each ended by a NUL.
    // Empty unless it is an online match: the number of players as a byte, then the lobby's data
    // and each player's profile, each after its size.
    Bytes match;
} Origin;
