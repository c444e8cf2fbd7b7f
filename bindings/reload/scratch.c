#include "reload/scratch.h"

#include <lauxlib.h>
#include <string.h>

typedef struct KeySlot {
    uint64_t key, value;
} KeySlot;

void scratch_exhausted(const Scratch *scratch) {
    luaL_error(scratch->L, "not enough memory");
    __builtin_unreachable();
}

void *scratch_alloc(Scratch *scratch, size_t count, size_t item_size) {
    void *items = arena_alloc(&scratch->arena, MAX(count, 1), item_size);
    if (!items) scratch_exhausted(scratch);
    return items;
}

void *scratch_grow(Scratch *scratch, void *items, size_t *capacity, size_t item_size) {
    size_t larger = MAX(*capacity * 2, 8);
    void *grown = scratch_alloc(scratch, larger, item_size);
    if (items) memcpy(grown, items, *capacity * item_size);
    *capacity = larger;
    return grown;
}

// Addresses within one page get neighbouring slots, so objects made together are found in cache.
static KeySlot *probe(const KeyMap *map, uint64_t key) {
    const uint64_t within_page = 0xff0;
    size_t mask = map->capacity - 1,
           start = hash_mix(0, key & ~within_page) + (key & within_page) / 16;
    for (size_t i = start & mask;; i = (i + 1) & mask)
        if (map->slots[i].value == 0 || map->slots[i].key == key) return &map->slots[i];
}

uint64_t key_map_get(const KeyMap *map, uint64_t key) {
    return map->count > 0 ? probe(map, key)->value : 0;
}

void key_map_put(Scratch *scratch, KeyMap *map, uint64_t key, uint64_t value) {
    if (map->count * 3 >= map->capacity * 2) {
        KeyMap grown = {.count = map->count, .capacity = MAX(map->capacity * 2, 8)};
        grown.slots = SCRATCH_NEW(scratch, KeySlot, grown.capacity);
        for (size_t i = 0; i < map->capacity; i++)
            if (map->slots[i].value) *probe(&grown, map->slots[i].key) = map->slots[i];
        *map = grown;
    }
    KeySlot *slot = probe(map, key);
    map->count += slot->value == 0;
    *slot = (KeySlot){key, value};
}
