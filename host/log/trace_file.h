// A ring of timed events, and its file in Chrome's trace event format. Private to the profiler.
#pragma once

#include "core/error.h"

typedef enum { TRACE_FRAME, TRACE_PART, TRACE_ZONE, TRACE_SAMPLE, TRACE_DRAW_CALLS } TraceKind;

typedef struct {
    double start; // Seconds.
    union {
        double end;
        uint32_t count; // Of draw calls.
    };
    const char *name; // Outlasts the ring.
    TraceKind kind;
} TraceEvent;

typedef struct {
    TraceEvent *events;
    size_t capacity; // A power of two.
    uint64_t count;  // Of all that were ever added.
    double origin;   // The file's time 0.
} TraceRing;

static inline void trace_ring_add(TraceRing *ring, TraceEvent event) {
    if (ring->events) ring->events[ring->count++ & (ring->capacity - 1)] = event;
}

bool trace_ring_write(const TraceRing *ring, const char *path, Error *err);
