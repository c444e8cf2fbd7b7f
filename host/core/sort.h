// The one sort. qsort orders equal items differently in each C library.
#pragma once

#include <stddef.h>

// As qsort, but equal items keep their order. `compare` may be given copies of the items.
// It cannot fail, and `items` may be NULL if there are none.
void sort_stable(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));
