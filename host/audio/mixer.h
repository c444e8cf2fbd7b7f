// Turns cues into samples. It knows no device and no clock: the same calls give the same samples.
// mixer_mix may run on one other thread; the rest are for the main thread.
#pragma once

#include "audio/audio.h"

#define MIXER_RATE 48000 // Frames a second, of 16-bit stereo.

typedef struct Mixer Mixer;

Mixer *mixer_create(Error *err);
void mixer_destroy(Mixer *mixer);
// Plays these cues from now on, and lets go of any others. Call it once a tick: music that has
// come apart from the ticks is taken up again where they are.
void mixer_follow(Mixer *mixer, const Cues *cues, double tick_rate);
// Leaves modules to another player, whose samples mixer_mix is given, and sends those through the
// module's bus.
void mixer_leave_modules(Mixer *mixer);
// Fades out everything and forgets it, so that the next cues start afresh.
void mixer_silence(Mixer *mixer);
// Adds the next frames to what `out` holds, and limits the sum so that it never clips.
void mixer_mix(Mixer *mixer, int16_t *out, size_t frames);
int64_t mixer_frames_mixed(Mixer *mixer);
