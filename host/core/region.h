// A region is an arena whose whole contents can be saved and restored: a heap that keeps its own
// bookkeeping inside itself, and whose blocks never move. The simulation lives in one.
//
// A container (ARRAY, Buffer, Pool, NameMap, Arena) allocates where it lies: from a region if the
// container itself is inside one, and otherwise from the C heap. So fill a container in place. One
// that is filled on the stack and then copied into a region still points at the C heap.
//
// A region belongs to the thread that made it.
#pragma once

#include "core/array.h"
#include "core/buffer.h"

#define REGION_ROOT_BYTES 16384

typedef struct Region Region;
struct Shared;

// Tells the system that the contents of this memory are no longer needed.
typedef void RegionDiscard(void *start, size_t size);

// `discard` may be NULL. Returns NULL if memory ran out.
Region *region_create(RegionDiscard *discard);
void region_destroy(Region *region);
// A zeroed block that keeps its address as long as the region, so that it may be pointed at from
// outside. All roots together take at most REGION_ROOT_BYTES.
void *region_add_root(Region *region, size_t size);
// Frees every block, drops every pin, and zeroes the roots. Earlier copies can no longer be
// restored.
void region_clear(Region *region);
size_t region_used(const Region *region); // Bytes in blocks.

// Allocating. A NULL region is the C heap. Each returns NULL if memory ran out.

// The region that holds this address, or NULL.
Region *region_of(const void *address);
// As realloc, but a size of 0 frees. Another thread may call it while the owner waits.
void *region_resize(Region *region, void *block, size_t size);
// As calloc.
void *region_alloc(Region *region, size_t count, size_t item_size);
// As free, for a block of any region or of the C heap.
void region_free(void *block);

// Pins. Memory in a region may point outside it only at what outlives the region, or at what it has
// pinned. A pinned object is held by the region, and by each copy that was saved meanwhile.

MUST_USE bool region_pin(Region *region, struct Shared *shared, Handle *pin);
// These two accept a dead handle.
void region_unpin(Region *region, Handle pin);
struct Shared *region_pinned(const Region *region, Handle pin);

// A region's contents at one moment. It is valid only in this process. A zeroed one is empty.
typedef struct {
    Buffer bytes;
    ARRAY(struct Shared *) pins;
    uint64_t epoch;
} RegionCopy;

// Replaces what `copy` held, and reuses its memory. If memory runs out, the copy is left empty.
MUST_USE bool region_save(Region *region, RegionCopy *copy);
// Whether the copy was saved from this region since it was last cleared.
bool region_can_restore(const Region *region, const RegionCopy *copy);
void region_restore(Region *region, const RegionCopy *copy); // It must be able to.
void region_copy_free(RegionCopy *copy);
