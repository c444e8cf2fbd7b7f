#include "kit/noise.h"

#include <math.h>

#define FARTHEST 1e15 // A double has no fraction left, and a cell's number nears 64 bits.
#define SPAN 76.8     // Stretches the sum of four corners to -1..1.

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

// What one corner of the lattice adds at `offset` from it: a slope that fades with distance.
static double corner_share(uint64_t seed, const int64_t corner[3], const double offset[3]) {
    double reach = 0.5 - offset[0] * offset[0] - offset[1] * offset[1] - offset[2] * offset[2];
    if (reach <= 0) return 0;
    uint64_t hash = scramble(seed + (uint64_t)corner[0] * 0x9E3779B97F4A7C15u +
                             (uint64_t)corner[1] * 0xC2B2AE3D27D4EB4Fu +
                             (uint64_t)corner[2] * 0x165667B19E3779F9u);
    // The slope points at the middle of one of a cube's twelve edges.
    uint64_t axis = (hash >> 2) % 3;
    double a = offset[axis], b = offset[(axis + 1) % 3];
    reach *= reach;
    return reach * reach * ((hash & 1 ? a : -a) + (hash & 2 ? b : -b));
}

double noise_at(uint64_t seed, double x, double y, double z) {
    if (!(fabs(x) < FARTHEST && fabs(y) < FARTHEST && fabs(z) < FARTHEST)) return 0.5;
    // The noise is flat at each corner. The shift keeps whole coordinates off them.
    double point[3] = {x + 0.2113, y + 0.4729, z + 0.1367}, within[3];
    double skew = (point[0] + point[1] + point[2]) / 3;
    int64_t cell[3];
    for (int i = 0; i < 3; i++) {
        double whole = floor(point[i] + skew);
        cell[i] = (int64_t)whole;
        within[i] = point[i] + skew - whole;
    }
    // The point's simplex goes from the cell's first corner to its last, largest axis first.
    int rank[3] = {(within[0] < within[1]) + (within[0] < within[2]),
                   (within[1] <= within[0]) + (within[1] < within[2]),
                   (within[2] <= within[0]) + (within[2] <= within[1])};
    double unskew = (within[0] + within[1] + within[2]) / 6, sum = 0;
    seed = scramble(seed);
    for (int step = 0; step < 4; step++) {
        int64_t corner[3];
        double offset[3];
        for (int i = 0; i < 3; i++) {
            int moved = rank[i] < step;
            corner[i] = cell[i] + moved;
            offset[i] = within[i] - unskew - moved + step / 6.0;
        }
        sum += corner_share(seed, corner, offset);
    }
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
