// At a stride above 1 the kernel is stretched, so that it removes what the output cannot hold. It
// then has more taps and needs fewer phases, so all filters are of about one size.
#include "audio/resampler.h"

#include "core/simd.h"

#include <math.h>
#include <stdlib.h>

#define HALF_WIDTH 16 // Frames on each side of the kernel's centre, before it is stretched.
#define CUTOFF 0.431  // Cycles a frame. The level is whole up to 0.37, and gone from 0.5.
#define KAISER_BETA 6.9
#define KERNEL_STEPS 256 // Values of it that are kept for each frame.
#define CACHE_LINE 64
#define PHASE_BITS 10
#define ROW_SUM 16384        // Leaves a 32-bit sum room for any samples.
#define RUN 8                // Taps come in multiples of this, which suits vector instructions.
#define PIECE 16             // A long filter is summed this many taps at a time.
#define MOST_NARROW_TAPS 128 // With more, the weights would be too coarse, and are scaled up.

// What the stride is rounded up to: 1, 1 1/8, 1 2/8 ... 2, 2 2/8, 2 4/8 ...
static double stretch_of(int which) { return (double)((8 + which % 8) << which / 8) / 8; }

static int which_filter(uint64_t stride) {
    int which = 0;
    while (which < FILTER_COUNT - 1 && stretch_of(which) * (double)STRIDE_ONE < (double)stride)
        which++;
    return which;
}

static int taps_of(int which) {
    int run = stretch_of(which) > 2 ? PIECE : RUN;
    return (int)ceil(2 * HALF_WIDTH * stretch_of(which) / run) * run;
}

int filter_taps(uint64_t stride) { return taps_of(which_filter(stride)); }

static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 20; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

// One half of it, and then a zero.
static float *make_kernel(void) {
    float *kernel = calloc(HALF_WIDTH * KERNEL_STEPS + 1, sizeof *kernel);
    for (int i = 0; kernel && i < HALF_WIDTH * KERNEL_STEPS; i++) {
        double angle = 2 * M_PI * CUTOFF * i / KERNEL_STEPS;
        double edge = (double)i / (HALF_WIDTH * KERNEL_STEPS);
        kernel[i] =
            (float)((i ? sin(angle) / angle : 1) * bessel_i0(KAISER_BETA * sqrt(1 - edge * edge)));
    }
    return kernel;
}

static double kernel_at(const float *kernel, double frames) {
    double place = fabs(frames) * KERNEL_STEPS;
    int i = (int)place;
    return i < HALF_WIDTH * KERNEL_STEPS ? kernel[i] + (kernel[i + 1] - kernel[i]) * (place - i)
                                         : 0;
}

static void fill_row(const float *kernel, double first, double step, int sum, int16_t *row,
                     int taps) {
    double total = 0;
    for (int i = 0; i < taps; i++) total += kernel_at(kernel, first + i * step);
    int left = sum;
    for (int i = 0; i < taps; i++) {
        row[i] = (int16_t)lrint(kernel_at(kernel, first + i * step) * (sum / total));
        left -= row[i];
    }
    // A steady level must stay as it is, so what rounding lost is shared out.
    for (int i = 0; i < abs(left); i++) row[(taps - abs(left)) / 2 + i] += left > 0 ? 1 : -1;
}

static SincFilter *make_filter(const float *kernel, int which) {
    int taps = taps_of(which), phase_bits = PHASE_BITS - which / 8, phases = 1 << phase_bits;
    int sum = ROW_SUM * MAX(taps, MOST_NARROW_TAPS) / MOST_NARROW_TAPS, before = taps / 2 - 1;
    SincFilter *filter =
        malloc(sizeof *filter + CACHE_LINE + (size_t)(taps * phases) * sizeof(int16_t));
    if (!filter) return NULL;
    *filter = (SincFilter){taps, phase_bits, 1 / (float)sum};
    filter->weights = (void *)((char *)(filter + 1) + -(uintptr_t)(filter + 1) % CACHE_LINE);
    double step = 1 / stretch_of(which);
    for (int phase = 0; phase < phases; phase++)
        fill_row(kernel, -(before + (double)phase / phases) * step, step, sum,
                 filter->weights + phase * taps, taps);
    return filter;
}

const SincFilter *filters_get(SincFilters *filters, uint64_t stride) {
    int which = which_filter(stride);
    if (!filters->kernel) filters->kernel = make_kernel();
    if (filters->kernel && !filters->filters[which])
        filters->filters[which] = make_filter(filters->kernel, which);
    return filters->filters[which];
}

void filters_free(SincFilters *filters) {
    for (int i = 0; i < FILTER_COUNT; i++) free(filters->filters[i]);
    free(filters->kernel);
    *filters = (SincFilters){0};
}

static inline int32_t dot(const int16_t *samples, const int16_t *weights, int taps) {
    int32_t sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < taps; i++) sum += samples[i] * weights[i];
    return sum;
}

__attribute__((always_inline)) static inline void convolve(const SincFilter *filter, int taps,
                                                           int piece, const int16_t *source,
                                                           uint64_t at, uint64_t stride, float *out,
                                                           int frames) {
    int shift = 32 - filter->phase_bits;
    float scale = filter->scale;
    source -= taps / 2 - 1;
    for (int i = 0; i < frames; i++, at += stride) {
        const int16_t *samples = source + (at >> 32);
        const int16_t *row = filter->weights + ((uint32_t)at >> shift) * (uint32_t)taps;
        int64_t sum = 0;
        for (int from = 0; from < taps; from += piece)
            sum += dot(samples + from, row + from, piece);
        out[i] = (float)sum * scale;
    }
}

#ifdef SIMD_AVX2
#include <immintrin.h>

// Eight parts of the dot product.
SIMD_WIDE SIMD_INLINE __m256i wide_dot(const int16_t *samples, const int16_t *weights, int taps) {
    __m256i parts = _mm256_setzero_si256();
    if (taps % 16)
        parts = _mm256_zextsi128_si256(
            _mm_madd_epi16(_mm_loadu_si128((const void *)(samples + taps - 8)),
                           _mm_loadu_si128((const void *)(weights + taps - 8))));
#pragma GCC unroll 4
    for (int i = 0; i + 16 <= taps; i += 16)
        parts = _mm256_add_epi32(
            parts, _mm256_madd_epi16(_mm256_loadu_si256((const void *)(samples + i)),
                                     _mm256_loadu_si256((const void *)(weights + i))));
    return parts;
}

// Adding up the parts of four products together takes fewer steps than each on its own.
SIMD_WIDE SIMD_INLINE int convolve_wide(const SincFilter *filter, int taps, const int16_t *source,
                                        uint64_t at, uint64_t stride, float *out, int frames) {
    int shift = 32 - filter->phase_bits, done = 0;
    __m128 scale = _mm_set1_ps(filter->scale);
    source -= taps / 2 - 1;
    for (; done + 4 <= frames; done += 4) {
        __m256i parts[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, at += stride)
            parts[i] = wide_dot(source + (at >> 32),
                                filter->weights + ((uint32_t)at >> shift) * (uint32_t)taps, taps);
        __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(parts[0], parts[1]),
                                           _mm256_hadd_epi32(parts[2], parts[3]));
        __m128i sums =
            _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        _mm_storeu_ps(out + done, _mm_mul_ps(_mm_cvtepi32_ps(sums), scale));
    }
    return done;
}

// Returns how many of the frames it has done. The usual lengths each get a loop of their own.
SIMD_WIDE static int resample_wide(const SincFilter *filter, const int16_t *source, uint64_t at,
                                   uint64_t stride, float *out, int frames) {
    int taps = filter->taps;
    if (taps == 32) return convolve_wide(filter, 32, source, at, stride, out, frames);
    if (taps == 40) return convolve_wide(filter, 40, source, at, stride, out, frames);
    if (taps == 48) return convolve_wide(filter, 48, source, at, stride, out, frames);
    return taps <= MOST_NARROW_TAPS ? convolve_wide(filter, taps, source, at, stride, out, frames)
                                    : 0;
}
#endif

void resample(const SincFilter *filter, const int16_t *source, uint64_t at, uint64_t stride,
              float *out, int frames) {
    at += STRIDE_ONE >> (filter->phase_bits + 1); // Rounds to the nearest phase.
#ifdef SIMD_AVX2
    int done = simd_wide_available() ? resample_wide(filter, source, at, stride, out, frames) : 0;
    at += stride * (uint64_t)done, out += done, frames -= done;
#endif
    // The usual lengths each get a loop of their own.
    switch (filter->taps) {
    case 32: convolve(filter, 32, 32, source, at, stride, out, frames); break;
    case 40: convolve(filter, 40, 40, source, at, stride, out, frames); break;
    case 48: convolve(filter, 48, 48, source, at, stride, out, frames); break;
    case 56: convolve(filter, 56, 56, source, at, stride, out, frames); break;
    case 64: convolve(filter, 64, 64, source, at, stride, out, frames); break;
    default: convolve(filter, filter->taps, PIECE, source, at, stride, out, frames);
    }
}
