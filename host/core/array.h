// Growable arrays. A zeroed one is empty; growth can fail, and then changes nothing. Like the
// other containers, one that lies in a region allocates from it: see region.h.
//
//     ARRAY(Vec2) points = {0};
//     if (!ARRAY_PUSH(&points, point)) return error_out_of_memory(err);
//     ARRAY_EACH (Vec2, p, &points) use(p->x);
//     ARRAY_FREE(&points);
#pragma once

#include "core/base.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define ARRAY(T)                                                                                   \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, capacity;                                                                    \
    }

#define ARRAY_EACH(T, item, array)                                                                 \
    for (T *item = (array)->items; item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define ARRAY_RESERVE(array, total)                                                                \
    ((size_t)(total) <= (array)->capacity ||                                                       \
     array_grow(&(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

#define ARRAY_FREE(array)                                                                          \
    (array_free((void *)(array)->items), (array)->items = NULL,                                    \
     (array)->count = (array)->capacity = 0)

// `items` is the address of the array's pointer. New elements are zeroed.
MUST_USE bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size);
void array_free(void *block);
