// Sound for ticks that may be taken back. A rollback renumbers the simulation's voices, and moves,
// adds and removes some. This keeps each sound that is heard as one take, whatever becomes of it.
#pragma once

#include "audio/audio.h"

typedef struct {
    Cue cue;       // As it was last played. It holds its asset.
    int64_t until; // The last tick in which the simulation had it.
    int fading;    // Ticks left, of one that has turned out wrong.
    bool unheard;  // A rollback has found it.
    bool playing;
    bool upheld;  // The latest rollback has left it, or has met it again.
    bool claimed; // By a cue of this tick.
} Foreseen;

// A zeroed one is ready.
typedef struct {
    Foreseen sounds[3 * AUDIO_MAX_CUES];
    int count;
    uint64_t takes;
    int64_t heard; // The last tick that was.
    bool revised;  // Ticks have run again since.
} Foresight;

void foresight_clear(Foresight *foresight);
// Takes the cues of a tick that has run before.
void foresight_revise(Foresight *foresight, const Cues *cues);
// Turns the cues of a new tick into what is to be played.
void foresight_hear(Foresight *foresight, Cues *all);
