// Turns characters into a face's glyphs and their places, with HarfBuzz.
#pragma once

#include "core/array.h"
#include "text/fonts/face.h"

// A character is plain in a font if, among other plain ones, it is always the same glyph. Then
// advances and the kerning of pairs say all that shaping would. Only Latin ones, below this, are.
enum { PLAIN_END = 0x180 };

typedef struct Shaper Shaper;

// The face and the style must outlast it. NULL if memory ran out.
Shaper *shaper_create(FontFace *face, const FontStyle *style);
void shaper_destroy(Shaper *shaper);

bool shaper_is_plain(Shaper *shaper, uint32_t character);
// What a pair of plain characters adds to their advances.
float shaper_kerning(Shaper *shaper, uint32_t left, uint32_t right);

// An ISO 15924 tag, or 0 for a character that many scripts use.
uint32_t script_of(uint32_t character);
#define SCRIPT_LATIN 0x4C61746EU
bool script_joins_letters(uint32_t script);
// Whether the text is a list such as "tnum, -liga, ss01=2".
bool shaper_accepts_features(const char *features);

// Characters of one script and direction. Those before `first` and from `end` on are context.
typedef struct {
    const uint32_t *characters;
    const uint32_t *letters; // Of each character, the number of the letter that it is part of.
    size_t count, first, end;
    uint32_t script;
    bool right_to_left;
} ShaperRun;

typedef struct {
    GlyphChoice glyph; // Its number is 0 if the font lacks the character.
    uint32_t letter;   // The first of those that it stands for.
    float advance;
    Vec2 offset; // From the pen.
} ShapedGlyph;

// The glyphs from left to right, which last until the next call. None if memory ran out.
ShapedGlyph *shaper_shape(Shaper *shaper, const ShaperRun *run, size_t *count);
