// Changes the rate of 16-bit samples with a windowed sinc, which leaves no false tone above -60 dB.
// Its sums are whole numbers, so every target gets the same ones. Private to audio/.
#pragma once

#include "core/base.h"

#define STRIDE_ONE ((uint64_t)1 << 32) // Strides and places are in source frames, times this.
#define FILTER_COUNT 57                // Eight to an octave, for strides of up to 128.

typedef struct {
    int taps;         // Source frames that make one of the output, half on each side of it.
    int phase_bits;   // There is a row for each of 2^phase_bits places between two frames.
    float scale;      // 1 / the sum of a row.
    int16_t *weights; // They follow in the same block, from the start of a cache line.
} SincFilter;

// Each filter is made when it is first needed. A zeroed one has none yet.
typedef struct {
    float *kernel;
    SincFilter *filters[FILTER_COUNT];
} SincFilters;

void filters_free(SincFilters *filters);
// The filter for moving on by `stride` for each frame of output. NULL if memory ran out.
const SincFilter *filters_get(SincFilters *filters, uint64_t stride);
int filter_taps(uint64_t stride); // Of that filter.

// Gives `frames` samples of one channel, from the place `at` past source[0] on.
void resample(const SincFilter *filter, const int16_t *source, uint64_t at, uint64_t stride,
              float *out, int frames);
