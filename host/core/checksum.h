// Hashes that are the same in every run: for tables, and for comparing two simulations.
#pragma once

#include "core/base.h"

// Folds bytes into a running sum, which starts at 0. Pass no struct that has padding or pointers.
uint64_t checksum_add(uint64_t sum, const void *data, size_t size);

#define CHECKSUM_VALUE(sum, value) checksum_add((sum), &(value), sizeof(value))
