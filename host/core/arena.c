#include "core/arena.h"

#include "core/region.h"

#include <stdalign.h>
#include <string.h>

enum { SMALLEST_BLOCK = 1024, LARGEST_SHARED_BLOCK = 256 * 1024 };

// For the fuzzer each allocation is a block of its own, so that the sanitizer sees overruns.
#ifdef __has_feature
#if __has_feature(coverage_sanitizer)
#define ARENA_SHARES_NOTHING
#endif
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity;
    alignas(max_align_t) unsigned char data[];
} ArenaBlock;

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        region_free(block);
    }
    arena->bytes = 0;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    if (item_size > 0 && count > SIZE_MAX / 2 / item_size) return NULL;
    size_t size = (count * item_size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->newest;
    if (!block || size > block->capacity - block->used) {
        size_t capacity = MAX(size, CLAMP(arena->bytes, SMALLEST_BLOCK, LARGEST_SHARED_BLOCK));
#ifdef ARENA_SHARES_NOTHING
        capacity = size = count * item_size;
#endif
        block = region_alloc(region_of(arena), 1, sizeof *block + capacity);
        if (!block) return NULL;
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
        arena->bytes += capacity;
    }
    void *memory = block->data + block->used;
    block->used += size;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size + 1, 1);
    if (copy && size > 0) memcpy(copy, data, size);
    return copy;
}

char *arena_text(Arena *arena, const char *text) { return arena_copy(arena, text, strlen(text)); }
