#include "support/allocations.h"

#include "core/region.h"

static _Atomic size_t made, first_refused, refused_count;
static _Atomic int in_solver; // Not for each thread: on Windows such a variable calls malloc.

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
void *__real_solver_memory_alloc(size_t size);
void *__wrap_solver_memory_alloc(size_t size);
void *__wrap_region_alloc(Region *region, size_t count, size_t size);
void *__wrap_region_resize(Region *region, void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

static bool is_granted(void) {
    if (in_solver) return true;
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

// Box2D cannot take a refusal.
void *__wrap_solver_memory_alloc(size_t size) {
    in_solver++;
    void *block = __real_solver_memory_alloc(size);
    in_solver--;
    return block;
}
