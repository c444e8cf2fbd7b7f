// A segregated-fit allocator: taking and freeing a block cost the same whatever the region holds.
#include "core/region_layout.h"

#include "core/shared.h"

#include <assert.h>
#include <string.h>

enum {
    GRAIN = 16,
    FIRST_SEGMENT = 4 << 20,
    // Free memory goes back to the system once this much less is in use than was.
    DISCARD_AFTER = 32 << 20,
    SMALLEST_DISCARDED = 64 << 10,
    LARGEST_QUARANTINED = 64 << 10,
};

#define LARGEST_BLOCK MIN(SIZE_MAX / 4, UINT64_C(1) << 40)

// Forced global: a container finds its region by its own address.
static _Thread_local Region *regions;

static size_t round_up(size_t size) { return (size + GRAIN - 1) & ~(size_t)(GRAIN - 1); }
static Block *block_of(void *data) { return (Block *)(void *)((char *)data - BLOCK_HEADER); }
static void *data_of(Block *block) { return (char *)block + BLOCK_HEADER; }

// Bins

static int bin_of(size_t size) {
    uint64_t grains = size / GRAIN;
    if (grains < 16) return (int)grains;
    int shift = 60 - __builtin_clzll(grains);
    return shift * 8 + (int)(grains >> shift);
}

READS_HEADERS static void set_size(Block *block, size_t size) {
    block->size = size;
    block_after(block)->size_before = size;
}

READS_HEADERS static void put_in_bin(Bookkeeping *books, Block *block) {
    int bin = bin_of(block->size);
    block->is_free = true;
    block->before = NULL;
    block->next = books->bins[bin];
    if (block->next) block->next->before = block;
    books->bins[bin] = block;
    books->filled_bins[bin / 64] |= UINT64_C(1) << bin % 64;
}

READS_HEADERS static void take_from_bin(Bookkeeping *books, Block *block) {
    int bin = bin_of(block->size);
    block->is_free = false;
    if (block->next) block->next->before = block->before;
    *(block->before ? &block->before->next : &books->bins[bin]) = block->next;
    if (!books->bins[bin]) books->filled_bins[bin / 64] &= ~(UINT64_C(1) << bin % 64);
}

READS_HEADERS static Block *find_free(const Bookkeeping *books, size_t size) {
    int bin = bin_of(size);
    if (books->bins[bin] && books->bins[bin]->size >= size) return books->bins[bin];
    for (bin++; bin < REGION_BINS; bin = (bin / 64 + 1) * 64) {
        uint64_t filled = books->filled_bins[bin / 64] >> bin % 64;
        if (filled) return books->bins[bin + __builtin_ctzll(filled)];
    }
    return NULL;
}

// Segments

// Makes one block of the `size` bytes to a segment's end.
READS_HEADERS static void fill_segment(Block *block, size_t size) {
    block->size_before = 0;
    set_size(block, size - BLOCK_HEADER);
    block_after(block)->size = 0;
    block_after(block)->is_free = false;
    ASAN_POISON_MEMORY_REGION(block, size);
}

// Makes the next segment one free block.
static Block *open_segment(Region *region) {
    Segment segment = region->segments[region->books->segments_in_use];
    Block *block = first_block(region, region->books->segments_in_use++);
    fill_segment(block, (size_t)(segment.start + segment.size - (char *)block));
    put_in_bin(region->books, block);
    return block;
}

static bool add_segment(Region *region, size_t least) {
    if (region->segment_count == REGION_MAX_SEGMENTS) return false;
    size_t total = 0;
    for (int i = 0; i < region->segment_count; i++) total += region->segments[i].size;
    size_t size = MAX(least, MAX(round_up(total / 8), FIRST_SEGMENT));
    if (least >= FIRST_SEGMENT && region->segment_count < REGION_MAX_SEGMENTS / 2) size = least;
    char *start = malloc(size);
    while (!start && size > least) start = malloc(size = MAX(size / 2 / GRAIN * GRAIN, least));
    if (start) region->segments[region->segment_count++] = (Segment){start, size};
    return start != NULL;
}

READS_HEADERS static Block *grow(Region *region, size_t size) {
    while (region->books->segments_in_use < region->segment_count ||
           add_segment(region, size + BLOCK_HEADER)) {
        Block *block = open_segment(region);
        if (block->size >= size) return block;
    }
    return NULL;
}

// The segment that holds just this block, if no copy can have it and it may move or go. Else NULL.
READS_HEADERS static Segment *loose_segment(Region *region, const Block *block) {
    if (block->size_before > 0 || block_after(block)->size > 0) return NULL;
    for (int i = MAX(region->saved_count, 1); i < region->segment_count; i++)
        if (region->segments[i].start == (const char *)block)
            return region->books->segments_in_use == region->segment_count ? &region->segments[i]
                                                                           : NULL;
    return NULL;
}

READS_HEADERS static void discard_free_memory(Region *region) {
    Bookkeeping *books = region->books;
    books->most_used = books->used;
    if (!region->discard) return;
    for (int bin = bin_of(SMALLEST_DISCARDED); bin < REGION_BINS; bin++)
        for (Block *block = books->bins[bin]; block; block = block->next)
            region->discard(block + 1, block->size - sizeof *block);
}

// Blocks

// Frees a block, and returns it joined with its free neighbours.
READS_HEADERS static Block *release(Bookkeeping *books, Block *block) {
    size_t size = block->size;
    Block *after = block_after(block);
    Block *before = (Block *)(void *)((char *)block - block->size_before);
    if (after->is_free) {
        take_from_bin(books, after);
        size += after->size;
    }
    if (before != block && before->is_free) {
        take_from_bin(books, before);
        size += before->size;
        block = before;
    }
    set_size(block, size);
    put_in_bin(books, block);
    return block;
}

static size_t block_size_for(size_t size) {
    return MAX(round_up(size + BLOCK_HEADER), sizeof(Block));
}

// Hands out a block that is in no bin, less any end that `size` bytes do not need.
READS_HEADERS static void *hand_out(Bookkeeping *books, Block *block, size_t size) {
    size_t needed = block_size_for(size), spare = block->size - needed;
    if (spare >= sizeof(Block)) {
        set_size(block, needed);
        set_size(block_after(block), spare);
        release(books, block_after(block));
    }
    books->used += block->size;
    books->most_used = MAX(books->most_used, books->used);
    ASAN_UNPOISON_MEMORY_REGION(data_of(block), size);
    return data_of(block);
}

READS_HEADERS static void *take(Region *region, size_t size) {
    Block *block = find_free(region->books, block_size_for(size));
    if (!block) block = grow(region, block_size_for(size));
    if (!block) return NULL;
    take_from_bin(region->books, block);
    return hand_out(region->books, block, size);
}

READS_HEADERS static void give_back(Region *region, Block *block) {
    Bookkeeping *books = region->books;
    books->used -= block->size;
    ASAN_POISON_MEMORY_REGION(block, block->size);
    if (REGION_QUARANTINE && block->size <= LARGEST_QUARANTINED) {
        void **place = &books->quarantine[books->quarantined++ % COUNT_OF(books->quarantine)];
        Block *oldest = *place;
        *place = block;
        block = oldest;
    }
    if (block) block = release(books, block);
    Segment *segment = block ? loose_segment(region, block) : NULL;
    if (segment) {
        take_from_bin(books, block);
        free(segment->start);
        *segment = region->segments[books->segments_in_use = --region->segment_count];
    }
    if (books->most_used - books->used > DISCARD_AFTER) discard_free_memory(region);
}

// The C library can often do this without copying.
READS_HEADERS static void *grow_with_segment(Bookkeeping *books, Segment *segment, size_t size) {
    size_t whole = block_size_for(size) + BLOCK_HEADER;
    ASAN_UNPOISON_MEMORY_REGION(segment->start, segment->size);
    Block *block = realloc(segment->start, whole);
    if (!block) return NULL;
    *segment = (Segment){(char *)block, whole};
    books->used -= block->size;
    fill_segment(block, whole);
    return hand_out(books, block, size);
}

READS_HEADERS static void *resize(Region *region, Block *block, size_t size) {
    Bookkeeping *books = region->books;
    size_t needed = block_size_for(size), held = block->size;
    Block *after = block_after(block);
    if (held < needed && after->is_free && held + after->size >= needed) {
        take_from_bin(books, after);
        set_size(block, held + after->size);
    }
    if (block->size >= needed) {
        books->used -= held;
        ASAN_POISON_MEMORY_REGION(block, held);
        return hand_out(books, block, size);
    }
    Segment *segment = loose_segment(region, block);
    if (segment) return grow_with_segment(books, segment, size);
    void *moved = take(region, size);
    if (!moved) return NULL;
    ASAN_UNPOISON_MEMORY_REGION(block, held);
    memcpy(moved, data_of(block), held - BLOCK_HEADER);
    give_back(region, block);
    return moved;
}

void *region_resize(Region *region, void *block, size_t size) {
    if (size > LARGEST_BLOCK) return NULL;
    if (size > 0 && !region) return realloc(block, size);
    if (size > 0) return block ? resize(region, block_of(block), size) : take(region, size);
    if (!region)
        free(block);
    else if (block)
        give_back(region, block_of(block));
    return NULL;
}

void *region_alloc(Region *region, size_t count, size_t item_size) {
    if (item_size > 0 && count > LARGEST_BLOCK / item_size) return NULL;
    size_t size = MAX(count * item_size, 1);
    if (!region) return calloc(1, size);
    void *data = take(region, size);
    return data ? memset(data, 0, size) : NULL;
}

void region_free(void *block) {
    if (block) region_resize(region_of(block), block, 0);
}

Region *region_of(const void *address) {
    for (Region *region = regions; region; region = region->next)
        for (int i = 0; i < region->segment_count; i++)
            if ((uintptr_t)address - (uintptr_t)region->segments[i].start <
                region->segments[i].size)
                return region;
    return NULL;
}

// Regions

static void start(Region *region) {
    static _Atomic uint64_t epochs; // Forced global: a copy must not pass for another region's.
    region->epoch = ++epochs;
    region->saved_count = 0;
    memset(region->books, 0, sizeof *region->books);
    open_segment(region);
}

// Keeps the first `kept` segments.
static void empty(Region *region, int kept) {
    ARRAY_EACH (Shared *, pin, &region->books->pins) shared_drop(*pin);
    while (region->segment_count > kept) free(region->segments[--region->segment_count].start);
}

Region *region_create(RegionDiscard *discard) {
    Region *region = calloc(1, sizeof *region);
    if (!region) return NULL;
    region->discard = discard;
    if (!add_segment(region, FIRST_SEGMENT)) {
        free(region);
        return NULL;
    }
    region->books = (Bookkeeping *)(void *)region->segments[0].start;
    region->next = regions;
    regions = region;
    start(region);
    return region;
}

void region_destroy(Region *region) {
    if (!region) return;
    empty(region, 0);
    Region **link = &regions;
    while (*link != region) link = &(*link)->next;
    *link = region->next;
    free(region);
}

void region_clear(Region *region) {
    empty(region, 1);
    start(region);
}

void *region_add_root(Region *region, size_t size) {
    void *root = region->books->roots + region->root_bytes;
    region->root_bytes += round_up(size);
    assert(region->root_bytes <= REGION_ROOT_BYTES);
    return root;
}

size_t region_used(const Region *region) { return region->books->used; }

// Pins

bool region_pin(Region *region, Shared *shared, Handle *pin) {
    Bookkeeping *books = region->books;
    if (!ARRAY_RESERVE(&books->pins, books->pins.count + 1) || !pool_claim(&books->pin_pool, pin))
        return false;
    books->pins.count = books->pin_pool.slots.count;
    books->pins.items[pin->slot] = shared_hold(shared);
    return true;
}

Shared *region_pinned(const Region *region, Handle pin) {
    return pool_alive(&region->books->pin_pool, pin) ? region->books->pins.items[pin.slot] : NULL;
}

void region_unpin(Region *region, Handle pin) {
    Shared *shared = region_pinned(region, pin);
    if (!shared) return;
    region->books->pins.items[pin.slot] = NULL;
    pool_release(&region->books->pin_pool, pin);
    shared_drop(shared);
}
