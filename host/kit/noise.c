#include "kit/noise.h"

#include <math.h>

#define FARTHEST 1e15 // A double has no fraction left, and a cell's number nears 64 bits.
#define SPAN 76.8     // Stretches the sum of four corners to -1..1.

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

// Each points at the middle of one of a cube's twelve edges.
static const double slopes[12][3] = {
    {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0},  {1, 1, 0},  {0, -1, -1}, {0, 1, -1},
    {0, -1, 1},  {0, 1, 1},  {-1, 0, -1}, {-1, 0, 1}, {1, 0, -1},  {1, 0, 1},
};

// What one corner of the lattice adds at x, y, z from it: a slope that fades with distance. It has
// no branches, as none could be predicted.
static inline double corner_share(uint64_t corner, double x, double y, double z) {
    double reach = 0.5 - x * x - y * y - z * z;
    reach = (reach + fabs(reach)) / 2;
    uint64_t hash = scramble(corner);
    const double *slope = slopes[(hash >> 2) % 3 * 4 + (hash & 3)];
    reach *= reach;
    return reach * reach * (slope[0] * x + slope[1] * y + slope[2] * z);
}

// Returns the fraction of a number under FARTHEST, and adds its cell to a corner's hash.
static inline double split(double number, uint64_t stride, uint64_t *corner) {
    int64_t cell = (int64_t)number;
    cell -= (double)cell > number;
    *corner += (uint64_t)cell * stride;
    return number - (double)cell;
}

double noise_at(uint64_t seed, double x, double y, double z) {
    static const uint64_t across = 0x9E3779B97F4A7C15u, down = 0xC2B2AE3D27D4EB4Fu,
                          deep = 0x165667B19E3779F9u;
    if (!(fabs(x) < FARTHEST && fabs(y) < FARTHEST && fabs(z) < FARTHEST)) return 0.5;
    // The noise is flat at each corner. The shift keeps whole coordinates off them.
    x += 0.2113, y += 0.4729, z += 0.1367;
    double skew = (x + y + z) / 3;
    uint64_t corner = scramble(seed);
    x = split(x + skew, across, &corner);
    y = split(y + skew, down, &corner);
    z = split(z + skew, deep, &corner);
    // The point's simplex goes from the cell's first corner to its last, largest axis first.
    int rank_x = (x < y) + (x < z), rank_y = (y <= x) + (y < z), rank_z = (z <= x) + (z <= y);
    double unskew = (x + y + z) / 6;
    x -= unskew, y -= unskew, z -= unskew;
    double sum = corner_share(corner, x, y, z);
    for (int step = 1; step < 3; step++) {
        int i = rank_x < step, j = rank_y < step, k = rank_z < step;
        double back = step == 1 ? 1 / 6.0 : 2 / 6.0;
        sum += corner_share(corner + across * (uint64_t)i + down * (uint64_t)j + deep * (uint64_t)k,
                            x - i + back, y - j + back, z - k + back);
    }
    sum += corner_share(corner + across + down + deep, x - 1 + 0.5, y - 1 + 0.5, z - 1 + 0.5);
    return CLAMP(0.5 + 0.5 * SPAN * sum, 0, 1);
}

double noise_layered(const NoiseDesc *desc, double x, double y, double z) {
    double sum = 0, total = 0, strength = 1, frequency = 1;
    for (int octave = 0; octave < desc->octaves; octave++) {
        uint64_t seed = desc->seed + (uint64_t)octave * 0x632BE59BD9B4E019u;
        sum += strength * noise_at(seed, x * frequency, y * frequency, z * frequency);
        total += strength;
        strength *= desc->gain;
        frequency *= desc->lacunarity;
    }
    return sum / total;
}
