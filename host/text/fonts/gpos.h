// Pair kerning from an OpenType GPOS table. FreeType reads only the older `kern` table, which many
// current fonts leave out.
#pragma once

#include "core/base.h"

enum { GPOS_MAX_LOOKUPS = 32 };

typedef struct {
    Bytes table;
    uint16_t lookups[GPOS_MAX_LOOKUPS]; // Those that a `kern` feature names.
    int lookup_count;
} Gpos;

// Borrows the table, which may be malformed or empty.
Gpos gpos_open(Bytes table);
// What to add to the advance of the `left` glyph, in font units.
int gpos_kerning(const Gpos *gpos, uint32_t left, uint32_t right);
