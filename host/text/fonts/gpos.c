#include "text/fonts/gpos.h"

enum {
    PAIR_LOOKUP = 2,
    EXTENSION_LOOKUP = 9,
    VALUE_X_ADVANCE = 4,
    MAX_SUBTABLES = 256, // Of one lookup.
    NOT_FOUND = -1,
};

// Big-endian. A read past the end gives 0, so a broken table yields wrong spacing and no worse.
static uint32_t u16(Bytes table, size_t at) {
    return at + 2 <= table.size ? (uint32_t)table.data[at] << 8 | table.data[at + 1] : 0;
}

static uint32_t u32(Bytes table, size_t at) { return u16(table, at) << 16 | u16(table, at + 2); }

static Bytes from(Bytes table, size_t at) {
    return at < table.size ? (Bytes){table.data + at, table.size - at} : (Bytes){0};
}

static Bytes follow(Bytes table, size_t offset_at) { return from(table, u16(table, offset_at)); }

// `list` is a count, then records sorted by the glyph they start with. Gives the last record that
// starts at or before `glyph`, or nothing.
static Bytes search(Bytes list, size_t record_size, uint32_t glyph) {
    size_t low = 0, high = u16(list, 0);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (u16(list, 2 + middle * record_size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? from(list, 2 + (low - 1) * record_size) : (Bytes){0};
}

static int coverage_index(Bytes coverage, uint32_t glyph) {
    bool ranges = u16(coverage, 0) == 2;
    Bytes record = search(from(coverage, 2), ranges ? 6 : 2, glyph);
    if (record.size == 0 || glyph > u16(record, ranges ? 2 : 0)) return NOT_FOUND;
    if (ranges) return (int)((u16(record, 4) + glyph - u16(record, 0)) & 0xFFFF);
    return (int)((record.data - coverage.data - 4) / 2);
}

static size_t glyph_class(Bytes classes, uint32_t glyph) {
    if (u16(classes, 0) == 1) {
        uint32_t index = glyph - u16(classes, 2);
        return index < u16(classes, 4) ? u16(classes, 6 + 2 * (size_t)index) : 0;
    }
    Bytes range = search(from(classes, 2), 6, glyph);
    return glyph <= u16(range, 2) ? u16(range, 4) : 0;
}

// A value record has one 16-bit field for each bit of its format.
static size_t value_size(uint32_t format) { return 2 * (size_t)__builtin_popcount(format); }

// False if the subtable does not speak of this pair, so that the next one is to be asked.
static bool pair_kerning(Bytes pairs, uint32_t left, uint32_t right, int *out) {
    int index = coverage_index(follow(pairs, 2), left);
    if (index == NOT_FOUND) return false;
    uint32_t format = u16(pairs, 4);
    size_t values_size = value_size(format) + value_size(u16(pairs, 6));
    Bytes values;
    if (u16(pairs, 0) == 1) {
        Bytes record = search(follow(pairs, 10 + 2 * (size_t)index), 2 + values_size, right);
        if (record.size == 0 || u16(record, 0) != right) return false;
        values = from(record, 2);
    } else {
        size_t row = glyph_class(follow(pairs, 8), left);
        size_t column = glyph_class(follow(pairs, 10), right);
        values = from(pairs, 16 + (row * u16(pairs, 14) + column) * values_size);
    }
    size_t advance_at = value_size(format & (VALUE_X_ADVANCE - 1));
    *out = format & VALUE_X_ADVANCE ? (int16_t)u16(values, advance_at) : 0;
    return true;
}

static int lookup_kerning(Bytes lookup, uint32_t left, uint32_t right) {
    for (size_t i = 0; i < MIN(u16(lookup, 4), MAX_SUBTABLES); i++) {
        uint32_t type = u16(lookup, 0);
        Bytes subtable = follow(lookup, 6 + 2 * i);
        if (type == EXTENSION_LOOKUP) {
            type = u16(subtable, 2);
            subtable = from(subtable, u32(subtable, 4));
        }
        int amount;
        if (type == PAIR_LOOKUP && pair_kerning(subtable, left, right, &amount)) return amount;
    }
    return 0;
}

static void add_lookup(Gpos *gpos, uint32_t lookup) {
    for (int i = 0; i < gpos->lookup_count; i++)
        if (gpos->lookups[i] == lookup) return;
    if (gpos->lookup_count < GPOS_MAX_LOOKUPS) gpos->lookups[gpos->lookup_count++] = lookup;
}

Gpos gpos_open(Bytes table) {
    const uint32_t kern = 'k' << 24 | 'e' << 16 | 'r' << 8 | 'n';
    Gpos gpos = {.table = table};
    Bytes features = follow(table, 6);
    for (size_t i = 0; i < u16(features, 0); i++) {
        if (u32(features, 2 + 6 * i) != kern) continue;
        Bytes feature = follow(features, 6 + 6 * i);
        for (size_t k = 0; k < MIN(u16(feature, 2), GPOS_MAX_LOOKUPS); k++)
            add_lookup(&gpos, u16(feature, 4 + 2 * k));
    }
    return gpos;
}

int gpos_kerning(const Gpos *gpos, uint32_t left, uint32_t right) {
    Bytes lookups = follow(gpos->table, 8);
    // Fonts repeat a pair in the lookups of several scripts, so the first answer stands alone.
    for (int i = 0; i < gpos->lookup_count; i++) {
        int amount = lookup_kerning(follow(lookups, 2 + 2 * (size_t)gpos->lookups[i]), left, right);
        if (amount) return amount;
    }
    return 0;
}
