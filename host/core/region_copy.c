// Saving and restoring a region. A copy is a series of spans of memory, each followed by its bytes.
// The insides of free blocks are left out.
#include "core/region_layout.h"
#include "core/shared.h"

#include <string.h>

enum { SMALLEST_GAP = 256 };

static void save_span(Buffer *bytes, char *start, const char *end) {
    Segment span = {start, (size_t)(end - start)};
    ASAN_UNPOISON_MEMORY_REGION(span.start, span.size);
    buffer_append(bytes, &span, sizeof span);
    buffer_append(bytes, span.start, span.size);
}

READS_HEADERS static void save_segment(const Region *region, int index, Buffer *bytes) {
    Segment segment = region->segments[index];
    char *start = segment.start;
    for (Block *block = first_block(region, index); block->size > 0; block = block_after(block)) {
        if (!block->is_free || block->size < SMALLEST_GAP) continue;
        save_span(bytes, start, (char *)(block + 1));
        start = (char *)block_after(block);
    }
    save_span(bytes, start, segment.start + segment.size);
}

// Copying has shown the sanitizer headers and free blocks too.
READS_HEADERS static void hide_from_sanitizer(const Region *region) {
    for (int i = 0; REGION_QUARANTINE && i < region->books->segments_in_use; i++)
        for (Block *block = first_block(region, i); block->size > 0; block = block_after(block))
            ASAN_POISON_MEMORY_REGION(block, block->is_free ? block->size : BLOCK_HEADER);
}

static void empty(RegionCopy *copy) {
    ARRAY_EACH (Shared *, pin, &copy->pins) shared_drop(*pin);
    copy->pins.count = 0;
    copy->epoch = 0;
    buffer_clear(&copy->bytes);
}

bool region_save(Region *region, RegionCopy *copy) {
    const Bookkeeping *books = region->books;
    empty(copy);
    for (int i = 0; i < books->segments_in_use; i++) save_segment(region, i, &copy->bytes);
    hide_from_sanitizer(region);
    if (copy->bytes.failed || !ARRAY_RESERVE(&copy->pins, books->pin_pool.live)) return false;
    ARRAY_EACH (Shared *, pin, &books->pins)
        if (*pin) copy->pins.items[copy->pins.count++] = shared_hold(*pin);
    copy->epoch = region->epoch;
    region->saved_count = region->segment_count;
    return true;
}

bool region_can_restore(const Region *region, const RegionCopy *copy) {
    return copy->epoch == region->epoch;
}

void region_restore(Region *region, const RegionCopy *copy) {
    ARRAY_EACH (Shared *, pin, &copy->pins) shared_hold(*pin);
    ARRAY_EACH (Shared *, pin, &region->books->pins) shared_drop(*pin);
    for (Reader reader = reader_of(buffer_bytes(&copy->bytes)); reader_left(&reader) > 0;) {
        Segment span;
        memcpy(&span, reader_take(&reader, sizeof span).data, sizeof span);
        ASAN_UNPOISON_MEMORY_REGION(span.start, span.size);
        memcpy(span.start, reader_take(&reader, span.size).data, span.size);
    }
    hide_from_sanitizer(region);
}

void region_copy_free(RegionCopy *copy) {
    empty(copy);
    buffer_free(&copy->bytes);
    ARRAY_FREE(&copy->pins);
}
