// Fonts. A font asset is one file at one size and weight; or a built-in font at a size;
// or another font with a style. face.h gets glyphs out of one.
#pragma once

#include "assets/texture.h"
#include "core/geometry.h"

#define FONT_DEFAULT_SIZE 16
#define FONT_MAX_SIZE 1024
#define FONT_MAX_OUTLINE 32
#define FONT_MAX_FALLBACKS 8
#define FONT_MAX_WEIGHT 1000
#define FONT_MAX_FACES 1000 // In a collection.
#define FONT_FEATURES_SIZE 64
#define FONT_LANGUAGE_SIZE 16
#define FONT_MAX_PAGES 256
#define FONT_MAX_GLYPH_SIDE 1024 // Texels, of a glyph's picture.

// The id of the glyph that BMFont draws for characters that a font lacks.
#define FONT_INVALID_CHARACTER UINT32_MAX

// Lengths are in texels.
typedef struct {
    uint32_t codepoint;
    int page, x, y, width, height;
    int channel;     // Of the page, that holds the glyph's coverage; -1 if it is in colour.
    float left, top; // Of the picture, from the pen at the top of the line.
    float advance;
} BitmapGlyph;

typedef struct {
    uint32_t left, right; // Code points.
    float amount;
} BitmapKerning;

typedef struct {
    BitmapGlyph *glyphs;     // Sorted by code point.
    BitmapKerning *kernings; // Sorted by left, then right.
    Texture *pages;
    size_t glyph_count, kerning_count, page_count;
    float size; // That it was made for.
    float line_height, baseline;
    uint32_t default_character; // Drawn for those it lacks. 0: none.
} BitmapFont;

typedef enum {
    FONT_SMOOTH_DEFAULT, // On, but for a bitmap font in a pixel-art game.
    FONT_SMOOTH_ON,
    FONT_SMOOTH_OFF,
} FontSmoothing;

// Zeros are the defaults. The handles name fonts without a style.
typedef struct {
    Handle base;
    Handle fallbacks[FONT_MAX_FALLBACKS]; // Asked in turn for what the base lacks.
    int fallback_count;
    FontSmoothing smoothing;
    float outline; // Pixels.
    Color outline_color;
    float line_height;                 // Pixels. 0: the base's.
    float spacing;                     // Pixels added to each character's advance.
    char features[FONT_FEATURES_SIZE]; // Of OpenType: "tnum, -liga".
    char language[FONT_LANGUAGE_SIZE]; // A BCP 47 tag, which picks a font's local forms.
} FontStyle;

// Exactly one of the first three is set.
typedef struct {
    Bytes vector_file; // TrueType or OpenType.
    const BitmapFont *bitmap;
    const FontStyle *style;
    int size;   // Pixels to the em. 0 for a styled font.
    int face;   // Of a collection, from 0.
    int weight; // Of a variable font. 0: its default.
    bool built_in;
} Font;

// The variant of a font's asset. Zeros are the defaults.
static inline int font_variant(int size, int face, int weight) {
    return size | face << 11 | weight << 21;
}

typedef enum { FONT_SANS, FONT_MONO } BuiltinFont;

extern const char *const font_builtin_names[]; // By value, then NULL.
extern const AssetKind font_kind;

// NULL while it is released.
static inline const Font *assets_font(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &font_kind);
}

static inline int font_builtin_size(int size) {
    return size > 0 ? MIN(size, FONT_MAX_SIZE) : FONT_DEFAULT_SIZE;
}
Font font_builtin(BuiltinFont which, int size);
// For assets_make, with a Font as the context: a built-in or a styled one.
void *font_copy(AssetLoad *load, Error *err);
// NULL if it has none.
const BitmapGlyph *bitmap_font_glyph(const BitmapFont *font, uint32_t codepoint);
float bitmap_font_kerning(const BitmapFont *font, uint32_t left, uint32_t right);
