#include "core/pool.h"

void pool_free(Pool *pool) {
    ARRAY_FREE(&pool->slots);
    *pool = (Pool){0};
}

bool pool_claim(Pool *pool, Handle *out) {
    size_t slot = pool->slots.count;
    if (pool->first_free) {
        slot = pool->first_free - 1;
        pool->first_free = pool->slots.items[slot].next_free;
    } else if (slot >= UINT32_MAX - 1 || !ARRAY_PUSH(&pool->slots, (PoolSlot){0})) {
        return false;
    }
    pool->slots.items[slot].generation++;
    pool->live++;
    *out = pool_handle(pool, slot);
    return true;
}

void pool_release(Pool *pool, Handle handle) {
    if (!pool_alive(pool, handle)) return;
    PoolSlot *slot = &pool->slots.items[handle.slot];
    pool->live--;
    // A slot that has used up its generations is retired, so that no old handle matches again.
    if (++slot->generation == 0) return;
    slot->next_free = pool->first_free;
    pool->first_free = handle.slot + 1;
}

void pool_drop_dead(const Pool *pool, Handle *list, size_t *count) {
    if (*count < 2 * (size_t)pool->live) return;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (pool_alive(pool, list[i])) list[kept++] = list[i];
    *count = kept;
}
