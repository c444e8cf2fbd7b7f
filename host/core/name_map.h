// A hash table from names to numbers, such as indices into an array. It copies each name, and
// forgets none until it is freed. A zeroed NameMap is empty.
#pragma once

#include "core/arena.h"

typedef struct {
    const char *name; // NULL: unused.
    uint32_t hash, value;
} NameMapEntry;

typedef struct {
    NameMapEntry *entries;
    size_t count, capacity;
    Arena names;
} NameMap;

void name_map_free(NameMap *map);
bool name_map_get(const NameMap *map, const char *name, uint32_t *value);
// Adds or replaces. Returns the map's own lasting copy of the name, or NULL if memory ran out.
MUST_USE const char *name_map_put(NameMap *map, const char *name, uint32_t value);
