// How a region's memory is laid out. For region.c and region_copy.c alone.
//
// A region takes segments from the C heap as it grows, so it needs no address space in advance. A
// segment is a run of blocks, ended by a header of size 0. A very large block gets one to itself.
#pragma once

#include "core/pool.h"
#include "core/region.h"

#include <stdalign.h>

// AddressSanitizer sees only the bytes that were asked for, and freed blocks wait before reuse.
#ifdef GHOST_SANITIZED
#include <sanitizer/asan_interface.h>
enum { REGION_QUARANTINE = 1024 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { REGION_QUARANTINE = 0 };
#endif
#define READS_HEADERS __attribute__((no_sanitize("address")))

enum { REGION_MAX_SEGMENTS = 192, REGION_BINS = 320 };

typedef struct Block {
    size_t size_before;                      // Of the block before it; 0 for a segment's first.
    size_t size : sizeof(size_t) * 8 - 1;    // With the header.
    size_t is_free : 1;                      // Two free blocks are never neighbours.
    alignas(16) struct Block *next, *before; // In its bin. A used block's data starts here.
} Block;

enum { BLOCK_HEADER = offsetof(Block, next) };

// The start of the first segment.
typedef struct {
    alignas(16) Block *bins[REGION_BINS]; // Free blocks by size: eight bins to each doubling.
    uint64_t filled_bins[REGION_BINS / 64];
    size_t used, most_used; // Bytes: now, and since free memory was last discarded.
    int segments_in_use;
    Pool pin_pool;
    ARRAY(struct Shared *) pins; // By slot. NULL where there is none.
    void *quarantine[REGION_QUARANTINE + 1];
    size_t quarantined;
    alignas(16) char roots[REGION_ROOT_BYTES];
} Bookkeeping;

typedef struct {
    char *start;
    size_t size;
} Segment;

struct Region {
    Bookkeeping *books;
    size_t root_bytes;
    // A restore may leave some unused. They stay, as a later copy may need them.
    Segment segments[REGION_MAX_SEGMENTS];
    int segment_count;
    int saved_count; // So many, from the first, may be in a copy, and must stay where they are.
    uint64_t epoch;  // Unique in the process.
    RegionDiscard *discard;
    Region *next;
};

static inline Block *first_block(const Region *region, int segment) {
    return segment == 0 ? (void *)(region->books + 1) : region->segments[segment].start;
}

READS_HEADERS static inline Block *block_after(const Block *block) {
    return (Block *)(void *)((char *)block + block->size);
}
