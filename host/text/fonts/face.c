#include "text/fonts/face.h"

#include "text/fonts/gpos.h"
#include "text/fonts/vector_file.h"

#include <freetype/ftadvanc.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

// Texels to the em. Larger text is magnified, and smaller text reduced.
#define FEWEST_TEXELS 4.0F
#define MOST_TEXELS 512.0F

struct FontFace {
    const BitmapFont *bitmap; // NULL for a vector font.
    FT_Library library;
    FT_Face vector;
    Buffer gpos_table;
    Gpos gpos;
    float size, scale; // `scale` is pixels to a texel of the pages, or to a font unit.
    float line_height, baseline;
    FT_F26Dot6 current_size;
    bool smooth;
    Buffer picture;
};

// FreeType measures in 64ths of a pixel.
static FT_Pos to_26_6(float pixels) { return lroundf(pixels * 64); }

static bool load_glyph(FontFace *face, uint32_t glyph, float size) {
    if (face->current_size != to_26_6(size)) {
        face->current_size = 0;
        if (FT_Set_Char_Size(face->vector, 0, to_26_6(size), 0, 0)) return false;
        face->current_size = to_26_6(size);
    }
    FT_Int32 hinting = face->smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
    return !FT_Load_Glyph(face->vector, glyph, FT_LOAD_NO_BITMAP | hinting) &&
           face->vector->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

static bool load_gpos(FontFace *face) {
    FT_ULong size = 0;
    if (FT_HAS_KERNING(face->vector)) return true;
    if (FT_Load_Sfnt_Table(face->vector, TTAG_GPOS, 0, NULL, &size)) return true;
    uint8_t *table = buffer_extend(&face->gpos_table, size);
    if (table && !FT_Load_Sfnt_Table(face->vector, TTAG_GPOS, 0, table, &size))
        face->gpos = gpos_open(buffer_bytes(&face->gpos_table));
    return table != NULL;
}

static bool open_vector(FontFace *face, Bytes file, Error *err) {
    if (FT_Init_FreeType(&face->library)) return error_out_of_memory(err);
    FT_Error problem = vector_file_open(face->library, file, &face->vector);
    if (problem) return error_set(err, "the font is damaged (FreeType error %d)", problem);
    FT_Face vector = face->vector;
    if (!FT_IS_SCALABLE(vector) || vector->units_per_EM == 0)
        return error_set(err, "fonts without outlines, such as colour emoji, are not supported");
    if (!vector->charmap && vector->num_charmaps > 0) FT_Set_Charmap(vector, vector->charmaps[0]);
    face->scale = face->size / (float)vector->units_per_EM;
    face->baseline = roundf((float)vector->ascender * face->scale);
    face->line_height = MAX(roundf((float)vector->height * face->scale), 1);
    return load_gpos(face) || error_out_of_memory(err);
}

FontFace *font_face_open(const Font *font, bool smooth, Error *err) {
    FontFace *face = calloc(1, sizeof *face);
    if (!face) return NULL_OUT_OF_MEMORY(err);
    *face = (FontFace){.bitmap = font->bitmap, .size = (float)font->size, .smooth = smooth};
    if (font->bitmap) {
        face->scale = face->size / font->bitmap->size;
        face->baseline = font->bitmap->baseline * face->scale;
        face->line_height = font->bitmap->line_height * face->scale;
    } else if (!open_vector(face, font->vector_file, err)) {
        font_face_close(face);
        return NULL;
    }
    return face;
}

void font_face_close(FontFace *face) {
    if (!face) return;
    if (face->library) FT_Done_FreeType(face->library);
    buffer_free(&face->gpos_table);
    buffer_free(&face->picture);
    free(face);
}

// Measures

float font_face_line_height(const FontFace *face) { return face->line_height; }
float font_face_baseline(const FontFace *face) { return face->baseline; }

uint32_t font_face_glyph(const FontFace *face, uint32_t codepoint) {
    if (!face->bitmap) return FT_Get_Char_Index(face->vector, codepoint);
    const BitmapGlyph *glyph = bitmap_font_glyph(face->bitmap, codepoint);
    return glyph ? (uint32_t)(glyph - face->bitmap->glyphs) + 1 : 0;
}

uint32_t font_face_default_glyph(const FontFace *face) {
    uint32_t character = face->bitmap ? face->bitmap->default_character : 0;
    return character ? font_face_glyph(face, character) : 0;
}

static float exact_advance(const FontFace *face, uint32_t glyph) {
    FT_Fixed units = 0;
    FT_Get_Advance(face->vector, glyph, FT_LOAD_NO_SCALE, &units);
    return (float)units * face->scale;
}

float font_face_advance(FontFace *face, uint32_t glyph) {
    if (face->bitmap) return face->bitmap->glyphs[glyph - 1].advance * face->scale;
    // Hard pixels are hinted across as well, which changes widths.
    if (!face->smooth && load_glyph(face, glyph, face->size))
        return roundf((float)face->vector->glyph->advance.x / 64);
    return roundf(exact_advance(face, glyph));
}

float font_face_kerning(FontFace *face, uint32_t left, uint32_t right) {
    if (face->bitmap) {
        const BitmapGlyph *glyphs = face->bitmap->glyphs;
        return face->scale * bitmap_font_kerning(face->bitmap, glyphs[left - 1].codepoint,
                                                 glyphs[right - 1].codepoint);
    }
    FT_Vector units = {0};
    if (FT_HAS_KERNING(face->vector))
        FT_Get_Kerning(face->vector, left, right, FT_KERNING_UNSCALED, &units);
    else
        units.x = gpos_kerning(&face->gpos, left, right);
    return roundf((float)units.x * face->scale);
}

// Pictures

// Makes `out` a transparent picture of this size plus `border` all round, whose inside starts at
// `corner`. Returns the first texel of the inside, or NULL.
static uint8_t *start_picture(FontFace *face, int width, int height, int border, Vec2 corner,
                              GlyphPicture *out) {
    if (width <= 0 || height <= 0 || MAX(width, height) > FONT_MAX_GLYPH_SIDE) return NULL;
    out->width = width + 2 * border;
    out->height = height + 2 * border;
    out->corner = (Vec2){corner.x - (float)border, corner.y - (float)border};
    size_t depth = out->colored ? 4 : 1, size = (size_t)out->width * (size_t)out->height * depth;
    buffer_clear(&face->picture);
    uint8_t *texels = buffer_extend(&face->picture, size);
    if (!texels) return NULL;
    memset(texels, 0, size);
    out->texels = texels;
    return texels + (size_t)(border * out->width + border) * depth;
}

static bool copy_rendered(FontFace *face, FT_BitmapGlyph glyph, GlyphPicture *out) {
    const FT_Bitmap *from = &glyph->bitmap;
    uint8_t *to = start_picture(face, (int)from->width, (int)from->rows, 1,
                                (Vec2){(float)glyph->left, (float)-glyph->top}, out);
    if (!to) return false;
    for (unsigned y = 0; y < from->rows; y++, to += out->width) {
        const uint8_t *row = from->buffer + (ptrdiff_t)y * from->pitch;
        if (face->smooth) {
            memcpy(to, row, from->width);
            continue;
        }
        for (unsigned x = 0; x < from->width; x++) to[x] = row[x / 8] & 0x80 >> x % 8 ? 255 : 0;
    }
    return true;
}

static bool grow_outline(const FontFace *face, FT_Glyph *glyph, float radius) {
    FT_Stroker stroker;
    if (FT_Stroker_New(face->library, &stroker)) return false;
    FT_Stroker_Set(stroker, to_26_6(radius), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND,
                   0);
    bool ok = !FT_Glyph_StrokeBorder(glyph, stroker, false, true);
    FT_Stroker_Done(stroker);
    return ok;
}

static bool fits(FT_Glyph glyph) {
    FT_BBox box;
    FT_Glyph_Get_CBox(glyph, FT_GLYPH_BBOX_PIXELS, &box);
    return MAX(box.xMax - box.xMin, box.yMax - box.yMin) <= FONT_MAX_GLYPH_SIDE;
}

static bool vector_picture(FontFace *face, uint32_t glyph, float density, float outline,
                           GlyphPicture *out) {
    if (!face->smooth) density = 1;
    float texels = face->size * density;
    if (texels < FEWEST_TEXELS || texels > MOST_TEXELS)
        density = CLAMP(texels, FEWEST_TEXELS, MOST_TEXELS) / face->size;
    *out = (GlyphPicture){.texel = 1 / density};
    if (!load_glyph(face, glyph, face->size * density)) return false;
    if (density > 1) {
        // Centring the glyph in its rounded advance evens out the gaps.
        float advance = exact_advance(face, glyph);
        FT_Outline_Translate(&face->vector->glyph->outline,
                             to_26_6((roundf(advance) - advance) * density / 2), 0);
    }
    FT_Glyph shape;
    if (FT_Get_Glyph(face->vector->glyph, &shape)) return false;
    FT_Render_Mode mode = face->smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO;
    bool ok = (outline <= 0 || grow_outline(face, &shape, outline * density)) && fits(shape) &&
              !FT_Glyph_To_Bitmap(&shape, mode, NULL, true) &&
              copy_rendered(face, (FT_BitmapGlyph)shape, out);
    FT_Done_Glyph(shape);
    return ok;
}

// Raises a disc around `at` to `coverage`.
static void stamp_disc(uint8_t *at, int pitch, float radius, uint8_t coverage) {
    int reach = (int)ceilf(radius);
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++) {
            uint8_t *texel = &at[y * pitch + x];
            if (*texel >= coverage) continue;
            // A whole radius takes in the diagonal neighbours, as pixel art expects.
            float inside = 2 * (radius + 0.92F - sqrtf((float)(x * x + y * y)));
            uint8_t value = (uint8_t)((float)coverage * CLAMP(inside, 0, 1));
            *texel = MAX(*texel, value);
        }
}

static bool bitmap_picture(FontFace *face, const BitmapGlyph *glyph, float outline,
                           GlyphPicture *out) {
    float radius = MIN(outline / face->scale, FONT_MAX_OUTLINE);
    *out = (GlyphPicture){.texel = face->scale, .colored = glyph->channel < 0 && radius <= 0};
    Vec2 corner = {glyph->left, glyph->top - face->bitmap->baseline};
    uint8_t *to =
        start_picture(face, glyph->width, glyph->height, 1 + (int)ceilf(radius), corner, out);
    if (!to) return false;
    const Texture *page = &face->bitmap->pages[glyph->page];
    for (int y = 0; y < glyph->height; y++) {
        const uint8_t *from = page->pixels + ((size_t)(glyph->y + y) * page->width + glyph->x) * 4;
        for (int at = y * out->width, end = at + glyph->width; at < end; at++, from += 4) {
            uint8_t alpha = from[glyph->channel < 0 ? 3 : glyph->channel];
            if (out->colored) {
                for (int i = 0; i < 3; i++) to[4 * at + i] = (from[i] * alpha + 127) / 255;
                to[4 * at + 3] = alpha;
            } else if (radius <= 0) {
                to[at] = alpha;
            } else if (alpha) {
                stamp_disc(&to[at], out->width, radius, alpha);
            }
        }
    }
    return true;
}

bool font_face_picture(FontFace *face, uint32_t glyph, float density, float outline,
                       GlyphPicture *out) {
    if (face->bitmap) return bitmap_picture(face, &face->bitmap->glyphs[glyph - 1], outline, out);
    return vector_picture(face, glyph, density, outline, out);
}
