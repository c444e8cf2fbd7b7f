// Pairs the items of an old list with those of a new one. Each step pairs only items that are still
// alone, so steps go from the surest to the least sure.
#pragma once

#include "reload/scratch.h"

typedef struct {
    Scratch *scratch;
    int old_count, new_count;
    int *new_of, *old_of; // The place of an item's partner, or -1.
} Diff;

// From 0, for items that must not be paired, to DIFF_SAME.
typedef int (*DiffLikeness)(void *context, int old_place, int new_place);
enum { DIFF_SAME = 1000 };

Diff diff_start(Scratch *scratch, size_t old_count, size_t new_count);
void diff_pair(Diff *diff, int old_place, int new_place);
// Pairs as many items with equal keys as can be without changing their order.
void diff_in_order(Diff *diff, const uint64_t *old_keys, const uint64_t *new_keys);
// Pairs items with equal keys wherever they are, the first with the first.
void diff_moved(Diff *diff, const uint64_t *old_keys, const uint64_t *new_keys);
// Pairs the most alike of the items that lie between the same pairs, keeping their order. Where as
// many items came as went, a likeness of 1 is enough; elsewhere it takes 2.
void diff_alike(Diff *diff, DiffLikeness likeness, void *context);
// Pairs the lines of two texts. `shared` says how alike they are, up to DIFF_SAME.
Diff diff_lines(Scratch *scratch, Bytes old, Bytes new, int *shared);
