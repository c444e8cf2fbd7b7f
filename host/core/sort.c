#include "core/sort.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 4096 };

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare;
    size_t spare_bytes;
} Sort;

static inline void merge_items(const Sort *sort, char *to, char *right, const char *end,
                               size_t size) {
    const char *left = sort->spare, *left_end = left + (right - to);
    memcpy(sort->spare, to, (size_t)(right - to));
    for (; left < left_end && right < end; to += size) {
        size_t step = sort->compare(left, right) > 0 ? size : 0;
        memcpy(to, step ? right : left, size);
        right += step;
        left += size - step;
    }
    memcpy(to, left, (size_t)(left_end - left));
}

static void reverse_bytes(char *first, char *end) {
    for (; first < --end; first++) {
        char byte = *first;
        *first = *end;
        *end = byte;
    }
}

// Merges two neighbouring runs that are in order.
static void merge(const Sort *sort, char *first, char *middle, char *end) {
    size_t size = sort->size, bytes = (size_t)(middle - first);
    if (first == middle || middle == end || sort->compare(middle - size, middle) <= 0) return;
    if (bytes <= sort->spare_bytes) {
        switch (size) { // A copy of a known size takes no call.
        case 4: merge_items(sort, first, middle, end, 4); break;
        case 8: merge_items(sort, first, middle, end, 8); break;
        case 16: merge_items(sort, first, middle, end, 16); break;
        default: merge_items(sort, first, middle, end, size);
        }
        return;
    }
    // Without room, the left run's second half trades places with the items that belong before it.
    char *pivot = first + bytes / size / 2 * size, *cut = middle;
    while (cut < end && sort->compare(pivot, cut) > 0) cut += size;
    reverse_bytes(pivot, middle);
    reverse_bytes(middle, cut);
    reverse_bytes(pivot, cut);
    char *moved = pivot + (cut - middle);
    merge(sort, first, pivot, moved);
    merge(sort, moved + size, cut, end);
}

static void sort_run(const Sort *sort, char *first, size_t count) {
    size_t half = count / 2;
    char *middle = first + half * sort->size;
    if (half > 1) sort_run(sort, first, half);
    if (count - half > 1) sort_run(sort, middle, count - half);
    merge(sort, first, middle, first + count * sort->size);
}

void sort_stable(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    alignas(max_align_t) char stack[STACK_BYTES];
    size_t wanted = count / 2 * size;
    char *heap = wanted > sizeof stack ? malloc(wanted) : NULL;
    sort_run(&(Sort){size, compare, heap ? heap : stack, heap ? wanted : sizeof stack}, items,
             count);
    free(heap);
}
