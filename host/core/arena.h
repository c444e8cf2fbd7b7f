// Many allocations that end together, such as the parts of one decoded asset. A zeroed Arena is
// empty. What it returns is zeroed, aligned for any type, and NULL when memory runs out.
#pragma once

#include "core/base.h"

typedef struct {
    struct ArenaBlock *newest;
    size_t bytes; // Taken from the heap.
} Arena;

void arena_free(Arena *arena);
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
// Copies `size` bytes and adds a NUL.
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_text(Arena *arena, const char *text);
