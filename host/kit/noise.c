// A point's noise has no branches, as none could be predicted, and so that a compiler can work out
// several points at once.
#include "kit/noise.h"

#include "core/simd.h"

#include <math.h>
#include <string.h>

#define FARTHEST 1e15    // A double has no fraction left, and a cell's number nears 64 bits.
#define SPAN 76.8        // Stretches the sum of four corners to -1..1.
#define ROUNDER 0x1.8p52 // Adding it leaves the nearest whole number in a double's lowest bits.

SIMD_INLINE uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

SIMD_INLINE double from_bits(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

SIMD_INLINE uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

// A slope points at the middle of one of a cube's twelve edges: it adds two axes that follow each
// other, each with a sign. Vector registers can neither divide nor index, so `wide` does without.
SIMD_INLINE double slope(uint64_t hash, const double at[4], bool wide) {
    uint64_t axis = (hash >> 2) % 3;
    double first = at[wide ? 0 : axis], second = at[wide ? 1 : axis + 1];
    if (wide) {
        axis = (hash >> 34) + (hash >> 2 & 0xFFFFFFFF);
        axis = (axis >> 16) + (axis & 0xFFFF);
        double third = (from_bits(bits_of(ROUNDER) + axis) - ROUNDER) * (1 / 3.0);
        third -= third + ROUNDER - ROUNDER;
        first = third > 0.1 ? at[1] : third < -0.1 ? at[2] : first;
        second = third > 0.1 ? at[2] : third < -0.1 ? at[3] : second;
    }
    return from_bits(bits_of(first) ^ ~hash << 63) + from_bits(bits_of(second) ^ ~hash >> 1 << 63);
}

// What one corner of the lattice adds at x, y, z from it: a slope that fades with distance.
SIMD_INLINE double corner_share(uint64_t corner, double x, double y, double z, bool wide) {
    double reach = 0.5 - x * x - y * y - z * z;
    reach = (reach + fabs(reach)) / 2;
    reach *= reach;
    return reach * reach * slope(scramble(corner), (const double[]){x, y, z, x}, wide);
}

SIMD_INLINE uint64_t mask_of(bool truth) { return truth ? UINT64_MAX : 0; }
SIMD_INLINE double one_if(uint64_t mask) { return from_bits(mask & bits_of(1)); }

// Returns the fraction of a number under 2^51, and adds its cell to a corner's hash.
SIMD_INLINE double split(double number, uint64_t stride, uint64_t *corner) {
    double cell = number + ROUNDER;
    cell -= one_if(mask_of(cell - ROUNDER > number));
    *corner += (bits_of(cell) - bits_of(ROUNDER)) * stride;
    return number - (cell - ROUNDER);
}

typedef struct {
    uint64_t corner;
    double x, y, z; // The point's place, from that corner.
} NoiseCorner;

// The point's simplex goes from its cell's first corner to the last, along the largest axis first.
SIMD_INLINE void find_simplex(uint64_t corner, double x, double y, double z, NoiseCorner out[4]) {
    const uint64_t across = 0x9E3779B97F4A7C15u, down = 0xC2B2AE3D27D4EB4Fu,
                   deep = 0x165667B19E3779F9u;
    // The noise is flat at each corner. The shift keeps whole coordinates off them.
    x += 0.2113, y += 0.4729, z += 0.1367;
    double skew = (x + y + z) / 3;
    x = split(x + skew, across, &corner);
    y = split(y + skew, down, &corner);
    z = split(z + skew, deep, &corner);
    uint64_t xy = mask_of(x >= y), xz = mask_of(x >= z), yz = mask_of(y >= z);
    double unskew = (x + y + z) / 6;
    x -= unskew, y -= unskew, z -= unskew;
    out[0] = (NoiseCorner){corner, x, y, z};
#pragma GCC unroll 2
    for (int step = 1; step < 3; step++) {
        uint64_t i = step == 1 ? xy & xz : xy | xz, j = step == 1 ? ~xy & yz : ~xy | yz,
                 k = step == 1 ? ~(xz | yz) : ~(xz & yz);
        double back = step / 6.0;
        out[step] = (NoiseCorner){corner + (across & i) + (down & j) + (deep & k),
                                  x - one_if(i) + back, y - one_if(j) + back, z - one_if(k) + back};
    }
    out[3] = (NoiseCorner){corner + across + down + deep, x - 1 + 0.5, y - 1 + 0.5, z - 1 + 0.5};
}

SIMD_INLINE double level(double sum, double x, double y, double z) {
    double value = 0.5 + 0.5 * SPAN * sum;
    bool near = (fabs(x) < FARTHEST) & (fabs(y) < FARTHEST) & (fabs(z) < FARTHEST);
    return near ? CLAMP(value, 0, 1) : 0.5;
}

double noise_at(uint64_t seed, double x, double y, double z) {
    NoiseCorner corners[4];
    find_simplex(scramble(seed), x, y, z, corners);
    double sum = 0;
#pragma GCC unroll 4
    for (const NoiseCorner *c = corners; c < corners + 4; c++)
        sum += corner_share(c->corner, c->x, c->y, c->z, false);
    return level(sum, x, y, z);
}

// Samples that are worked out together.
typedef struct {
    uint64_t start[SIMD_BLOCK];
    double x[SIMD_BLOCK], y[SIMD_BLOCK], z[SIMD_BLOCK], value[SIMD_BLOCK];
} NoiseBlock;

// Two short loops, as the processor overlaps the turns of those better than of one long one.
SIMD_INLINE void sample_block(NoiseBlock *block, int count, bool wide) {
    uint64_t corner[4][SIMD_BLOCK];
    double x[4][SIMD_BLOCK], y[4][SIMD_BLOCK], z[4][SIMD_BLOCK], sum[SIMD_BLOCK];
    for (int i = 0; i < count; i++) {
        NoiseCorner found[4];
        find_simplex(block->start[i], block->x[i], block->y[i], block->z[i], found);
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++)
            corner[c][i] = found[c].corner, x[c][i] = found[c].x, y[c][i] = found[c].y,
            z[c][i] = found[c].z;
        sum[i] = 0;
    }
    for (int c = 0; c < 4; c++)
        for (int i = 0; i < count; i++)
            sum[i] += corner_share(corner[c][i], x[c][i], y[c][i], z[c][i], wide);
    for (int i = 0; i < count; i++)
        block->value[i] = level(sum[i], block->x[i], block->y[i], block->z[i]);
}

SIMD_WIDE static void sample_wide(NoiseBlock *block, int fours) {
    sample_block(block, fours * 4, true);
}

// `count` points, whose octaves fill at most one block.
static void sample_points(const NoiseDesc *desc, const double *xs, int count, double y, double z,
                          double *out) {
    NoiseBlock block;
    int n = 0;
    double frequency = 1;
    for (int octave = 0; octave < desc->octaves; octave++) {
        uint64_t start = scramble(desc->seed + (uint64_t)octave * 0x632BE59BD9B4E019u);
        for (int i = 0; i < count; i++, n++)
            block.start[n] = start, block.x[n] = xs[i] * frequency, block.y[n] = y * frequency,
            block.z[n] = z * frequency;
        frequency *= desc->lacunarity;
    }
    if (n > 1 && simd_wide_available()) {
        for (; n % 4; n++) block.start[n] = 0, block.x[n] = block.y[n] = block.z[n] = 0;
        sample_wide(&block, n / 4);
    } else {
        sample_block(&block, n, false);
    }
    for (int i = 0; i < count; i++) {
        double sum = 0, total = 0, strength = 1;
        for (int octave = 0; octave < desc->octaves; octave++) {
            sum += strength * block.value[octave * count + i];
            total += strength;
            strength *= desc->gain;
        }
        out[i] = sum / total;
    }
}

void noise_layered(const NoiseDesc *desc, const double *xs, int count, double y, double z,
                   double *out) {
    int most = SIMD_BLOCK / desc->octaves;
    for (int i = 0; i < count; i += most)
        sample_points(desc, xs + i, MIN(most, count - i), y, z, out + i);
}
