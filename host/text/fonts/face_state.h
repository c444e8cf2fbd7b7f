// The inside of a FontFace, shared by the files that measure, shape and draw with one.
#pragma once

#include "text/fonts/face.h"
#include "text/fonts/vector_file.h"

enum { UNITS_PER_TEXEL = 64 }; // The font units of a bitmap font.

struct FontFace {
    Font font;
    FT_Library library;
    FT_Face vector; // NULL for a bitmap font.
    float unit;     // Pixels to a font unit.
    float line_height, baseline;
    FT_F26Dot6 current_size;
    bool smooth;
    Buffer picture;
};

// FreeType measures in 64ths of a pixel.
static inline FT_Pos to_26_6(float pixels) { return lroundf(pixels * 64); }

// Loads a glyph's outline into the face's slot, hinted for this size in pixels.
bool face_load_outline(FontFace *face, uint32_t glyph, float size, FT_Int32 flags);
// It may use the slot.
int32_t face_advance_units(const FontFace *face, uint32_t glyph);
