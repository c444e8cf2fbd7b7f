// Audio assets: sounds, decoded whole; music, decoded as it plays; and collections of each.
#pragma once

#include "assets/kind.h"

#define SOUND_MAX_RATE 384000
#define SOUND_MAX_CHANNELS 8
#define SOUND_MAX_SAMPLES (1 << 27) // 23 minutes of stereo at 48 kHz: 256 MiB.
#define SOUND_ENVELOPE_STEPS 32
#define SOUND_BANK_MAX_SOUNDS 16384
#define SOUND_BANK_MAX_BYTES (1 << 30)
#define SOUNDTRACK_MAX_TRACKS 256

// A frame is one sample for each channel.
typedef struct {
    int rate;          // Frames a second.
    int channels;      // 1 or 2. A file with more is folded down to stereo.
    int file_channels; // As the file has them.
    int64_t frames;
    int64_t loop_start, loop_end; // What a loop repeats: all of it, unless the file says otherwise.
} SoundFormat;

typedef struct {
    SoundFormat format;
    const int16_t *samples; // Interleaved.
    // For each of as many equal stretches, the highest peak from there on. The first is 1.
    float envelope[SOUND_ENVELOPE_STEPS];
} Sound;

typedef struct {
    SoundFormat format;
    Bytes file;
    bool is_module; // A tracker's.
} Music;

typedef struct {
    const char *name; // May be empty.
    Handle sound;
} BankSound;

typedef struct {
    size_t count;
    BankSound *sounds;
    // Of an optional bank that is absent and whose names are unknown: the sound for any name.
    Handle silence;
} SoundBank;

typedef struct {
    size_t count;   // At least 1.
    Handle *tracks; // Music.
    bool shuffle;
} Soundtrack;

extern const AssetKind sound_kind, music_kind, sound_bank_kind, soundtrack_kind;

static inline double sound_seconds(const SoundFormat *format) {
    return (double)format->frames / format->rate;
}

// The context of sound_from_samples.
typedef struct {
    const float *samples; // Interleaved, -1 to 1; those beyond are clipped.
    size_t count;
    int rate, channels;
} SoundSamples;

void *sound_from_samples(AssetLoad *load, Error *err); // For assets_make.

// Decodes a file piece by piece, and tells its format by its content. One stream suits one thread
// at a time.
typedef struct SoundStream SoundStream;

SoundStream *sound_stream_open(Bytes file, Error *err); // Borrows the bytes. NULL on failure.
void sound_stream_close(SoundStream *stream);
SoundFormat sound_stream_format(const SoundStream *stream);
// Returns how many frames it gave: fewer only at the end, or at damage.
size_t sound_stream_read(SoundStream *stream, int16_t *out, size_t frames);
bool sound_stream_seek(SoundStream *stream, int64_t frame);
