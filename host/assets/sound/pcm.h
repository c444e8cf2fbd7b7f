// The sample encodings of WAV and AIFF files. Private to assets/sound/.
#pragma once

#include "assets/sound/codec.h"

#define PCM_MAX_PREDICTORS 256

typedef enum {
    PCM_SIGNED,
    PCM_UNSIGNED,
    PCM_FLOAT,
    PCM_A_LAW,
    PCM_MU_LAW,
    PCM_MS_ADPCM,
    PCM_IMA_ADPCM,
    PCM_APPLE_ADPCM,
} PcmEncoding;

// The state of both decoders.
typedef struct {
    PcmEncoding encoding;
    bool big_endian;
    size_t sample_size;                        // Bytes, unless it is ADPCM.
    size_t block_size, block_frames;           // ADPCM comes in blocks that decode alone.
    int16_t predictors[PCM_MAX_PREDICTORS][2]; // Of MS ADPCM.
} Pcm;

// Call with the encoding, the rate and the channels set, and a WAV file's block size. It counts the
// frames in `data`, which the stream then reads in place of the file.
bool pcm_start(SoundStream *stream, Bytes data, Error *err);
bool pcm_decode(SoundStream *stream);
bool pcm_seek(SoundStream *stream, int64_t frame);

// An unsigned number of up to eight bytes, in the file's order.
uint64_t pcm_number(const Pcm *pcm, Reader *reader, size_t size);
// The first chunk of that name, or as much of it as the file holds. Its data is NULL if there is
// none.
Bytes pcm_chunk(const Pcm *pcm, Bytes file, const char *name);
