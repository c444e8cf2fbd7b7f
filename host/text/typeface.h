// A typeface is a font with its fallbacks and style, opened, and what is known of its glyphs so
// far. For the files of text/ alone.
#pragma once

#include "text/fonts/shaper.h"
#include "text/text.h"

enum {
    TYPEFACE_KERNING_ROW = 128, // So no two ASCII pairs collide in the cache.
    TYPEFACE_KERNINGS = TYPEFACE_KERNING_ROW * TYPEFACE_KERNING_ROW,
    TYPEFACE_STRIKES = 8,
    TYPEFACES_OPEN = 64,
};

// Where a glyph's picture is in the atlas, and where it goes from the pen at the top of the line.
typedef struct {
    Rect place;
    Texels source;
    uint8_t page; // Plus 1. 0: not drawn yet. CELL_BLANK: there is nothing to draw.
    bool emoji;
} GlyphCell;

enum { CELL_BLANK = 255 };

// The pictures of a typeface at one density, or of its outlines.
typedef struct {
    float density, outline;
    uint32_t atlas_epoch;
    uint64_t last_use;
    ARRAY(GlyphCell) cells; // By glyph index.
} Strike;

typedef struct {
    Handle asset; // {0} for a built-in font.
    uint32_t revision;
    FontFace *face; // NULL while the asset is released.
    Shaper *shaper;
    bool bitmap, emoji;
    ARRAY(uint32_t) indices; // Of its glyphs: by twice their number, plus 1 if fine. 0: none yet.
} TypefaceFont;

// A fine one is followed by its other phases.
typedef struct {
    GlyphChoice choice;
    uint8_t font;
} Glyph;

typedef enum { PLAIN_UNKNOWN, PLAIN_NOT, PLAIN_BLANK, PLAIN_INKED } PlainKind;

// A character that needs no shaping: see shaper.h.
typedef struct {
    PlainKind kind;
    uint32_t glyph;
    float advance; // With the style's spacing.
} PlainGlyph;

typedef struct {
    TextStyle key;     // Only the font and its size matter.
    uint32_t revision; // Of the key's font.
    uint64_t serial, last_use;
    FontStyle style;
    int size;
    TextMetrics metrics;
    TypefaceFont fonts[FONT_MAX_FALLBACKS + 2]; // The last is opened to lend its U+FFFD.
    int font_count;                             // Without that one.
    ARRAY(Glyph) glyphs;                        // The first has no picture.
    Strike strikes[TYPEFACE_STRIKES];
    PlainGlyph plain[PLAIN_END];
    struct {
        uint32_t pair;
        float amount;
    } kernings[TYPEFACE_KERNINGS];
} Typeface;

// Those that were used last. A zeroed one with its `assets` is empty.
typedef struct {
    const Assets *assets;
    uint32_t assets_revision;
    Typeface *open[TYPEFACES_OPEN];
    int count;
    uint64_t uses;
} Typefaces;

// NULL if memory ran out. It lasts until assets change or TYPEFACES_OPEN others have been asked
// for.
Typeface *typefaces_find(Typefaces *all, const TextStyle *style);
void typefaces_close(Typefaces *all);
// The size of the style's font before any `resize`.
int typefaces_own_size(const Typefaces *all, const TextStyle *style);

// The place in `glyphs`, which may move.
uint32_t typeface_index(Typeface *typeface, int font, GlyphChoice choice);
// The index of what stands for a missing character.
uint32_t typeface_replacement(Typeface *typeface, float *advance);
// The first of its fonts that can draw a cluster whole, or else the one that comes nearest.
int typeface_choose_font(const Typeface *typeface, const uint32_t *characters, size_t count);

void typeface_learn_plain(Typeface *typeface, uint32_t character);

// NULL unless the character is plain in the first font.
static inline const PlainGlyph *typeface_plain(Typeface *typeface, uint32_t character) {
    if (character >= PLAIN_END) return NULL;
    const PlainGlyph *plain = &typeface->plain[character];
    if (plain->kind > PLAIN_NOT) return plain;
    if (plain->kind == PLAIN_UNKNOWN) typeface_learn_plain(typeface, character);
    return plain->kind > PLAIN_NOT ? plain : NULL;
}

// Between two plain characters. `left` may be 0.
static inline float typeface_kerning(Typeface *typeface, uint32_t left, uint32_t right) {
    uint32_t pair = left << 16 | right;
    uint32_t at = (left * TYPEFACE_KERNING_ROW + right) % TYPEFACE_KERNINGS;
    if (UNLIKELY(typeface->kernings[at].pair != pair)) {
        typeface->kernings[at].pair = pair;
        typeface->kernings[at].amount =
            left ? shaper_kerning(typeface->fonts[0].shaper, left, right) : 0;
    }
    return typeface->kernings[at].amount;
}
