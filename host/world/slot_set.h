// A set of slots, one bit each. Its owner sizes `words` for every slot there is.
#pragma once

#include "core/base.h"

#define NO_SLOT UINT32_MAX

typedef struct {
    uint64_t *words;
    uint32_t count;
} SlotSet;

static inline size_t slot_set_words(size_t slots) { return (slots + 63) / 64; }

static inline bool slot_set_has(const SlotSet *set, uint32_t slot) {
    return set->words[slot / 64] >> (slot % 64) & 1;
}

static inline void slot_set_put(SlotSet *set, uint32_t slot, bool present) {
    if (slot_set_has(set, slot) == present) return;
    set->words[slot / 64] ^= (uint64_t)1 << (slot % 64);
    set->count = present ? set->count + 1 : set->count - 1;
}

// The first slot from `from` up to, but not, `end` that is in both sets; NO_SLOT if there is none.
static inline uint32_t slot_set_next(const SlotSet *a, const SlotSet *b, uint32_t from,
                                     uint32_t end) {
    if (from >= end || a->count == 0) return NO_SLOT;
    size_t word = from / 64, words = slot_set_words(end);
    uint64_t bits = a->words[word] & b->words[word] & ~(uint64_t)0 << (from % 64);
    while (!bits) {
        if (++word == words) return NO_SLOT;
        bits = a->words[word] & b->words[word];
    }
    return (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
}
