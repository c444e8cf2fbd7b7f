// An object with a reference count, which any thread may change. Put it first in a larger struct.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Shared {
    _Atomic int holders;
    void (*destroy)(struct Shared *shared); // Called when the last holder lets go.
    size_t bytes;                           // Roughly what it keeps in memory, if that is much.
    bool marked;                            // Scratch space for the main thread.
} Shared;

// The caller is the first holder.
static inline void shared_start(Shared *shared, void (*destroy)(Shared *shared)) {
    atomic_init(&shared->holders, 1);
    shared->destroy = destroy;
    shared->bytes = 0;
    shared->marked = false;
}

// These two accept NULL.
static inline Shared *shared_hold(Shared *shared) {
    if (shared) atomic_fetch_add(&shared->holders, 1);
    return shared;
}

static inline void shared_drop(Shared *shared) {
    if (shared && atomic_fetch_sub(&shared->holders, 1) == 1) shared->destroy(shared);
}
