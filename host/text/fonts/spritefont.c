// The sprite fonts that DirectXTK's MakeSpriteFont writes.
#include "text/fonts/formats.h"

#include <string.h>

enum { GLYPH_BYTES = 32 };

static BitmapGlyph read_glyph(Reader *reader) {
    BitmapGlyph glyph = {.codepoint = reader_u32(reader), .channel = -1};
    uint32_t left = reader_u32(reader), top = reader_u32(reader);
    glyph.x = (int)left;
    glyph.y = (int)top;
    glyph.width = (int)(reader_u32(reader) - left);
    glyph.height = (int)(reader_u32(reader) - top);
    glyph.left = reader_f32(reader);
    glyph.top = reader_f32(reader);
    // The file's advance is only the gap after the picture.
    glyph.advance = glyph.left + (float)glyph.width + reader_f32(reader);
    return glyph;
}

// The format has no baseline, which fallback fonts line up on. A flat capital stands on it.
static float guess_baseline(const BitmapFont *font) {
    for (size_t i = 0; i < font->glyph_count; i++)
        if (font->glyphs[i].codepoint == 'H')
            return font->glyphs[i].top + (float)font->glyphs[i].height;
    return roundf(font->line_height * 0.8F);
}

static bool read_page(Reader *reader, BitmapFont *font, Error *err) {
    uint32_t width = reader_u32(reader), height = reader_u32(reader), format = reader_u32(reader);
    uint64_t stride = reader_u32(reader), rows = reader_u32(reader);
    Bytes data = reader_take(reader, stride * rows);
    if (reader->failed) return error_set(err, "the sprite font is cut short");
    if (!texture_decode_dxgi(data, format, width, height, font->pages, err)) return false;
    font->page_count = 1;
    texture_unmultiply(font->pages);
    return true;
}

bool spritefont_read(AssetLoad *load, BitmapFont *font, Error *err) {
    Reader reader = reader_of(load->bytes);
    reader_take(&reader, strlen(SPRITEFONT_MAGIC));
    font->glyph_count = reader_u32(&reader);
    if (reader.failed || font->glyph_count > reader_left(&reader) / GLYPH_BYTES)
        return error_set(err, "the sprite font is cut short");
    font->glyphs = asset_alloc(load, font->glyph_count + 1, sizeof *font->glyphs, err);
    font->pages = asset_alloc(load, 1, sizeof *font->pages, err);
    if (!font->glyphs || !font->pages) return false;
    for (size_t i = 0; i < font->glyph_count; i++) font->glyphs[i] = read_glyph(&reader);
    font->line_height = reader_f32(&reader);
    font->default_character = reader_u32(&reader);
    font->baseline = guess_baseline(font);
    return read_page(&reader, font, err);
}
