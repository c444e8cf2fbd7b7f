// Lua's memory: size classes for small blocks, a cap, and a serial number for every object, by
// which objects are ordered and printed in place of their addresses.
#pragma once

#include "core/base.h"

enum { HEAP_GRAIN = 8, HEAP_LARGEST_SMALL = 256 };

// Objects made outside the simulation, as in `draw`, count in a stream of their own.
typedef enum { STREAM_SIMULATION, STREAM_ASIDE, STREAM_COUNT } Stream;
#define SERIAL_FIRST_OF_GAME ((uint64_t)1 << 20)
#define SERIAL_ASIDE ((uint64_t)1 << 47)

typedef struct {
    size_t used, limit; // Bytes.
    size_t taken;       // All that was ever allocated, which paces the collector.
    Stream stream;
    uint64_t serials[STREAM_COUNT];
    void *free_blocks[HEAP_LARGEST_SMALL / HEAP_GRAIN + 1];
    struct Slab *slabs;
    char *fresh; // The unused end of the newest slab.
    size_t fresh_size;
    size_t in_slabs; // Bytes.
} Heap;

Heap heap_with_limit(size_t limit);
void heap_free(Heap *heap);
// A lua_Alloc whose context is the Heap.
void *heap_allocate(void *context, void *block, size_t old_size, size_t size);

static inline uint64_t heap_next_serial(Heap *heap) { return ++heap->serials[heap->stream]; }
// The serial of the table, closure or thread that starts at `block`.
static inline uint64_t *heap_serial_of(const void *block) { return (uint64_t *)block - 1; }
