#include "text/typeface.h"

#include "core/text.h"
#include "core/unicode.h"
#include "text/characters.h"

enum { LONGEST_REAL_CLUSTER = 32 }; // Sorting the marks of one takes the square of its length.

// Opening

static bool open_font(Typeface *typeface, int place, const Font *font) {
    Error err;
    TypefaceFont *slot = &typeface->fonts[place];
    slot->bitmap = font->bitmap != NULL;
    slot->face = font_face_open(font, typeface->style.smoothing != FONT_SMOOTH_OFF, &err);
    slot->emoji = slot->face && font_face_has_emoji(slot->face);
    slot->shaper = slot->face ? shaper_create(slot->face, &typeface->style) : NULL;
    return slot->shaper != NULL;
}

static bool open_fonts(Typeface *typeface, const Assets *assets, float scale) {
    FontStyle *style = &typeface->style;
    Font builtin = font_builtin(typeface->key.builtin, typeface->key.size);
    typeface->font_count = 1 + style->fallback_count;
    for (int i = 0; i < typeface->font_count; i++) {
        Handle asset = i == 0 ? style->base : style->fallbacks[i - 1];
        typeface->fonts[i] = (TypefaceFont){asset, assets_revision(assets, asset)};
        const Font *font = assets_font(assets, asset);
        if (!font && i > 0) continue;
        Font sized = font ? *font : builtin;
        sized.size = (int)CLAMP(roundf((float)sized.size * scale), 1, FONT_MAX_SIZE);
        if (i == 0) typeface->size = sized.size;
        if (!open_font(typeface, i, &sized)) return false;
    }
    if (scale != 1) {
        style->outline = MIN(style->outline * scale, FONT_MAX_OUTLINE);
        style->line_height = roundf(style->line_height * scale);
        style->spacing = roundf(style->spacing * scale);
    }
    const FontFace *base = typeface->fonts[0].face;
    typeface->metrics.line_height =
        style->line_height > 0 ? style->line_height : font_face_line_height(base);
    typeface->metrics.baseline = font_face_baseline(base);
    return true;
}

static void close_typeface(Typeface *typeface) {
    for (size_t i = 0; i < COUNT_OF(typeface->fonts); i++) {
        shaper_destroy(typeface->fonts[i].shaper);
        font_face_close(typeface->fonts[i].face);
        ARRAY_FREE(&typeface->fonts[i].indices);
    }
    for (int i = 0; i < TYPEFACE_STRIKES; i++) ARRAY_FREE(&typeface->strikes[i].cells);
    ARRAY_FREE(&typeface->glyphs);
    free(typeface);
}

int typefaces_own_size(const Typefaces *all, const TextStyle *style) {
    const Font *font = assets_font(all->assets, style->font);
    if (font && font->style) font = assets_font(all->assets, font->style->base);
    return font ? font->size : font_builtin_size(style->size);
}

static Typeface *open_typeface(const Typefaces *all, const TextStyle *style) {
    Typeface *typeface = calloc(1, sizeof *typeface);
    if (!typeface) return NULL;
    const Font *font = assets_font(all->assets, style->font);
    typeface->key = *style;
    typeface->revision = assets_revision(all->assets, style->font);
    typeface->style = font && font->style
                          ? *font->style
                          : (FontStyle){.base = style->font, .outline_color = {0, 0, 0, 1}};
    float scale = style->resize ? (float)style->resize / (float)typefaces_own_size(all, style) : 1;
    if (ARRAY_PUSH(&typeface->glyphs, (Glyph){0}) && open_fonts(typeface, all->assets, scale))
        return typeface;
    close_typeface(typeface);
    return NULL;
}

static bool is_current(const Typeface *typeface, const Assets *assets) {
    for (int i = 0; i < typeface->font_count; i++)
        if (typeface->fonts[i].revision != assets_revision(assets, typeface->fonts[i].asset))
            return false;
    return typeface->revision == assets_revision(assets, typeface->key.font);
}

static void drop(Typefaces *all, int place) {
    close_typeface(all->open[place]);
    all->open[place] = all->open[--all->count];
}

void typefaces_close(Typefaces *all) {
    while (all->count > 0) drop(all, 0);
}

Typeface *typefaces_find(Typefaces *all, const TextStyle *style) {
    uint32_t revision = assets_table(all->assets)->revision;
    for (int i = all->count - 1; all->assets_revision != revision && i >= 0; i--)
        if (!is_current(all->open[i], all->assets)) drop(all, i);
    all->assets_revision = revision;
    int oldest = 0;
    for (int i = 0; i < all->count; i++) {
        Typeface *typeface = all->open[i];
        const TextStyle *key = &typeface->key;
        if (handle_equal(key->font, style->font) && key->size == style->size &&
            key->builtin == style->builtin && key->resize == style->resize) {
            typeface->last_use = ++all->uses;
            return typeface;
        }
        if (typeface->last_use < all->open[oldest]->last_use) oldest = i;
    }
    if (all->count == TYPEFACES_OPEN) drop(all, oldest);
    Typeface *typeface = open_typeface(all, style);
    if (!typeface) return NULL;
    typeface->serial = typeface->last_use = ++all->uses;
    return all->open[all->count++] = typeface;
}

// Glyphs

uint32_t typeface_index(Typeface *typeface, int font, GlyphChoice choice) {
    TypefaceFont *owner = &typeface->fonts[font];
    size_t place = 2 * (size_t)choice.number + choice.fine;
    if (!ARRAY_RESERVE(&owner->indices, place + 1) ||
        !ARRAY_RESERVE(&typeface->glyphs, typeface->glyphs.count + GLYPH_PHASES))
        return 0;
    if (!owner->indices.items[place]) {
        owner->indices.items[place] = (uint32_t)typeface->glyphs.count;
        for (choice.phase = 0; choice.phase < (choice.fine ? GLYPH_PHASES : 1); choice.phase++)
            typeface->glyphs.items[typeface->glyphs.count++] = (Glyph){choice, (uint8_t)font};
    }
    return owner->indices.items[place];
}

uint32_t typeface_replacement(Typeface *typeface, float *advance) {
    const TypefaceFont *fonts = typeface->fonts;
    int font = 0;
    uint32_t number = font_face_default_glyph(fonts[0].face);
    for (int i = 0; !number && i <= typeface->font_count; i++) {
        if (i == typeface->font_count && !fonts[i].face) {
            // A bitmap font's size says little about how large its letters are.
            int fitting = (int)ceilf(font_face_line_height(fonts[0].face) * 0.6F);
            Font builtin = font_builtin(FONT_SANS, fonts[0].bitmap ? fitting : typeface->size);
            open_font(typeface, i, &builtin);
        }
        font = i;
        number = fonts[i].face ? font_face_glyph(fonts[i].face, UTF8_REPLACEMENT) : 0;
    }
    *advance = number ? font_face_advance(fonts[font].face, number) : 0;
    return number ? typeface_index(typeface, font, (GlyphChoice){number}) : 0;
}

void typeface_learn_plain(Typeface *typeface, uint32_t character) {
    PlainGlyph *plain = &typeface->plain[character];
    const TypefaceFont *font = &typeface->fonts[0];
    plain->kind = PLAIN_NOT;
    if (character_is_control(character) || character == SOFT_HYPHEN ||
        !shaper_is_plain(font->shaper, character))
        return;
    uint32_t number = font_face_glyph(font->face, character);
    float advance = font_face_advance(font->face, number);
    *plain = (PlainGlyph){character_is_blank(character) ? PLAIN_BLANK : PLAIN_INKED,
                          typeface_index(typeface, 0, (GlyphChoice){number}),
                          advance != 0 ? advance + typeface->style.spacing : 0};
}

// Fallback

static bool has_character(const FontFace *face, uint32_t character) {
    // The shaper makes any other space out of the usual one.
    return font_face_glyph(face, character) || character_is_invisible(character) ||
           (character_is_blank(character) && font_face_glyph(face, ' '));
}

static bool has_in_form(const FontFace *face, const uint32_t *characters, size_t count,
                        UnicodeForm form) {
    if (count > LONGEST_REAL_CLUSTER) return false;
    Buffer given = {0}, normal = {0};
    for (size_t i = 0; i < count; i++) utf8_append(&given, characters[i]);
    unicode_normalize(buffer_bytes(&given), form, &normal);
    bool has = normal.size > 0;
    for (const char *at = buffer_text(&normal), *end = at + normal.size; has && at < end;)
        has = has_character(face, utf8_next(&at, end));
    buffer_free(&given);
    buffer_free(&normal);
    return has;
}

static bool has_cluster(const FontFace *face, const uint32_t *characters, size_t count) {
    size_t found = 0;
    while (found < count && has_character(face, characters[found])) found++;
    return found == count ||
           (count > 1 && has_in_form(face, characters, count, UNICODE_COMPOSED)) ||
           (characters[0] >= 0xC0 && has_in_form(face, characters, count, UNICODE_DECOMPOSED));
}

int typeface_choose_font(const Typeface *typeface, const uint32_t *characters, size_t count) {
    if (typeface->font_count == 1) return 0;
    // An emoji goes to a colour font before any other. Anything else stays with the main font if it
    // can, and otherwise prefers a font without colour, as those with it have blank digits.
    bool emoji = cluster_is_emoji(characters, count);
    int best = 0, best_score = 0;
    for (int i = 0; i < typeface->font_count && best_score < 3; i++) {
        const FontFace *face = typeface->fonts[i].face;
        if (!face) continue;
        bool suits = typeface->fonts[i].emoji == emoji || (i == 0 && !emoji);
        int score =
            has_cluster(face, characters, count) ? 2 + suits : has_character(face, characters[0]);
        if (score > best_score) best = i, best_score = score;
    }
    return best;
}
