#include "vm/heap.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER = sizeof(uint64_t), SLAB_SIZE = 64 * 1024 };

#ifdef GHOST_SANITIZED
enum { POOLED = 0 }; // The sanitizer must see each block.
#else
enum { POOLED = HEAP_LARGEST_SMALL };
#endif

typedef struct Slab {
    struct Slab *older;
    char blocks[];
} Slab;

Heap heap_with_limit(size_t limit) {
    return (Heap){.limit = limit, .serials[STREAM_ASIDE] = SERIAL_ASIDE};
}

void heap_free(Heap *heap) {
    while (heap->slabs) {
        Slab *slab = heap->slabs;
        heap->slabs = slab->older;
        free(slab);
    }
}

static size_t class_of(size_t size) { return (size + HEAP_GRAIN - 1) / HEAP_GRAIN; }

// Each of these deals in whole blocks, header included; `size` is what Lua asked for.
static char *take(Heap *heap, size_t size) {
    if (size > POOLED) return malloc(HEADER + size);
    void **free_block = &heap->free_blocks[class_of(size)];
    char *block = *free_block;
    if (block) {
        *free_block = *(void **)block;
        return block;
    }
    size_t whole = HEADER + class_of(size) * HEAP_GRAIN;
    if (heap->fresh_size < whole) {
        // A freed block serves only its own size, so `used` alone does not bound the slabs.
        Slab *slab = heap->in_slabs / 2 < heap->limit ? malloc(SLAB_SIZE) : NULL;
        if (!slab) return NULL;
        heap->in_slabs += SLAB_SIZE;
        slab->older = heap->slabs;
        heap->slabs = slab;
        heap->fresh = slab->blocks;
        heap->fresh_size = SLAB_SIZE - sizeof *slab;
    }
    block = heap->fresh;
    heap->fresh += whole;
    heap->fresh_size -= whole;
    return block;
}

static void give_back(Heap *heap, char *block, size_t size) {
    if (size > POOLED) {
        free(block);
        return;
    }
    *(void **)block = heap->free_blocks[class_of(size)];
    heap->free_blocks[class_of(size)] = block;
}

static char *resize(Heap *heap, char *old, size_t old_size, size_t size) {
    if (old_size > POOLED && size > POOLED) return realloc(old, HEADER + size);
    if (class_of(old_size) == class_of(size)) return old;
    char *block = take(heap, size);
    if (!block) return NULL;
    memcpy(block, old, HEADER + MIN(old_size, size));
    give_back(heap, old, old_size);
    return block;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t size) {
    Heap *heap = context;
    size_t kind = block ? LUA_TNIL : old_size; // For a new block Lua passes the object's type.
    if (!block) old_size = 0;
    if (size == 0) {
        if (block) give_back(heap, (char *)block - HEADER, old_size);
        heap->used -= old_size;
        return NULL;
    }
    size_t growth = size > old_size ? size - old_size : 0;
    if (growth > heap->limit - heap->used) return NULL;
    char *whole = block ? resize(heap, (char *)block - HEADER, old_size, size) : take(heap, size);
    if (!whole) return NULL;
    heap->used += size - old_size;
    heap->taken += growth;
    if (kind == LUA_TTABLE || kind == LUA_TFUNCTION || kind == LUA_TTHREAD)
        *(uint64_t *)whole = heap_next_serial(heap);
    return whole + HEADER;
}
