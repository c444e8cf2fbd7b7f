// Flat lists of numbers, in which a layout such as "x y angle" names the numbers of each item.
#pragma once

#include "vm/api.h"

enum { LAYOUT_MOST_NUMBERS = 16, LAYOUT_SKIPPED = -1 };

typedef struct {
    int size;                        // Numbers to an item.
    int places[LAYOUT_MOST_NUMBERS]; // Of each in `names`, or LAYOUT_SKIPPED for "_".
    unsigned named;                  // A bit for each place that it has.
} ListLayout;

// Reads the argument at `index`, or `usual` if that is nil. `names` ends with NULL.
ListLayout layout_check(lua_State *L, int index, const char *const *names, const char *usual);
// How many items the list at `index` holds. Raises if its last is not whole.
size_t layout_count(lua_State *L, int index, const ListLayout *layout);

// Stores the numbers of an item, counted from 0, in `values` by their places.
static inline void layout_read(lua_State *L, int index, const ListLayout *layout, size_t item,
                               float *values) {
    for (int i = 0; i < layout->size; i++)
        if (layout->places[i] != LAYOUT_SKIPPED)
            values[layout->places[i]] =
                api_item_float(L, index, "numbers", item * (size_t)layout->size + (size_t)i + 1);
}
