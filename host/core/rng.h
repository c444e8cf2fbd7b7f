// Seeded random numbers (xoshiro256**): the same sequence on every machine.
#pragma once

#include "core/base.h"

typedef struct {
    uint64_t state[4];
} Rng;

// Different streams of one seed are independent.
Rng rng_seeded(uint64_t seed, uint64_t stream);

static inline uint64_t rng_rotate(uint64_t bits, int by) { return bits << by | bits >> (64 - by); }

static inline uint64_t rng_next(Rng *rng) {
    uint64_t *s = rng->state;
    uint64_t result = rng_rotate(s[1] * 5, 7) * 9, shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rng_rotate(s[3], 45);
    return result;
}

// From 0 up to, but never, 1.
static inline double rng_unit(Rng *rng) { return (double)(rng_next(rng) >> 11) * 0x1p-53; }
static inline float rng_between(Rng *rng, float low, float high) {
    return low + (high - low) * (float)rng_unit(rng);
}
// From 0 to `highest` inclusive, without bias.
uint64_t rng_up_to(Rng *rng, uint64_t highest);
