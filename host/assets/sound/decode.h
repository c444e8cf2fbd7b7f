// What the audio kinds share.
#pragma once

#include "assets/sound.h"

#define SOUND_EXTENSIONS ".wav", ".ogg", ".flac", ".mp3", ".opus", ".aiff", ".aif", ".aifc"

// Clips, and turns NaN into silence.
static inline int16_t sound_sample(float sample) {
    // At this size a float's last bit is worth 1/32768, so the sum is rounded to a whole step.
    union {
        float value;
        int32_t bits;
    } sum = {sample + 384.0f}, zero = {384.0f};
    int32_t steps = CLAMP(sum.bits, zero.bits - 32768, zero.bits + 32767) - zero.bits;
    return (int16_t)((sum.bits & INT32_MAX) > 0x7F800000 ? 0 : steps);
}

// Decodes a whole file into the load's arena.
bool sound_decode(AssetLoad *load, Bytes file, Sound *out, Error *err);
// Ignores a loop that is empty or starts outside the sound.
void sound_format_set_loop(SoundFormat *format, int64_t start, int64_t end);
// Corrects the stated length to the frames that decode. Fails if many are missing.
bool sound_format_settle(SoundFormat *format, int64_t frames, Error *err);
// Rewrites a MOD file of a kind that libxmp's small build lacks, in the load's arena.
bool module_modernise(AssetLoad *load, Bytes *file, Error *err);
// The length of the audio extension that ends `name`, or 0.
size_t sound_extension_length(const char *name);
// The path of a file in the folder that is being loaded, in the arena.
const char *sound_folder_file(AssetLoad *load, const char *name, Error *err);

typedef struct {
    const char *name; // Empty if the bank stores none.
    Sound sound;
} Wave;

// Decodes an XACT wave bank into the load's arena.
bool xwb_decode(AssetLoad *load, Bytes file, Wave **waves, size_t *count, Error *err);
