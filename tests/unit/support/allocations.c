#include "support/allocations.h"

#include "core/region.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

static _Atomic size_t made, first_refused, refused_count;
static _Atomic int exempt; // Not for each thread: on Windows such a variable calls malloc.

size_t allocations_made(void) { return made; }
void allocations_refuse(size_t number) { allocations_refuse_from(number, number > 0); }

void allocations_refuse_from(size_t first, size_t count) {
    first_refused = first;
    refused_count = count;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_region_alloc(Region *region, size_t count, size_t size);
void *__real_region_resize(Region *region, void *block, size_t size);
void *__wrap_region_alloc(Region *region, size_t count, size_t size);
void *__wrap_region_resize(Region *region, void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

static bool is_granted(void) {
    if (exempt) return true;
    size_t number = ++made;
    return number < first_refused || number - first_refused >= refused_count;
}

void *__wrap_malloc(size_t size) { return is_granted() ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) {
    return is_granted() ? __real_calloc(count, size) : NULL;
}
void *__wrap_realloc(void *block, size_t size) {
    return is_granted() ? __real_realloc(block, size) : NULL;
}

// With no region these come to the three above.
void *__wrap_region_alloc(Region *region, size_t count, size_t size) {
    return !region || is_granted() ? __real_region_alloc(region, count, size) : NULL;
}
void *__wrap_region_resize(Region *region, void *block, size_t size) {
    return !region || size == 0 || is_granted() ? __real_region_resize(region, block, size) : NULL;
}

// Box2D and libvorbis cannot take a refusal.
#define NEVER_REFUSE(Result, name, parameters, arguments)                                          \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        exempt++;                                                                                  \
        Result result = __real_##name arguments;                                                   \
        exempt--;                                                                                  \
        return result;                                                                             \
    }

NEVER_REFUSE(void *, solver_memory_alloc, (size_t size), (size))
NEVER_REFUSE(int, ov_open_callbacks,
             (void *source, OggVorbis_File *file, const char *start, long size, ov_callbacks calls),
             (source, file, start, size, calls))
NEVER_REFUSE(long, ov_read_float, (OggVorbis_File * file, float ***samples, int frames, int *link),
             (file, samples, frames, link))
NEVER_REFUSE(int, ov_pcm_seek, (OggVorbis_File * file, ogg_int64_t frame), (file, frame))
