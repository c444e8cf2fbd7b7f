// Tracker modules, as SDL2_mixer plays them on the sound card. Private to audio/.
#pragma once

#include "audio/audio.h"
#include "audio/drift.h"

// A zeroed one plays nothing.
typedef struct {
    uint64_t take;
    AssetHold *hold;
    struct Mix_Music *music; // NULL if it would not load.
    bool paused;
    Drift drift;
} Tracker;

// Plays the module among the cues, if there is one, on the open device's music channel.
// `mixed` and `tick_frames` are as for drift_step.
void tracker_follow(Tracker *tracker, const Cue *cues, int count, int64_t mixed, double tick_frames,
                    const Log *log);
void tracker_stop(Tracker *tracker);
