// A font opened for use: the measures and pictures of its glyphs, alike for vector and bitmap
// fonts. Lengths are pixels at the font's size. A face is for one thread.
#pragma once

#include "text/fonts/font.h"

typedef struct FontFace FontFace;

// The font has no style. Its data must last while the face is used, though not until it is closed.
// Without `smooth`, a vector font's pixels are either on or off.
FontFace *font_face_open(const Font *font, bool smooth, Error *err);
void font_face_close(FontFace *face);
// Appends the TrueType or OpenType file that a WOFF file holds.
bool font_face_unpack(const FontFace *face, Buffer *out);

float font_face_line_height(const FontFace *face);
float font_face_baseline(const FontFace *face); // From the top of the line.
bool font_face_has_emoji(const FontFace *face); // Glyphs with colours of their own.

// A glyph's number, or 0 if there is none.
uint32_t font_face_glyph(const FontFace *face, uint32_t codepoint);
// The glyph that a bitmap font names for characters it lacks, or 0.
uint32_t font_face_default_glyph(const FontFace *face);
// A vector font's is whole pixels, however finely it is drawn.
float font_face_advance(FontFace *face, uint32_t glyph);

// It has a transparent border of one texel, so that its edges filter smoothly.
typedef struct {
    const uint8_t *texels; // Rows without gaps. They last until the face's next picture.
    int width, height;
    bool colored; // Premultiplied RGBA; otherwise one byte of coverage.
    bool emoji;   // Its colours are not to be tinted.
    Vec2 corner;  // In texels, from the pen on the baseline.
    float texel;  // The side of one, in pixels.
} GlyphPicture;

// Scripts whose letters join are set finely: at their exact places, and not on whole pixels. Each
// of their glyphs has a picture for each of these fractions of a texel.
enum { GLYPH_PHASES = 4 };

typedef struct {
    uint32_t number;
    bool fine;
    uint8_t phase;
} GlyphChoice;

// Draws a glyph with `density` texels to the pixel, if the font has such freedom. With an `outline`
// above 0, draws its silhouette grown by that much. False if there is nothing to see.
bool font_face_picture(FontFace *face, GlyphChoice glyph, float density, float outline,
                       GlyphPicture *out);
