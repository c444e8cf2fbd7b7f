#include "physics/solver_memory.h"

#include "core/plain.h"

#include <stdatomic.h>

// Forced global: Box2D passes its allocator no context.
static _Thread_local Region *current;
// Forced global, likewise. The solver's threads allocate during a step, but seldom.
static atomic_flag busy = ATOMIC_FLAG_INIT;

void solver_memory_use(Region *region) { current = region; }

static void *resize(void *block, size_t size) {
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire)) continue;
    block = region_resize(current, block, size);
    atomic_flag_clear_explicit(&busy, memory_order_release);
    return block;
}

void *solver_memory_alloc(size_t size) {
    void *block = resize(NULL, MAX(size, 1));
    if (block) return block;
    plain_line(stderr, "ghost: the physics solver ran out of memory");
    abort();
}

void solver_memory_free(void *block) { resize(block, 0); }
