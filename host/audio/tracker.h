// Tracker modules, which only SDL2_mixer can play. Private to audio/.
#pragma once

#include "audio/audio.h"

#define MODULE_MAX_RENDER_SECONDS 1200

// A zeroed one plays nothing.
typedef struct {
    uint64_t take;
    AssetHold *hold;
    struct _Mix_Music *music; // NULL if it would not load.
    bool paused;
} Tracker;

// Plays the module among the cues, if there is one, on the open device's music channel.
void tracker_follow(Tracker *tracker, const Cue *cues, int count, const Log *log);
void tracker_stop(Tracker *tracker);

// SDL2_mixer cannot mix offline, so for a WAV file a module is rendered whole. A zeroed one is
// empty.
typedef struct {
    const Music *music;
    AssetHold *hold;
    struct Mix_Chunk *chunk;
    Sound sound;
} RenderedModule;

// Needs SDL2_mixer to be open. On failure the sound is empty, and the log says why.
void module_render(RenderedModule *out, const Cue *cue, const Log *log);
void module_free(RenderedModule *rendered);
