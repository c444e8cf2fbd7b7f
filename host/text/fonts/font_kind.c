#include "core/sort.h"
#include "text/fonts/face.h"
#include "text/fonts/formats.h"

#include "core/embedded.h"
#include "core/text.h"

#include <stdlib.h>

// No length in a bitmap font may be larger, in texels.
#define MAX_METRIC 16384.0F

const char *const font_builtin_names[] = {"sans", "mono", NULL};

static int compare_glyphs(const void *a, const void *b) {
    const BitmapGlyph *first = a, *second = b;
    return (first->codepoint > second->codepoint) - (first->codepoint < second->codepoint);
}

static int compare_kernings(const void *a, const void *b) {
    const BitmapKerning *first = a, *second = b;
    if (first->left != second->left) return first->left > second->left ? 1 : -1;
    return (first->right > second->right) - (first->right < second->right);
}

const BitmapGlyph *bitmap_font_glyph(const BitmapFont *font, uint32_t codepoint) {
    BitmapGlyph key = {.codepoint = codepoint};
    return bsearch(&key, font->glyphs, font->glyph_count, sizeof key, compare_glyphs);
}

float bitmap_font_kerning(const BitmapFont *font, uint32_t left, uint32_t right) {
    if (font->kerning_count == 0) return 0;
    BitmapKerning key = {left, right};
    const BitmapKerning *found =
        bsearch(&key, font->kernings, font->kerning_count, sizeof key, compare_kernings);
    return found ? found->amount : 0;
}

static bool in_range(float metric) { return fabsf(metric) <= MAX_METRIC; }

static bool check_glyph(const BitmapFont *font, BitmapGlyph *glyph, Error *err) {
    if (!in_range(glyph->left) || !in_range(glyph->top) || !in_range(glyph->advance))
        return error_set(err, "its offset or advance is past the limit of %g", MAX_METRIC);
    if (glyph->width < 0 || glyph->height < 0) return error_set(err, "its size is negative");
    if (glyph->width == 0 || glyph->height == 0) return true;
    if (MAX(glyph->width, glyph->height) > FONT_MAX_GLYPH_SIDE)
        return error_set(err, "it is larger than the limit of %d pixels", FONT_MAX_GLYPH_SIDE);
    if ((size_t)glyph->page >= font->page_count)
        return error_set(err, "it is on page %d, which the font does not name", glyph->page);
    const Texture *page = &font->pages[glyph->page];
    if (glyph->x < 0 || glyph->y < 0 || glyph->x >= page->width || glyph->y >= page->height)
        return error_set(err, "it lies outside its %d x %d page", page->width, page->height);
    // Exporters let a glyph's padding hang over the edge.
    glyph->width = MIN(glyph->width, page->width - glyph->x);
    glyph->height = MIN(glyph->height, page->height - glyph->y);
    return true;
}

static bool check_bitmap(BitmapFont *font, Error *err) {
    if (font->glyph_count == 0) return error_set(err, "the font has no characters");
    if (font->line_height < 1 || !in_range(font->line_height))
        return error_set(err, "the line height must be from 1 to %g", MAX_METRIC);
    for (size_t i = 0; i < font->glyph_count; i++)
        if (!check_glyph(font, &font->glyphs[i], err))
            return error_prefix(err, "character %u", font->glyphs[i].codepoint);
    for (size_t i = 0; i < font->kerning_count; i++)
        font->kernings[i].amount = CLAMP(font->kernings[i].amount, -MAX_METRIC, MAX_METRIC);
    font->baseline = CLAMP(font->baseline, -MAX_METRIC, MAX_METRIC);
    font->size = roundf(font->size >= 1 && in_range(font->size) ? font->size : font->line_height);
    sort_stable(font->glyphs, font->glyph_count, sizeof *font->glyphs, compare_glyphs);
    sort_stable(font->kernings, font->kerning_count, sizeof *font->kernings, compare_kernings);
    return true;
}

static void destroy(void *data) {
    const BitmapFont *bitmap = ((Font *)data)->bitmap;
    for (size_t i = 0; bitmap && i < bitmap->page_count; i++) texture_free(&bitmap->pages[i]);
}

static size_t page_bytes(const void *data) {
    const BitmapFont *bitmap = ((const Font *)data)->bitmap;
    size_t bytes = 0;
    for (size_t i = 0; bitmap && i < bitmap->page_count; i++)
        bytes += texture_bytes(&bitmap->pages[i]);
    return bytes;
}

static bool begins(Bytes file, const char *magic, size_t size) {
    return file.size >= size && memcmp(file.data, magic, size) == 0;
}

static bool is_vector(const AssetLoad *load) {
    static const char magics[][5] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF"};
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (begins(load->bytes, magics[i], 4)) return true;
    return false;
}

static bool unpack(AssetLoad *load, const FontFace *face, Font *font, Error *err) {
    Buffer file = {0};
    void *kept = font_face_unpack(face, &file) ? asset_alloc(load, file.size, 1, err)
                                               : NULL_OUT_OF_MEMORY(err);
    if (kept) font->vector_file = (Bytes){memcpy(kept, file.data, file.size), file.size};
    buffer_free(&file);
    return kept != NULL;
}

static bool decode_vector(AssetLoad *load, Font *font, Error *err) {
    font->vector_file = load->bytes;
    if (!font->size) font->size = FONT_DEFAULT_SIZE;
    FontFace *face = font_face_open(font, true, err);
    if (!face) return false;
    bool ok = true;
    if (begins(load->bytes, "wOFF", 4))
        ok = unpack(load, face, font, err);
    else
        asset_keep(load, load->bytes);
    font_face_close(face);
    return ok;
}

static bool decode_bitmap(AssetLoad *load, Font *font, Error *err) {
    if (font->face || font->weight)
        return error_set(err, "a bitmap font has no 'face' or 'weight' to choose");
    BitmapFont *bitmap = asset_alloc(load, 1, sizeof *bitmap, err);
    if (!bitmap) return false;
    font->bitmap = bitmap;
    bool sprites = begins(load->bytes, SPRITEFONT_MAGIC, strlen(SPRITEFONT_MAGIC));
    if (!(sprites ? spritefont_read : bmfont_read)(load, bitmap, err) ||
        !check_bitmap(bitmap, err)) {
        destroy(font);
        return false;
    }
    if (!font->size) font->size = (int)bitmap->size;
    return true;
}

static void *decode(AssetLoad *load, Error *err) {
    int size = load->variant % font_variant(0, 1, 0);
    if (size < 0 || size > FONT_MAX_SIZE)
        return NULL_WITH_ERROR(err, "a font's size must be from 1 to %d", FONT_MAX_SIZE);
    if (begins(load->bytes, "wOF2", 4))
        return NULL_WITH_ERROR(err, "WOFF 2 is not supported: use the font's .ttf, .otf or .woff "
                                    "file, or convert it with woff2_decompress");
    Font *font = asset_alloc(load, 1, sizeof *font, err);
    if (!font) return NULL;
    font->size = size;
    font->face = load->variant % font_variant(0, 0, 1) / font_variant(0, 1, 0);
    font->weight = load->variant / font_variant(0, 0, 1);
    return (is_vector(load) ? decode_vector : decode_bitmap)(load, font, err) ? font : NULL;
}

Font font_builtin(BuiltinFont which, int size) {
    const char *name = which == FONT_MONO ? "fonts/mono.ttf" : "fonts/sans.ttf";
    return (Font){
        .vector_file = embedded_find(name), .size = font_builtin_size(size), .built_in = true};
}

void *font_copy(AssetLoad *load, Error *err) {
    struct {
        Font font;
        FontStyle style;
    } *copy = asset_alloc(load, 1, sizeof *copy, err);
    if (!copy) return NULL;
    copy->font = *(const Font *)load->context;
    if (copy->font.style) {
        copy->style = *copy->font.style;
        copy->font.style = &copy->style;
    }
    return &copy->font;
}

static const char *const extensions[] = {".spritefont", ".ttf", ".otf",  ".ttc",
                                         ".fnt",        ".otc", ".woff", NULL};

const AssetKind font_kind = {.name = "font",
                             .extensions = extensions,
                             .claims = extensions,
                             .decode = decode,
                             .destroy = destroy,
                             .size = page_bytes};
