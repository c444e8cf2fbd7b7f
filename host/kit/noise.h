// Simplex noise: a smooth function of a point and a seed, with no state and no tables to fill.
#pragma once

#include "core/base.h"

#define NOISE_MAX_OCTAVES 16

typedef struct {
    uint64_t seed;
    int octaves;       // Layers, each finer and fainter than the last. 1 to NOISE_MAX_OCTAVES.
    double gain;       // A layer's strength over that of the one before.
    double lacunarity; // Its frequency over that of the one before.
} NoiseDesc;

// Both give 0 to 1, with features about one unit across. Beyond 1e15 all is 0.5.
double noise_at(uint64_t seed, double x, double y, double z);
// For `count` points of one row.
void noise_layered(const NoiseDesc *desc, const double *xs, int count, double y, double z,
                   double *out);
