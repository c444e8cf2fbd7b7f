// The simulation's checksum, in parts, so that a replay can say what has diverged.
#pragma once

#include "core/base.h"

struct Simulation;

// These numbers are stored in recordings.
typedef enum {
    PART_PHYSICS,
    PART_WORLD,
    PART_RANDOM,
    PART_WATCHED,
    PART_OTHER,
    PART_COUNT
} SumPart;

// Fills in the first `count` parts.
void simulation_part_checksums(const struct Simulation *sim, int count, uint64_t *parts);
uint64_t simulation_checksum(const struct Simulation *sim);
