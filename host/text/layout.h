// Breaks text into lines and places its glyphs. For the text files of render/ alone.
#pragma once

#include "text/typeface.h"

typedef struct {
    float x, y; // The pen, at the top of its line.
    Rgba color;
    uint32_t glyph;
} PlacedGlyph;

// A zeroed one is empty. It keeps its memory from one text to the next.
typedef struct {
    ARRAY(PlacedGlyph) glyphs; // Without the blanks.
    TextSize size;
} TextLayout;

// False, and empty, if memory ran out.
bool text_layout(TextLayout *layout, Typeface *typeface, Text text, const TextStyle *style);
