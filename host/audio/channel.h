// One sound or stream on its way into the mix: looped, resampled and faded. Private to audio/.
#pragma once

#include "audio/mixer.h"

#define MIX_BLOCK 256      // The most frames that are mixed at once.
#define DECLICK_FRAMES 240 // 5 ms: the shortest change of level that does not click.
// The most frames of a source that one of the mix spans, rounded up.
#define MAX_STRIDE (SOUND_MAX_RATE / MIXER_RATE * (int)AUDIO_MAX_PITCH + 1)
#define TAPS 4 // Frames of the source that each of the mix is interpolated from.

typedef struct {
    uint64_t take; // 0: its voice has gone, and it is only finishing.
    AssetHold *hold;
    const int16_t *samples; // Or else:
    SoundStream *stream;
    SoundFormat format;
    bool loop, paused, last;

    int64_t cursor;   // The next frame of the source.
    int64_t padded;   // Frames of silence taken past its end.
    uint64_t stride;  // Frames of the source to one of the mix, times 2^32.
    uint32_t between; // How far past taps[1] the next frame of the mix lies, times 2^32.
    int16_t taps[TAPS * 2];

    float gains[2], targets[2];
    int ramp;     // Frames until the gains are at their targets.
    int lifetime; // Frames left to play once `take` is 0.
} Channel;

// Opens and seeks a stream, so it may take a millisecond. False if the stream will not open.
bool channel_open(Channel *channel, const Cue *cue, int tick_frames);
void channel_close(Channel *channel);
// `tick_frames` is the length of a tick in frames of the mix.
void channel_steer(Channel *channel, const Cue *cue, int tick_frames);
// Its voice has gone. It plays out if it has run its course, and otherwise fades at once.
void channel_release(Channel *channel, bool play_out);
bool channel_is_spent(const Channel *channel);
// Adds `frames` stereo frames, at most MIX_BLOCK, to `out`.
void channel_mix(Channel *channel, float *out, int frames,
                 int16_t scratch[(MIX_BLOCK * MAX_STRIDE + TAPS) * 2]);
