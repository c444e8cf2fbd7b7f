#include "vm/heap.h"

#include <lua.h>
#include <string.h>

enum { HEADER = sizeof(HeapHeader), SLAB_SIZE = 8 * 1024 };

#ifdef GHOST_SANITIZED
enum { POOLED = 0 }; // The sanitizer must see each block.
#else
enum { POOLED = HEAP_LARGEST_SMALL };
#endif

// Blocks of one size class. A slab goes back to the region once all its blocks are free.
typedef struct Slab {
    struct Slab *next, *previous; // Among those with room.
    HeapHeader *free;             // Each holds the next in its data.
    size_t used;                  // Blocks.
} Slab;

Heap heap_with_limit(Region *region, size_t limit) {
    return (Heap){.limit = limit, .serials[STREAM_ASIDE] = SERIAL_ASIDE, .region = region};
}

static size_t class_of(size_t size) { return (size + HEAP_GRAIN - 1) / HEAP_GRAIN; }

static HeapHeader **next_free(HeapHeader *block) { return (HeapHeader **)(block + 1); }

static void link_slab(Slab **list, Slab *slab) {
    slab->previous = NULL;
    slab->next = *list;
    if (slab->next) slab->next->previous = slab;
    *list = slab;
}

static void unlink_slab(Slab **list, const Slab *slab) {
    *(slab->previous ? &slab->previous->next : list) = slab->next;
    if (slab->next) slab->next->previous = slab->previous;
}

static __attribute__((noinline)) bool add_slab(Heap *heap, size_t class) {
    // One live block keeps a whole slab, so `used` alone does not bound the slabs.
    if (heap->in_slabs / 2 >= heap->limit) return false;
    Slab *slab = region_resize(heap->region, NULL, SLAB_SIZE);
    if (!slab) return false;
    heap->in_slabs += SLAB_SIZE;
    slab->used = 0;
    HeapHeader **link = &slab->free;
    size_t whole = HEADER + class * HEAP_GRAIN;
    for (size_t at = sizeof *slab; at + whole <= SLAB_SIZE; at += whole) {
        *link = (HeapHeader *)(void *)((char *)slab + at);
        **link = (HeapHeader){.in_slab = at};
        link = next_free(*link);
    }
    *link = NULL;
    link_slab(&heap->slabs[class], slab);
    return true;
}

static inline HeapHeader *take_from(Slab **list) {
    Slab *slab = *list;
    HeapHeader *block = slab->free;
    slab->free = *next_free(block);
    __builtin_prefetch(slab->free, 1);
    slab->used++;
    if (UNLIKELY(!slab->free)) unlink_slab(list, slab);
    return block;
}

// Each of these deals in whole blocks, header included; `size` is what Lua asked for.
static HeapHeader *take(Heap *heap, size_t size) {
    if (size > POOLED) return region_resize(heap->region, NULL, HEADER + size);
    Slab **list = &heap->slabs[class_of(size)];
    return *list || add_slab(heap, class_of(size)) ? take_from(list) : NULL;
}

// Returns NULL, so that a call to it can be a jump.
static inline void *give_back(Heap *heap, HeapHeader *block, size_t size) {
    if (size > POOLED) return region_resize(heap->region, block, 0);
    Slab **list = &heap->slabs[class_of(size)];
    Slab *slab = (Slab *)(void *)((char *)block - block->in_slab);
    if (UNLIKELY(!slab->free)) link_slab(list, slab);
    *next_free(block) = slab->free;
    slab->free = block;
    // A class keeps its last slab, so that one block coming and going does not make one each time.
    if (--slab->used > 0 || (!slab->next && !slab->previous)) return NULL;
    unlink_slab(list, slab);
    heap->in_slabs -= SLAB_SIZE;
    return region_resize(heap->region, slab, 0);
}

static HeapHeader *resize(Heap *heap, HeapHeader *old, size_t old_size, size_t size) {
    if (old_size > POOLED && size > POOLED) return region_resize(heap->region, old, HEADER + size);
    if (class_of(old_size) == class_of(size)) return old;
    HeapHeader *block = take(heap, size);
    if (!block) return NULL;
    memcpy(block + 1, old + 1, MIN(old_size, size));
    give_back(heap, old, old_size);
    return block;
}

static inline void *hand_over(Heap *heap, HeapHeader *whole, size_t kind, size_t old_size,
                              size_t size) {
    heap->used += size - old_size;
    heap->taken += size > old_size ? size - old_size : 0;
    if (kind == LUA_TTABLE || kind == LUA_TFUNCTION || kind == LUA_TTHREAD)
        whole->serial = heap_next_serial(heap);
    else if (kind == LUA_NUMTYPES) // An upvalue.
        whole->serial = heap->serials[heap->stream];
    return whole + 1;
}

// Apart, so that the usual cases save no registers.
static __attribute__((noinline)) void *allocate_slowly(Heap *heap, void *block, size_t old_size,
                                                       size_t size) {
    size_t kind = block ? LUA_TNIL : old_size;
    if (!block) old_size = 0;
    if (size > old_size && size - old_size > heap->limit - heap->used) return NULL;
    HeapHeader *whole = block ? resize(heap, heap_header(block), old_size, size) : take(heap, size);
    return whole ? hand_over(heap, whole, kind, old_size, size) : NULL;
}

// For a new block, Lua passes the object's type as `old_size`.
void *heap_allocate(void *context, void *block, size_t old_size, size_t size) {
    Heap *heap = context;
    if (size == 0) {
        if (!block) return NULL;
        heap->used -= old_size;
        return give_back(heap, heap_header(block), old_size);
    }
    if (block || size > POOLED || size > heap->limit - heap->used || !heap->slabs[class_of(size)])
        return allocate_slowly(heap, block, old_size, size);
    return hand_over(heap, take_from(&heap->slabs[class_of(size)]), old_size, 0, size);
}
