// As much of libsndfile as writes a WAV of one channel. A test that asks for more is skipped.
#pragma once

#include <stdint.h>
#include <stdio.h>

enum { SF_FORMAT_WAV = 1, SF_FORMAT_PCM_16 = 2, SF_FORMAT_OGG = 4, SF_FORMAT_VORBIS = 4 };
enum { SF_FORMAT_FLAC = 4, SF_FORMAT_MPEG = 4, SF_FORMAT_MPEG_LAYER_III = 4 };
enum { SFM_WRITE, SF_STR_TITLE };

typedef FILE SNDFILE;
typedef int64_t sf_count_t;
typedef struct {
    int samplerate, channels, format;
} SF_INFO;

SNDFILE *sf_open(const char *path, int mode, const SF_INFO *info);
sf_count_t sf_write_float(SNDFILE *file, const float *samples, sf_count_t count);
#define sf_set_string(...) posix_skip(0, __VA_ARGS__)
#define sf_close fclose
