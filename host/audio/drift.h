// Notices when music and the ticks have come apart, as they do when the game stalls and the sound
// card plays on. Private to audio/.
#pragma once

#include "core/base.h"

// All are frames of the mix. Start it as {.mixed = the frames mixed so far}.
typedef struct {
    int64_t mixed;
    double lead;            // Of the music over the ticks.
    double watched;         // Of the present stretch of ticks.
    double least, most;     // The lead, during that stretch.
    double former_distance; // How far apart the two stayed during the stretch before.
} Drift;

// Call once for each later tick. True if the music should start again from the tick's position.
bool drift_step(Drift *drift, int64_t mixed, double tick_frames, bool paused);
