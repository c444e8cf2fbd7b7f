// Memory and small containers for one piece of work. All of it is freed at once afterwards, so a
// Lua error may pass through the code that uses it. Running out of memory raises one.
#pragma once

#include "core/arena.h"
#include "core/array.h"

#include <lua.h>

typedef struct {
    lua_State *L; // The thread that is doing the work.
    Arena arena;
} Scratch;

_Noreturn void scratch_exhausted(const Scratch *scratch);
void *scratch_alloc(Scratch *scratch, size_t count, size_t item_size); // Zeroed.
void *scratch_grow(Scratch *scratch, void *items, size_t *capacity, size_t item_size);

#define SCRATCH_NEW(scratch, T, count) ((T *)scratch_alloc(scratch, count, sizeof(T)))
// For an ARRAY whose items are scratch memory.
#define SCRATCH_PUSH(scratch, array, ...)                                                          \
    ((array)->count < (array)->capacity                                                            \
         ? (void)0                                                                                 \
         : (void)((array)->items = scratch_grow(scratch, (array)->items, &(array)->capacity,       \
                                                sizeof *(array)->items)),                          \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)
// For an ARRAY on the heap, whose owner outlives a Lua error.
#define KEEP_PUSH(scratch, array, ...)                                                             \
    (ARRAY_PUSH(array, __VA_ARGS__) ? (void)0 : scratch_exhausted(scratch))

// A hash table from addresses or hashes to numbers other than 0. It cannot be listed, so no
// order depends on its keys. A zeroed one is empty.
typedef struct {
    struct KeySlot *slots;
    size_t count, capacity;
} KeyMap;

uint64_t key_map_get(const KeyMap *map, uint64_t key); // 0 if it is absent.
void key_map_put(Scratch *scratch, KeyMap *map, uint64_t key, uint64_t value);

static inline uint64_t key_of(const void *address) { return (uintptr_t)address; }

static inline uint64_t hash_mix(uint64_t a, uint64_t b) {
    uint64_t bits = (a * 0x9e3779b97f4a7c15u + 0x632be59bd9b4e019u) ^ b;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
    return bits ^ bits >> 29;
}
