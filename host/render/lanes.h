// Four numbers at a time, in the vector types that GCC and Clang have on every target. Each lane
// gets the same result as plain code would.
#pragma once

#include "core/base.h"
#include "core/geometry.h"

#include <string.h>

typedef __attribute__((vector_size(16))) float Floats;
typedef __attribute__((vector_size(16))) int32_t Ints;

#define LANES_INLINE static inline __attribute__((always_inline))

LANES_INLINE Floats floats_all(float value) { return (Floats){value, value, value, value}; }
LANES_INLINE Floats floats_of(Vec2 a, Vec2 b) { return (Floats){a.x, a.y, b.x, b.y}; }

LANES_INLINE Floats floats_load(const void *from) {
    Floats loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

LANES_INLINE void floats_store(void *to, Floats value) { memcpy(to, &value, sizeof value); }

// The first or the second pair of lanes of `a`, and then that of `b`.
LANES_INLINE Floats floats_firsts(Floats a, Floats b) { return (Floats){a[0], a[1], b[0], b[1]}; }
LANES_INLINE Floats floats_seconds(Floats a, Floats b) { return (Floats){a[2], a[3], b[2], b[3]}; }
// Swaps the x and the y of each pair.
LANES_INLINE Floats floats_swapped(Floats a) { return (Floats){a[1], a[0], a[3], a[2]}; }

// Compilers do not reliably find the instructions for each of these. Like MIN and MAX, the first
// two give `b` where either is NaN.
#ifdef __SSE2__
#include <emmintrin.h>
LANES_INLINE Floats floats_min(Floats a, Floats b) { return _mm_min_ps(a, b); }
LANES_INLINE Floats floats_max(Floats a, Floats b) { return _mm_max_ps(a, b); }
LANES_INLINE Floats floats_sqrt(Floats a) { return _mm_sqrt_ps(a); }
LANES_INLINE bool ints_any(Ints mask) { return _mm_movemask_ps((Floats)mask) != 0; }
LANES_INLINE void ints_store_bytes(void *to, Ints a) {
    __m128i halves = _mm_packs_epi32((__m128i)a, (__m128i)a);
    memcpy(to, &(int32_t){_mm_cvtsi128_si32(_mm_packus_epi16(halves, halves))}, 4);
}
#else
LANES_INLINE Floats floats_min(Floats a, Floats b) {
    return (Floats){MIN(a[0], b[0]), MIN(a[1], b[1]), MIN(a[2], b[2]), MIN(a[3], b[3])};
}
LANES_INLINE Floats floats_max(Floats a, Floats b) {
    return (Floats){MAX(a[0], b[0]), MAX(a[1], b[1]), MAX(a[2], b[2]), MAX(a[3], b[3])};
}
LANES_INLINE Floats floats_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
LANES_INLINE bool ints_any(Ints mask) { return mask[0] | mask[1] | mask[2] | mask[3]; }
LANES_INLINE void ints_store_bytes(void *to, Ints a) {
    memcpy(to, (uint8_t[]){a[0], a[1], a[2], a[3]}, 4);
}
#endif

// NaN becomes `low`.
LANES_INLINE Floats floats_clamp(Floats value, Floats low, Floats high) {
    return floats_min(floats_max(value, low), high);
}

LANES_INLINE Ints floats_truncate(Floats value) { return __builtin_convertvector(value, Ints); }

// For values within 2^22. Larger ones may come out a unit off.
LANES_INLINE Floats floats_floor(Floats value) {
    Floats nearest = value + 0x1.8p23F - 0x1.8p23F;
    return nearest - (Floats)((Ints)floats_all(1) & (nearest > value));
}
