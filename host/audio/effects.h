// A bus's filters, echo and reverb. Every setting glides to its new value, so none clicks. Private
// to audio/.
#pragma once

#include "audio/audio.h"

typedef struct {
    float now, target;
} Glide;

typedef struct {
    Glide amount;  // 0 is bypassed.
    Glide tangent; // Of the cutoff's angle.
    float state[2][2];
} SoundFilter;

typedef struct Echo Echo;
typedef struct Reverb Reverb;

// A zeroed one does nothing.
typedef struct {
    SoundFilter lowpass, highpass;
    Glide echo_level, reverb_level;
    Echo *echo;
    Reverb *reverb;
} BusEffects;

// Allocates what the settings need and `effects` lacks into `fresh`, a zeroed one. It reads nothing
// that mixing writes, so it needs no lock. If memory runs out, that effect is not heard.
void effects_prepare(const BusEffects *effects, const BusCue *cue, BusEffects *fresh);
void effects_steer(BusEffects *effects, const BusCue *cue, const BusEffects *fresh);
bool effects_are_on(const BusEffects *effects);
void effects_apply(BusEffects *effects, float *stereo, int frames);
void effects_free(BusEffects *effects);
