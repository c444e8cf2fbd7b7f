// One sound or stream on its way into the mix: looped, resampled and faded. Private to audio/.
#pragma once

#include "audio/drift.h"
#include "audio/mixer.h"
#include "audio/resampler.h"

#define MIX_BLOCK 256      // The most frames that are mixed at once.
#define DECLICK_FRAMES 240 // 5 ms: the shortest change of level that does not click.

#define USUAL_WINDOW 12288 // Samples: enough for stereo at the mix's rate, at any pitch.

// Windows for that many voices, so that starting one allocates nothing. A zeroed one is ready.
typedef struct {
    bool taken[AUDIO_MAX_CUES];
    int16_t samples[AUDIO_MAX_CUES][USUAL_WINDOW];
} WindowPool;

typedef struct {
    uint64_t take; // 0: its voice has gone, and it is only finishing.
    AssetHold *hold;
    const int16_t *samples; // Or else:
    SoundStream *stream;
    SoundFormat format;
    bool loop, paused, last;
    bool wrapped; // It has gone round its loop.
    int bus;

    int64_t cursor;           // The next frame of the source.
    int64_t padded;           // Frames of silence taken past its end.
    uint64_t stride;          // Frames of the source to one of the mix, times STRIDE_ONE.
    uint32_t between;         // How far past `centre` the next frame of the mix lies, likewise.
    const SincFilter *filter; // NULL while the frames of the source are those of the mix.

    // The source around what is playing: `capacity` frames of one channel, then of any other.
    int16_t *window;
    bool *pooled; // Its mark in the pool. NULL if it is from the heap.
    int capacity, centre, filled;
    int reach; // The most frames that a filter takes on one side, at any pitch.

    Drift drift;       // Of music.
    int64_t travelled; // Frames of the source that `centre` has passed. A stem counts as its lead.
    int64_t entry;     // It is silent until it has travelled so far.

    float gains[2], targets[2];
    int ramp;     // Frames until the gains are at their targets.
    int lifetime; // Frames left to play once `take` is 0.
} Channel;

// Opens and seeks a stream, so it may take a millisecond. False if memory ran out.
bool channel_open(Channel *channel, const Cue *cue, int tick_frames, SincFilters *filters,
                  WindowPool *windows);
void channel_close(Channel *channel);
// Makes the cue's filter ahead of channel_steer, which runs under the mixer's lock.
void channel_prepare(const Cue *cue, SincFilters *filters);
// `tick_frames` is the length of a tick in frames of the mix.
void channel_steer(Channel *channel, const Cue *cue, int tick_frames, SincFilters *filters);
// Its voice has gone. It plays out if it has run its course, and otherwise fades at once.
void channel_release(Channel *channel, bool play_out);
// The frame of the source that it plays next.
int64_t channel_position(const Channel *channel);
// Brings a stem that was opened at an earlier position of its lead up to the present one.
void channel_catch_up(Channel *stem, const Channel *lead);
bool channel_is_spent(const Channel *channel);
// Adds `frames` stereo frames, at most MIX_BLOCK, to `out`.
void channel_mix(Channel *channel, float *out, int frames);
