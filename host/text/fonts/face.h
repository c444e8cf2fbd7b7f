// A font opened for use: the measures and pictures of its glyphs, alike for vector and bitmap
// fonts. Lengths are pixels at the font's size. A face is for one thread.
#pragma once

#include "text/fonts/font.h"

typedef struct FontFace FontFace;

// The font has no style. Its data must last while the face is used, though not until it is closed.
// Without `smooth`, a vector font's pixels are either on or off.
FontFace *font_face_open(const Font *font, bool smooth, Error *err);
void font_face_close(FontFace *face);

float font_face_line_height(const FontFace *face);
float font_face_baseline(const FontFace *face); // From the top of the line.

// A glyph's number, or 0 if there is none.
uint32_t font_face_glyph(const FontFace *face, uint32_t codepoint);
// The glyph that a bitmap font names for characters it lacks, or 0.
uint32_t font_face_default_glyph(const FontFace *face);
// A vector font's advances and kerning are whole pixels, however finely it is drawn.
float font_face_advance(FontFace *face, uint32_t glyph);
float font_face_kerning(FontFace *face, uint32_t left, uint32_t right);

// It has a transparent border of one texel, so that its edges filter smoothly.
typedef struct {
    const uint8_t *texels; // Rows without gaps. They last until the face's next picture.
    int width, height;
    bool colored; // Premultiplied RGBA; otherwise one byte of coverage.
    Vec2 corner;  // In texels, from the pen on the baseline.
    float texel;  // The side of one, in pixels.
} GlyphPicture;

// Draws a glyph with `density` texels to the pixel, if the font has such freedom. With an `outline`
// above 0, draws its silhouette grown by that much. False if there is nothing to see.
bool font_face_picture(FontFace *face, uint32_t glyph, float density, float outline,
                       GlyphPicture *out);
