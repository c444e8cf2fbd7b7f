// The layouts of recent texts, found by a sum of the text and its style. For the files of text/
// alone.
#pragma once

#include "text/layout.h"

typedef struct {
    uint64_t sum, last_use;
    TextLayout layout;
} RecentLayout;

// A zeroed one with its `least` is empty. It grows while the texts that it drops keep coming back.
typedef struct {
    size_t least; // How many it holds at first: a power of two, from 4.
    ARRAY(RecentLayout) entries;
    uint64_t uses;
    size_t misses, repeated_misses;
    uint16_t
        missed[1 << 14]; // A part of each recent miss's sum, in a place that another part picks.
} RecentLayouts;

// The entry that has the sum, or else one to fill, with another sum. NULL if memory ran out.
RecentLayout *recent_find(RecentLayouts *recent, uint64_t sum);
void recent_free(RecentLayouts *recent);
