#include "text/typeface.h"

#include "core/text.h"

enum { NO_BREAK_SPACE = 0xA0, IDEOGRAPHIC_SPACE = 0x3000, ZERO_WIDTH_SPACE = 0x200B };

// Kinds of character

static bool between(uint32_t c, uint32_t first, uint32_t last) { return c >= first && c <= last; }

static bool among(uint32_t c, const char *characters) {
    for (const char *end = characters + strlen(characters); characters < end;)
        if (utf8_next(&characters, end) == c) return true;
    return false;
}

// Controls, the soft hyphen, joiners, direction marks and variation selectors.
static bool is_invisible(uint32_t c) {
    return c < ' ' || between(c, 0x7F, 0x9F) || c == 0xAD || between(c, 0x200B, 0x200F) ||
           between(c, 0x202A, 0x202E) || c == 0x2060 || between(c, 0xFE00, 0xFE0F) || c == 0xFEFF;
}

// Chinese and Japanese have no spaces, so a line may end at nearly any character. Korean has.
static bool is_ideographic(uint32_t c) {
    return between(c, 0x2E80, 0x312F) || between(c, 0x3190, 0x9FFF) || between(c, 0xF900, 0xFAFF) ||
           between(c, 0xFF01, 0xFF9F) || between(c, 0x20000, 0x3FFFF);
}

static uint8_t break_flags(uint32_t c) {
    if (c == ' ' || c == '\t' || c == IDEOGRAPHIC_SPACE || c == ZERO_WIDTH_SPACE)
        return GLYPH_BLANK | GLYPH_SPACE | GLYPH_BREAK_AFTER;
    uint8_t flags = c == NO_BREAK_SPACE || is_invisible(c) ? GLYPH_BLANK : 0;
    if (is_ideographic(c)) flags |= GLYPH_BREAK_BEFORE | GLYPH_BREAK_AFTER;
    if (among(c, "-‐–—")) flags |= GLYPH_BREAK_AFTER;
    if (among(c, "([{‘“（［｛〈《「『【〔〖")) flags |= GLYPH_NO_LINE_END;
    if (among(c, ")]},.!?:;’”…‥、。，．・：；？！）］｝〉》」』】〕〗ー〜～々ゝゞヽヾ"
                 "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"))
        flags |= GLYPH_NO_LINE_START;
    return flags;
}

// Opening

static bool open_font(Typeface *typeface, int place, const Font *font) {
    Error err;
    TypefaceFont *slot = &typeface->fonts[place];
    slot->bitmap = font->bitmap != NULL;
    slot->face = font_face_open(font, typeface->style.smoothing != FONT_SMOOTH_OFF, &err);
    return slot->face != NULL;
}

static bool open_fonts(Typeface *typeface, const Assets *assets) {
    const FontStyle *style = &typeface->style;
    Font builtin = font_builtin(typeface->key.builtin, typeface->key.size);
    typeface->font_count = 1 + style->fallback_count;
    for (int i = 0; i < typeface->font_count; i++) {
        Handle asset = i == 0 ? style->base : style->fallbacks[i - 1];
        typeface->fonts[i] = (TypefaceFont){asset, assets_revision(assets, asset)};
        const Font *font = assets_font(assets, asset);
        if (i == 0 && !font) font = &builtin;
        if (i == 0) typeface->size = font->size;
        if (font && !open_font(typeface, i, font)) return false;
    }
    const FontFace *base = typeface->fonts[0].face;
    typeface->metrics.line_height =
        style->line_height > 0 ? style->line_height : font_face_line_height(base);
    typeface->metrics.baseline = font_face_baseline(base);
    return true;
}

Typeface *typeface_open(const Assets *assets, const TextStyle *style) {
    Typeface *typeface = calloc(1, sizeof *typeface);
    if (!typeface) return NULL;
    const Font *font = assets_font(assets, style->font);
    typeface->key = *style;
    typeface->revision = assets_revision(assets, style->font);
    typeface->style = font && font->style ? *font->style : (FontStyle){.base = style->font};
    if (!ARRAY_RESERVE(&typeface->glyphs, TYPEFACE_ASCII + 1) || !open_fonts(typeface, assets)) {
        typeface_close(typeface);
        return NULL;
    }
    // The glyph after ASCII stands in for those that there is no room for.
    typeface->glyphs.count = TYPEFACE_ASCII + 1;
    return typeface;
}

void typeface_close(Typeface *typeface) {
    for (size_t i = 0; i < COUNT_OF(typeface->fonts); i++) font_face_close(typeface->fonts[i].face);
    for (int i = 0; i < TYPEFACE_STRIKES; i++) ARRAY_FREE(&typeface->strikes[i].cells);
    ARRAY_FREE(&typeface->glyphs);
    ARRAY_FREE(&typeface->index);
    free(typeface);
}

bool typeface_is_current(const Typeface *typeface, const Assets *assets) {
    for (int i = 0; i < typeface->font_count; i++)
        if (typeface->fonts[i].revision != assets_revision(assets, typeface->fonts[i].asset))
            return false;
    return typeface->revision == assets_revision(assets, typeface->key.font);
}

// Glyphs

static bool take_from_fonts(const Typeface *typeface, uint32_t codepoint, Glyph *glyph) {
    for (int i = 0; i < typeface->font_count; i++) {
        const FontFace *face = typeface->fonts[i].face;
        glyph->face = (uint8_t)i;
        glyph->number = face ? font_face_glyph(face, codepoint) : 0;
        if (glyph->number) return true;
    }
    return false;
}

static void take_replacement(Typeface *typeface, Glyph *glyph) {
    glyph->flags |= GLYPH_MISSING;
    glyph->face = 0;
    glyph->number = font_face_default_glyph(typeface->fonts[0].face);
    if (glyph->number || take_from_fonts(typeface, UTF8_REPLACEMENT, glyph)) return;
    int last = typeface->font_count;
    // A bitmap font's size says little about how large its letters are.
    int fitting = (int)ceilf(font_face_line_height(typeface->fonts[0].face) * 0.6F);
    Font builtin = font_builtin(FONT_SANS, typeface->fonts[0].bitmap ? fitting : typeface->size);
    if (!typeface->fonts[last].face && !open_font(typeface, last, &builtin)) return;
    glyph->face = (uint8_t)last;
    glyph->number = font_face_glyph(typeface->fonts[last].face, UTF8_REPLACEMENT);
}

static Glyph describe(Typeface *typeface, uint32_t codepoint) {
    Glyph glyph = {.codepoint = codepoint, .flags = GLYPH_KNOWN | break_flags(codepoint)};
    if (is_invisible(codepoint)) return glyph;
    if (!take_from_fonts(typeface, codepoint == NO_BREAK_SPACE ? ' ' : codepoint, &glyph)) {
        if (glyph.flags & GLYPH_BLANK)
            glyph.advance =
                roundf((float)typeface->size / (codepoint == IDEOGRAPHIC_SPACE ? 1 : 3));
        else
            take_replacement(typeface, &glyph);
    }
    if (glyph.number)
        glyph.advance = font_face_advance(typeface->fonts[glyph.face].face, glyph.number);
    // A combining mark has no advance, and stays with its letter.
    if (glyph.advance != 0) glyph.advance += typeface->style.spacing;
    return glyph;
}

// The entry that holds the character, or the unused one where it belongs.
static uint16_t *index_entry(const Typeface *typeface, uint32_t codepoint) {
    size_t mask = typeface->index.count - 1;
    for (size_t at = codepoint * 0x9E3779B1U >> 12;; at++) {
        uint16_t *entry = &typeface->index.items[at & mask];
        if (!*entry || typeface->glyphs.items[*entry].codepoint == codepoint) return entry;
    }
}

static bool make_room(Typeface *typeface) {
    size_t count = typeface->glyphs.count;
    if (count == TYPEFACE_MAX_GLYPHS || !ARRAY_RESERVE(&typeface->glyphs, count + 1)) return false;
    if (2 * count < typeface->index.count) return true;
    size_t size = MAX(2 * typeface->index.count, 4 * TYPEFACE_ASCII);
    if (!ARRAY_RESERVE(&typeface->index, size)) return false;
    typeface->index.count = size;
    memset(typeface->index.items, 0, size * sizeof *typeface->index.items);
    for (size_t i = TYPEFACE_ASCII + 1; i < count; i++)
        *index_entry(typeface, typeface->glyphs.items[i].codepoint) = (uint16_t)i;
    return true;
}

uint32_t typeface_find_glyph(Typeface *typeface, uint32_t codepoint) {
    uint32_t index = codepoint;
    if (codepoint >= TYPEFACE_ASCII) {
        index = typeface->index.count ? *index_entry(typeface, codepoint) : 0;
        if (index) return index;
        if (make_room(typeface)) {
            index = (uint32_t)typeface->glyphs.count++;
            *index_entry(typeface, codepoint) = (uint16_t)index;
        } else {
            index = TYPEFACE_ASCII;
            codepoint = 0x10FFFF; // Never a character.
        }
    }
    typeface->glyphs.items[index] = describe(typeface, codepoint);
    return index;
}

float typeface_find_kerning(Typeface *typeface, uint32_t left, uint32_t right) {
    const Glyph *first = &typeface->glyphs.items[left], *second = &typeface->glyphs.items[right];
    if (!first->number || !second->number || first->face != second->face) return 0;
    return font_face_kerning(typeface->fonts[first->face].face, first->number, second->number);
}
