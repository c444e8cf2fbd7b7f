#include "core/array.h"

#include "core/region.h"

#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size) {
    if (total <= *capacity) return true;
    size_t grown = MAX(MAX(total, *capacity * 2), 8);
    if (grown > SIZE_MAX / 2 / item_size) return false;
    char *block;
    memcpy(&block, items, sizeof block);
    block = region_resize(region_of(items), block, grown * item_size);
    if (!block) return false;
    memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

void array_free(void *block) { region_free(block); }
