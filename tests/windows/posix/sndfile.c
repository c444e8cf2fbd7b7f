#include "support/unit.h"

#include <sndfile.h>

SNDFILE *sf_open(const char *path, int mode, const SF_INFO *info) {
    if (mode != SFM_WRITE || info->format != (SF_FORMAT_WAV | SF_FORMAT_PCM_16)) skip();
    const uint32_t format[] = {16, 1 | 1 << 16, info->samplerate, info->samplerate * 2,
                               2 | 16 << 16};
    FILE *file = fopen(path, "wb");
    fputs("RIFFsizeWAVEfmt ", file);
    fwrite(format, sizeof format, 1, file);
    return file;
}

sf_count_t sf_write_float(SNDFILE *file, const float *samples, sf_count_t count) {
    fputs("data", file);
    fwrite(&(uint32_t){count * 2}, 4, 1, file);
    for (sf_count_t i = 0; i < count; i++)
        fwrite(&(int16_t){lrintf(samples[i] * 32767)}, 2, 1, file);
    fseek(file, 4, SEEK_SET);
    fwrite(&(uint32_t){count * 2 + 36}, 4, 1, file);
    return count;
}
