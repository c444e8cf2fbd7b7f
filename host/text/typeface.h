// A typeface is a font with its fallbacks and style, opened, and what is known of its glyphs so
// far. For the text files of render/ alone.
#pragma once

#include "core/array.h"
#include "text/fonts/face.h"
#include "text/text.h"

enum {
    TYPEFACE_ASCII = 128,        // These characters are their own glyph indices.
    TYPEFACE_MAX_GLYPHS = 65536, // Further characters are drawn as missing.
    TYPEFACE_KERNINGS = TYPEFACE_ASCII * TYPEFACE_ASCII,
    TYPEFACE_STRIKES = 6,
};

// What a character means to layout.
enum {
    GLYPH_KNOWN = 1,
    GLYPH_MISSING = 2, // No font has it: a replacement is drawn.
    GLYPH_BLANK = 4,   // Nothing is drawn.
    GLYPH_SPACE = 8,   // Blank, and it may hang past the end of a line.
    GLYPH_BREAK_BEFORE = 16,
    GLYPH_BREAK_AFTER = 32,
    GLYPH_NO_LINE_START = 64,
    GLYPH_NO_LINE_END = 128,
};

typedef struct {
    uint32_t codepoint;
    uint32_t number; // In its face; 0 for none.
    float advance;
    uint8_t face, flags;
} Glyph;

// Where a glyph's picture is in the atlas, and where it goes from the pen at the top of the line.
typedef struct {
    Rect place;
    Texels source;
    uint8_t page; // Plus 1. 0: not drawn yet. CELL_BLANK: there is nothing to draw.
} GlyphCell;

enum { CELL_BLANK = 255 };

// The pictures of a typeface at one density.
typedef struct {
    float density;
    bool outline;
    uint32_t atlas_epoch;
    uint64_t last_use;
    ARRAY(GlyphCell) cells; // By glyph index.
} Strike;

typedef struct {
    Handle asset; // {0} for a built-in font.
    uint32_t revision;
    FontFace *face; // NULL while the asset is released.
    bool bitmap;
} TypefaceFont;

typedef struct {
    TextStyle key;     // Only the font matters.
    uint32_t revision; // Of the key's font.
    uint64_t serial, last_use;
    FontStyle style;
    int size;
    TextMetrics metrics;
    TypefaceFont fonts[FONT_MAX_FALLBACKS + 2]; // The last is opened to lend its U+FFFD.
    int font_count;                             // Without that one.
    ARRAY(Glyph) glyphs;
    ARRAY(uint16_t) index; // A hash table of the glyphs past ASCII. 0: unused.
    Strike strikes[TYPEFACE_STRIKES];
    struct {
        uint32_t pair;
        float amount;
    } kernings[TYPEFACE_KERNINGS]; // A cache, in which no two ASCII pairs collide.
} Typeface;

// NULL if memory ran out.
Typeface *typeface_open(const Assets *assets, const TextStyle *style);
void typeface_close(Typeface *typeface);
// Whether its fonts are as they were when it was opened. If not, it may only be closed.
bool typeface_is_current(const Typeface *typeface, const Assets *assets);

uint32_t typeface_find_glyph(Typeface *typeface, uint32_t codepoint);
float typeface_find_kerning(Typeface *typeface, uint32_t left, uint32_t right);

// The index of a character's glyph. `glyphs` may move.
static inline uint32_t typeface_glyph(Typeface *typeface, uint32_t codepoint) {
    bool known = codepoint < TYPEFACE_ASCII && typeface->glyphs.items[codepoint].flags;
    return known ? codepoint : typeface_find_glyph(typeface, codepoint);
}

static inline float typeface_kerning(Typeface *typeface, uint32_t left, uint32_t right) {
    uint32_t pair = left << 16 | right, at = (left * TYPEFACE_ASCII + right) % TYPEFACE_KERNINGS;
    if (UNLIKELY(typeface->kernings[at].pair != pair)) {
        typeface->kernings[at].pair = pair;
        typeface->kernings[at].amount = typeface_find_kerning(typeface, left, right);
    }
    return typeface->kernings[at].amount;
}
