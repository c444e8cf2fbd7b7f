#include "text/recent.h"

enum { WAYS = 4, MOST_ENTRIES = 1 << 15, MOST_GLYPHS = 1 << 20 }; // Past either, it stops growing.

// Entries lie in sets, and a sum picks its set.
static RecentLayout *set_of(const RecentLayouts *recent, uint64_t sum) {
    return &recent->entries.items[sum * WAYS & (recent->entries.count - 1)];
}

static void grow(RecentLayouts *recent) {
    size_t count = recent->entries.count, glyphs = 0;
    ARRAY_EACH (const RecentLayout, entry, &recent->entries)
        glyphs += entry->layout.glyphs.capacity;
    if (count == MOST_ENTRIES || glyphs > MOST_GLYPHS ||
        !ARRAY_RESERVE(&recent->entries, MAX(2 * count, recent->least)))
        return;
    recent->entries.count = MAX(2 * count, recent->least);
    for (size_t i = 0; i < count; i++) {
        RecentLayout moved = recent->entries.items[i];
        recent->entries.items[i] = (RecentLayout){0};
        RecentLayout *set =
            moved.sum ? set_of(recent, moved.sum) : &recent->entries.items[i - i % WAYS];
        set[i % WAYS] = moved;
    }
}

static void note_miss(RecentLayouts *recent, uint64_t sum) {
    uint16_t *missed = &recent->missed[(sum >> 32) % COUNT_OF(recent->missed)],
             mark = (uint16_t)(sum >> 48);
    recent->repeated_misses += *missed == mark;
    *missed = mark;
    if (++recent->misses < recent->entries.count) return;
    if (recent->repeated_misses > recent->misses / 4) grow(recent);
    recent->misses = recent->repeated_misses = 0;
}

static RecentLayout *choose(const RecentLayouts *recent, uint64_t sum) {
    RecentLayout *set = set_of(recent, sum), *entry = set;
    for (int way = 1; way < WAYS && entry->sum != sum; way++)
        if (set[way].sum == sum || set[way].last_use < entry->last_use) entry = &set[way];
    return entry;
}

RecentLayout *recent_find(RecentLayouts *recent, uint64_t sum) {
    if (recent->entries.count == 0) grow(recent);
    if (recent->entries.count == 0) return NULL;
    RecentLayout *entry = choose(recent, sum);
    if (entry->sum != sum) {
        note_miss(recent, sum);
        entry = choose(recent, sum);
    }
    entry->last_use = ++recent->uses;
    return entry;
}

void recent_free(RecentLayouts *recent) {
    ARRAY_EACH (RecentLayout, entry, &recent->entries) layout_free(&entry->layout);
    ARRAY_FREE(&recent->entries);
}
