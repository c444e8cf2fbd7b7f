// Hands out slots and checks handles. A manager keeps its data in its own arrays, indexed by slot.
// A zeroed Pool is empty. The same calls always give the same handles.
#pragma once

#include "core/array.h"

typedef struct {
    uint32_t generation; // Odd while the slot is live.
    uint32_t next_free;  // The next free slot, plus 1.
} PoolSlot;

typedef struct {
    ARRAY(PoolSlot) slots;
    uint32_t first_free; // Plus 1.
    uint32_t live;
} Pool;

void pool_free(Pool *pool);
// The slot is at most the former `slots.count`, so reserve `slots.count + 1` items before a claim.
MUST_USE bool pool_claim(Pool *pool, Handle *out);
// Does nothing to a dead handle.
void pool_release(Pool *pool, Handle handle);
// Takes the dead out of a list of the pool's handles, once they are half of it.
void pool_drop_dead(const Pool *pool, Handle *list, size_t *count);

static inline bool pool_slot_live(const Pool *pool, size_t slot) {
    return slot < pool->slots.count && (pool->slots.items[slot].generation & 1);
}
static inline bool pool_alive(const Pool *pool, Handle handle) {
    return pool_slot_live(pool, handle.slot) &&
           pool->slots.items[handle.slot].generation == handle.generation;
}
// The handle of a live slot.
static inline Handle pool_handle(const Pool *pool, size_t slot) {
    return (Handle){(uint32_t)slot, pool->slots.items[slot].generation};
}
