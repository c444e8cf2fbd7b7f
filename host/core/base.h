// Small definitions that every part of the host uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define MUST_USE __attribute__((warn_unused_result))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// Bytes that someone else owns.
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// Names one object of a manager. {0} names none: generations start at 1.
typedef struct {
    uint32_t slot, generation;
} Handle;

static inline bool handle_equal(Handle a, Handle b) {
    return a.slot == b.slot && a.generation == b.generation;
}
static inline bool handle_is_none(Handle handle) { return handle.generation == 0; }
