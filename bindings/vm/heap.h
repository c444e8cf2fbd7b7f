// Lua's memory, within the simulation's region: size classes for small blocks, a cap, and a serial
// number for every object, by which objects are ordered and printed in place of their addresses.
#pragma once

#include "core/region.h"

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
    Region *region;
    struct Slab *slabs[HEAP_LARGEST_SMALL / HEAP_GRAIN + 1]; // Those with room, by size class.
    size_t in_slabs;                                         // Bytes.
} Heap;

// What stands before each of Lua's blocks.
typedef struct {
    uint64_t serial : 49;  // Of a table, closure or thread. An upvalue has the latest of those.
    uint64_t in_slab : 15; // Bytes from the start of a small block's slab.
} HeapHeader;

Heap heap_with_limit(Region *region, size_t limit);
// A lua_Alloc whose context is the Heap.
void *heap_allocate(void *context, void *block, size_t old_size, size_t size);

static inline uint64_t heap_next_serial(Heap *heap) { return ++heap->serials[heap->stream]; }
static inline HeapHeader *heap_header(const void *block) { return (HeapHeader *)block - 1; }
