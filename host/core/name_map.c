#include "core/name_map.h"

#include "core/checksum.h"
#include "core/region.h"

#include <string.h>

void name_map_free(NameMap *map) {
    region_free(map->entries);
    arena_free(&map->names);
    *map = (NameMap){0};
}

static uint32_t hash_of(const char *name) { return (uint32_t)checksum_add(0, name, strlen(name)); }

// The entry that holds `name`, or the unused one where it belongs.
static NameMapEntry *probe(const NameMap *map, const char *name, uint32_t hash) {
    size_t mask = map->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        NameMapEntry *entry = &map->entries[i];
        if (!entry->name || (entry->hash == hash && strcmp(entry->name, name) == 0)) return entry;
    }
}

static bool grow(NameMap *map) {
    NameMap grown = *map;
    grown.capacity = MAX(map->capacity * 2, 16);
    grown.entries = region_alloc(region_of(map), grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const NameMapEntry *entry = &map->entries[i];
        if (entry->name) *probe(&grown, entry->name, entry->hash) = *entry;
    }
    region_free(map->entries);
    *map = grown;
    return true;
}

bool name_map_get(const NameMap *map, const char *name, uint32_t *value) {
    if (map->count == 0) return false;
    const NameMapEntry *entry = probe(map, name, hash_of(name));
    if (entry->name && value) *value = entry->value;
    return entry->name != NULL;
}

const char *name_map_put(NameMap *map, const char *name, uint32_t value) {
    if (map->count * 2 >= map->capacity && !grow(map)) return NULL;
    uint32_t hash = hash_of(name);
    NameMapEntry *entry = probe(map, name, hash);
    if (!entry->name) {
        entry->name = arena_text(&map->names, name);
        if (!entry->name) return NULL;
        entry->hash = hash;
        map->count++;
    }
    entry->value = value;
    return entry->name;
}
