// Opening a face, and its measures.
#include "text/fonts/face_state.h"

#include <freetype/ftadvanc.h>
#include <freetype/ftmm.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

enum { SYMBOL_PAGE = 0xF000 }; // Where a symbol font keeps the characters up to U+00FF.

static bool set_weight(FontFace *face, Error *err) {
    FT_MM_Var *axes = NULL;
    FT_Fixed values[16];
    bool found = false;
    FT_UInt count = FT_Get_MM_Var(face->vector, &axes) ? 0 : MIN(axes->num_axis, COUNT_OF(values));
    for (FT_UInt i = 0; i < count; i++) {
        bool is_weight = axes->axis[i].tag == FT_MAKE_TAG('w', 'g', 'h', 't');
        values[i] = is_weight ? (FT_Fixed)face->font.weight << 16 : axes->axis[i].def;
        found |= is_weight;
    }
    FT_Done_MM_Var(face->library, axes);
    return (found && !FT_Set_Var_Design_Coordinates(face->vector, count, values)) ||
           error_set(err, "only a variable font with an axis of weight takes a 'weight'");
}

// Version 1 paints with gradients. Such a font may hold the plain layers of version 0 as well.
static bool has_only_gradients(FT_Face vector) {
    uint8_t head[4];
    FT_ULong size = sizeof head;
    return !FT_Load_Sfnt_Table(vector, TTAG_COLR, 0, head, &size) && head[1] > 0 &&
           (head[2] | head[3]) == 0;
}

static bool open_file(FontFace *face, Error *err) {
    const Font *font = &face->font;
    if (FT_Init_FreeType(&face->library)) return error_out_of_memory(err);
    FT_Error problem =
        vector_file_open(face->library, font->vector_file, font->face, &face->vector);
    if (!problem) return true;
    if (font->face > 0 && !vector_file_open(face->library, font->vector_file, 0, &face->vector) &&
        font->face >= face->vector->num_faces)
        return error_set(err, "there is no face %d: the file has %ld", font->face + 1,
                         face->vector->num_faces);
    return error_set(err, "the font is damaged (FreeType error %d)", problem);
}

static bool open_vector(FontFace *face, Error *err) {
    if (!open_file(face, err) || (face->font.weight && !set_weight(face, err))) return false;
    FT_Face vector = face->vector;
    const TT_Header *head = FT_Get_Sfnt_Table(vector, FT_SFNT_HEAD);
    const TT_HoriHeader *lines = FT_Get_Sfnt_Table(vector, FT_SFNT_HHEA);
    bool scalable = FT_IS_SCALABLE(vector);
    if (!head || !lines || head->Units_Per_EM == 0 || !(scalable || FT_HAS_COLOR(vector)))
        return error_set(err, "the font has neither outlines nor colour pictures");
    if (has_only_gradients(vector))
        return error_set(err, "colour fonts in COLR version 1 are not supported: use the font's "
                              "bitmap (CBDT) or COLR version 0 edition");
    if (!vector->charmap && FT_Select_Charmap(vector, FT_ENCODING_MS_SYMBOL) &&
        vector->num_charmaps > 0)
        FT_Set_Charmap(vector, vector->charmaps[0]);
    face->unit = (float)face->font.size / (float)head->Units_Per_EM;
    int height = scalable ? vector->height : lines->Ascender - lines->Descender + lines->Line_Gap;
    face->baseline = roundf((float)(scalable ? vector->ascender : lines->Ascender) * face->unit);
    face->line_height = MAX(roundf((float)height * face->unit), 1);
    return true;
}

FontFace *font_face_open(const Font *font, bool smooth, Error *err) {
    FontFace *face = calloc(1, sizeof *face);
    if (!face) return NULL_OUT_OF_MEMORY(err);
    *face = (FontFace){.font = *font, .smooth = smooth};
    if (font->bitmap) {
        float scale = (float)font->size / font->bitmap->size;
        face->unit = scale / UNITS_PER_TEXEL;
        face->baseline = font->bitmap->baseline * scale;
        face->line_height = font->bitmap->line_height * scale;
    } else if (!open_vector(face, err)) {
        font_face_close(face);
        return NULL;
    }
    return face;
}

void font_face_close(FontFace *face) {
    if (!face) return;
    if (face->library) FT_Done_FreeType(face->library);
    buffer_free(&face->picture);
    free(face);
}

bool font_face_unpack(const FontFace *face, Buffer *out) {
    FT_ULong size = 0;
    uint8_t *file =
        FT_Load_Sfnt_Table(face->vector, 0, 0, NULL, &size) ? NULL : buffer_extend(out, size);
    return file && !FT_Load_Sfnt_Table(face->vector, 0, 0, file, &size);
}

float font_face_line_height(const FontFace *face) { return face->line_height; }
float font_face_baseline(const FontFace *face) { return face->baseline; }
bool font_face_has_emoji(const FontFace *face) {
    return face->vector && FT_HAS_COLOR(face->vector);
}

uint32_t font_face_glyph(const FontFace *face, uint32_t codepoint) {
    const BitmapFont *bitmap = face->font.bitmap;
    if (bitmap) {
        const BitmapGlyph *glyph = bitmap_font_glyph(bitmap, codepoint);
        return glyph ? (uint32_t)(glyph - bitmap->glyphs) + 1 : 0;
    }
    FT_UInt glyph = FT_Get_Char_Index(face->vector, codepoint);
    FT_CharMap map = face->vector->charmap;
    if (glyph || codepoint > 0xFF || !map || map->encoding != FT_ENCODING_MS_SYMBOL) return glyph;
    return FT_Get_Char_Index(face->vector, SYMBOL_PAGE + codepoint);
}

uint32_t font_face_default_glyph(const FontFace *face) {
    uint32_t character = face->font.bitmap ? face->font.bitmap->default_character : 0;
    return character ? font_face_glyph(face, character) : 0;
}

bool face_load_outline(FontFace *face, uint32_t glyph, float size, FT_Int32 flags) {
    if (face->current_size != to_26_6(size)) {
        face->current_size = 0;
        if (FT_Set_Char_Size(face->vector, 0, to_26_6(size), 0, 0)) return false;
        face->current_size = to_26_6(size);
    }
    flags |= FT_LOAD_NO_BITMAP | (face->smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO);
    return !FT_Load_Glyph(face->vector, glyph, flags) &&
           face->vector->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

int32_t face_advance_units(const FontFace *face, uint32_t glyph) {
    const BitmapFont *bitmap = face->font.bitmap;
    FT_Fixed units = 0;
    if (!bitmap)
        FT_Get_Advance(face->vector, glyph, FT_LOAD_NO_SCALE, &units);
    else if (glyph - 1 < bitmap->glyph_count)
        units = lroundf(bitmap->glyphs[glyph - 1].advance * UNITS_PER_TEXEL);
    return (int32_t)units;
}

float font_face_advance(FontFace *face, uint32_t glyph) {
    if (face->font.bitmap)
        return face->font.bitmap->glyphs[glyph - 1].advance * (face->unit * UNITS_PER_TEXEL);
    // Hard pixels are hinted across as well, which changes widths.
    if (!face->smooth && face_load_outline(face, glyph, (float)face->font.size, 0))
        return roundf((float)face->vector->glyph->advance.x / 64);
    return roundf((float)face_advance_units(face, glyph) * face->unit);
}
