// The checksums that a recording carries, and their comparison.
//
// Every tick adds one byte for each of the first four parts, and every block of ticks ends with 32
// bits of each part. The bytes are chained, so a difference that one of them misses shows in the
// next.
#pragma once

#include "core/buffer.h"
#include "core/error.h"
#include "sim/checksum.h"

enum { PARTS_BY_TICK = PART_OTHER, SUMS_BLOCK = 60 };

extern const char *const part_names[PART_COUNT];
// Appends the names of the parts whose bits are set: "physics and world".
void sums_name_parts(unsigned parts, Error *err);

// A zeroed one stands at the start of a simulation.
typedef struct {
    uint64_t latest[PARTS_BY_TICK], chained[PARTS_BY_TICK];
    uint8_t marks[PARTS_BY_TICK][SUMS_BLOCK]; // 0 for a tick in which the part did not change.
    int ticks;                                // In this block.
    int marked;                               // How many of them, from the first, have marks.
} Sums;

// `parts` is NULL for a tick that is not summed; then no later one of the block is.
void sums_add_tick(Sums *sums, const uint64_t *parts);
// Ends the block, and appends it to `out`.
void sums_write(Sums *sums, const uint64_t parts[PART_COUNT], Buffer *out);

typedef struct {
    int64_t first_tick, last_tick; // It began within these.
    unsigned parts;                // One bit for each that differs. 0: none does.
} Divergence;

// Ends the block, whose last tick is `tick`, and compares it with one that sums_write wrote.
Divergence sums_compare(Sums *sums, const uint64_t parts[PART_COUNT], int64_t tick, Bytes written);
