// HarfBuzz reads a font's rules from its file, and asks the face for glyphs and their measures. So
// a bitmap font, which has no rules, still gets composed accents and mirrored brackets.
//
// HarfBuzz is not called for plain text in a built-in font or a bitmap font, so a small game on the
// web never downloads it.
#include "text/fonts/shaper.h"

#include "core/checksum.h"
#include "text/fonts/face_state.h"

#include <hb-ot.h>

enum { MAX_FEATURES = FONT_FEATURES_SIZE / 2, INVISIBLE_GLYPH = INT32_MAX };

enum { KEPT_WORDS = 128, LONGEST_KEPT_WORD = 16 };

// Its glyphs count letters from its first.
typedef struct {
    uint32_t characters[LONGEST_KEPT_WORD];
    ShapedGlyph glyphs[LONGEST_KEPT_WORD];
    size_t length, glyph_count;
} KeptWord;

struct Shaper {
    FontFace *face;
    const FontStyle *style;
    bool ready_made; // A built-in font's `kern` table has all its rules for plain text.
    hb_font_t *font;
    hb_buffer_t *buffer;
    hb_feature_t features[1 + MAX_FEATURES]; // The first switches ligatures off.
    unsigned feature_count;
    bool surveyed, plain[PLAIN_END];
    ARRAY(ShapedGlyph) glyphs;
    ARRAY(KeptWord) words; // By their sums.
};

Shaper *shaper_create(FontFace *face, const FontStyle *style) {
    Shaper *shaper = calloc(1, sizeof *shaper);
    if (shaper) *shaper = (Shaper){face, style, face->font.built_in && !style->features[0]};
    return shaper;
}

void shaper_destroy(Shaper *shaper) {
    if (!shaper) return;
    if (shaper->font) {
        hb_font_destroy(shaper->font);
        hb_buffer_destroy(shaper->buffer);
    }
    ARRAY_FREE(&shaper->glyphs);
    ARRAY_FREE(&shaper->words);
    free(shaper);
}

// Scripts

uint32_t script_of(uint32_t character) {
    if (character < 0xC0) return (character | 32) - 'a' < 26 ? SCRIPT_LATIN : 0;
    if (character < PLAIN_END) return character == 0xD7 || character == 0xF7 ? 0 : SCRIPT_LATIN;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    bool shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? 0 : script;
}

bool script_joins_letters(uint32_t script) {
    return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_NKO ||
           script == HB_SCRIPT_MONGOLIAN || script == HB_SCRIPT_DEVANAGARI ||
           script == HB_SCRIPT_BENGALI || script == HB_SCRIPT_GURMUKHI;
}

// These are crisper on whole pixels, and their letters seldom touch.
static bool suits_whole_pixels(uint32_t script) {
    return script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC ||
           script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
           script == HB_SCRIPT_KATAKANA || script == HB_SCRIPT_HANGUL;
}

// Returns how many there are, or -1 if one is malformed.
static int parse_features(const char *text, hb_feature_t out[MAX_FEATURES]) {
    int count = 0;
    for (size_t size; *(text += strspn(text, ", ")); text += size) {
        size = strcspn(text, ", ");
        if (count == MAX_FEATURES || !hb_feature_from_string(text, (int)size, &out[count++]) ||
            (out[count - 1].tag & 0xFF) == ' ')
            return -1;
    }
    return count;
}

bool shaper_accepts_features(const char *features) {
    return parse_features(features, (hb_feature_t[MAX_FEATURES]){0}) >= 0;
}

// What HarfBuzz asks of the face

static hb_bool_t give_glyph(hb_font_t *font, void *face, hb_codepoint_t character,
                            hb_codepoint_t *out, void *unused) {
    (void)font, (void)unused;
    *out = font_face_glyph(face, character);
    return *out != 0;
}

static hb_bool_t give_variant(hb_font_t *font, void *face, hb_codepoint_t character,
                              hb_codepoint_t selector, hb_codepoint_t *out, void *unused) {
    (void)font, (void)unused;
    FT_Face vector = ((FontFace *)face)->vector;
    *out = vector ? FT_Face_GetCharVariantIndex(vector, character, selector) : 0;
    return *out != 0;
}

static hb_position_t give_advance(hb_font_t *font, void *face, hb_codepoint_t glyph, void *unused) {
    (void)font, (void)unused;
    return face_advance_units(face, glyph);
}

// For placing marks in a font that has no rules for them.
static hb_bool_t give_extents(hb_font_t *font, void *data, hb_codepoint_t glyph,
                              hb_glyph_extents_t *out, void *unused) {
    (void)font, (void)unused;
    const FontFace *face = data;
    const BitmapFont *bitmap = face->font.bitmap;
    if (bitmap) {
        if (glyph - 1 >= bitmap->glyph_count) return false;
        const BitmapGlyph *shape = &bitmap->glyphs[glyph - 1];
        *out =
            (hb_glyph_extents_t){(int)(shape->left * UNITS_PER_TEXEL),
                                 (int)((bitmap->baseline - shape->top) * UNITS_PER_TEXEL),
                                 shape->width * UNITS_PER_TEXEL, -shape->height * UNITS_PER_TEXEL};
        return true;
    }
    if (FT_Load_Glyph(face->vector, glyph, FT_LOAD_NO_SCALE)) return false;
    const FT_Glyph_Metrics *box = &face->vector->glyph->metrics;
    *out = (hb_glyph_extents_t){(int)box->horiBearingX, (int)box->horiBearingY, (int)box->width,
                                (int)-box->height};
    return true;
}

static hb_feature_t feature_off(const char *name) {
    return (hb_feature_t){hb_tag_from_string(name, 4), 0, 0, HB_FEATURE_GLOBAL_END};
}

static void start_harfbuzz(Shaper *shaper) {
    const Font *font = &shaper->face->font;
    Bytes file = font->vector_file;
    vector_file_complete(file);
    hb_blob_t *blob = hb_blob_create((const char *)file.data, (unsigned)file.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)font->face);
    shaper->font = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);

    hb_font_funcs_t *answers = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(answers, give_glyph, NULL, NULL);
    hb_font_funcs_set_variation_glyph_func(answers, give_variant, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(answers, give_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(answers, give_extents, NULL, NULL);
    hb_font_set_funcs(shaper->font, answers, shaper->face, NULL);
    hb_font_funcs_destroy(answers);
    int em = font->bitmap ? (int)font->bitmap->size * UNITS_PER_TEXEL : 0;
    if (em) hb_font_set_scale(shaper->font, em, em);
    hb_variation_t weight = {HB_OT_TAG_VAR_AXIS_WEIGHT, (float)font->weight};
    if (font->weight) hb_font_set_variations(shaper->font, &weight, 1);

    shaper->buffer = hb_buffer_create();
    hb_buffer_set_invisible_glyph(shaper->buffer, INVISIBLE_GLYPH);
    shaper->features[0] = feature_off("liga");
    int count = parse_features(shaper->style->features, shaper->features + 1);
    shaper->feature_count = 1 + (unsigned)MAX(count, 0);
}

// Empties the buffer for a run. Returns the place of the first of the features that apply to it.
static unsigned start_run(Shaper *shaper, uint32_t script, bool right_to_left) {
    if (!shaper->font) start_harfbuzz(shaper);
    hb_buffer_clear_contents(shaper->buffer);
    hb_buffer_set_segment_properties(
        shaper->buffer,
        &(hb_segment_properties_t){right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR, script,
                                   hb_language_from_string(shaper->style->language, -1)});
    bool spaced = shaper->style->spacing != 0 && !script_joins_letters(script);
    return spaced || (shaper->face->font.built_in && script == SCRIPT_LATIN) ? 0 : 1;
}

static void shape_buffer(Shaper *shaper, unsigned first_feature) {
    hb_shape(shaper->font, shaper->buffer, shaper->features + first_feature,
             shaper->feature_count - first_feature);
}

// Plain characters

// Whether any text made of these characters could come out with another glyph than theirs.
static bool may_substitute(Shaper *shaper, const uint32_t *characters, size_t count) {
    unsigned first = start_run(shaper, SCRIPT_LATIN, false), own = shaper->feature_count - first;
    // Unless they are asked for, these apply only around U+2044, the fraction slash.
    hb_feature_t features[4 + MAX_FEATURES] = {feature_off("frac"), feature_off("numr"),
                                               feature_off("dnom")};
    memcpy(features + 3, shaper->features + first, own * sizeof *features);
    hb_set_t *reached = hb_set_create();
    hb_buffer_add_codepoints(shaper->buffer, characters, (int)count, 0, (int)count);
    hb_ot_shape_glyphs_closure(shaper->font, shaper->buffer, features, 3 + own, reached);
    for (size_t i = 0; i < count; i++)
        hb_set_del(reached, font_face_glyph(shaper->face, characters[i]));
    bool substitutes = !hb_set_is_empty(reached);
    hb_set_destroy(reached);
    return substitutes;
}

// Admits as many of the candidates as can join the `*count` plain ones, earlier ones first.
// NOLINTNEXTLINE(misc-no-recursion): each level halves the candidates.
static void admit(Shaper *shaper, uint32_t *plain, size_t *count, const uint32_t *candidates,
                  size_t offered) {
    memcpy(plain + *count, candidates, offered * sizeof *plain);
    if (!may_substitute(shaper, plain, *count + offered)) {
        *count += offered;
    } else if (offered > 1) {
        admit(shaper, plain, count, candidates, offered / 2);
        admit(shaper, plain, count, candidates + offered / 2, offered - offered / 2);
    }
}

static void survey(Shaper *shaper) {
    uint32_t candidates[PLAIN_END], plain[PLAIN_END];
    size_t offered = 0, count = 0;
    // Nearly every Latin ligature starts with "f", so it is the one to leave out.
    for (uint32_t c = ' '; c < PLAIN_END; c++)
        if (c != 'f' && font_face_glyph(shaper->face, c)) candidates[offered++] = c;
    candidates[offered++] = 'f';
    admit(shaper, plain, &count, candidates, offered);
    for (size_t i = 0; i < count; i++) shaper->plain[plain[i]] = true;
    shaper->surveyed = true;
}

bool shaper_is_plain(Shaper *shaper, uint32_t character) {
    if (character >= PLAIN_END || !font_face_glyph(shaper->face, character)) return false;
    if (shaper->ready_made || shaper->face->font.bitmap) return true;
    if (!shaper->surveyed) survey(shaper);
    return shaper->plain[character];
}

float shaper_kerning(Shaper *shaper, uint32_t left, uint32_t right) {
    const FontFace *face = shaper->face;
    if (face->font.bitmap)
        return face->unit * UNITS_PER_TEXEL * bitmap_font_kerning(face->font.bitmap, left, right);
    uint32_t glyphs[] = {font_face_glyph(face, left), font_face_glyph(face, right)};
    FT_Vector units = {0};
    if (shaper->ready_made) {
        FT_Get_Kerning(face->vector, glyphs[0], glyphs[1], FT_KERNING_UNSCALED, &units);
        return roundf((float)units.x * face->unit);
    }
    unsigned first_feature = start_run(shaper, SCRIPT_LATIN, false), count;
    hb_buffer_add_codepoints(shaper->buffer, (uint32_t[]){left, right}, 2, 0, 2);
    shape_buffer(shaper, first_feature);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, &count);
    if (count != 2) return 0;
    float sum = 0;
    for (int i = 0; i < 2; i++)
        sum += (float)places[i].x_advance - (float)face_advance_units(face, glyphs[i]);
    return roundf(sum * face->unit);
}

// Runs

// Rounds each glyph's own advance, and what the font's rules add to it, as plain text has them.
static void snap_to_pixels(FontFace *face, ShapedGlyph *glyphs, size_t count, bool right_to_left) {
    const BitmapFont *bitmap = face->font.bitmap;
    float step = bitmap ? face->unit * UNITS_PER_TEXEL : 1, error = 0;
    ShapedGlyph *previous = NULL;
    for (ShapedGlyph *shaped = glyphs; shaped < glyphs + count; shaped++) {
        uint32_t number = shaped->glyph.number;
        if (number && shaped->advance != 0) {
            float exact = shaped->advance,
                  own = (float)face_advance_units(face, number) * face->unit;
            shaped->advance = font_face_advance(face, number) + roundf((exact - own) / step) * step;
            error = shaped->advance - exact;
            if (bitmap && previous)
                previous->advance +=
                    step * bitmap_font_kerning(bitmap,
                                               bitmap->glyphs[previous->glyph.number - 1].codepoint,
                                               bitmap->glyphs[number - 1].codepoint);
            previous = shaped;
        } else if (!right_to_left) {
            shaped->offset.x -= error; // A mark reaches back to its letter.
        }
        shaped->offset.x = roundf(shaped->offset.x / step) * step;
        shaped->offset.y = roundf(shaped->offset.y / step) * step;
    }
}

static ShapedGlyph *shape_run(Shaper *shaper, const ShaperRun *run, size_t *count) {
    FontFace *face = shaper->face;
    unsigned first_feature = start_run(shaper, run->script, run->right_to_left), length;
    hb_buffer_add_codepoints(shaper->buffer, run->characters, (int)run->count, (unsigned)run->first,
                             (int)(run->end - run->first));
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &length);
    for (unsigned i = 0; i < length; i++) infos[i].cluster = run->letters[infos[i].cluster];
    shape_buffer(shaper, first_feature);
    infos = hb_buffer_get_glyph_infos(shaper->buffer, &length);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);

    *count = 0;
    if (!hb_buffer_allocation_successful(shaper->buffer) || !ARRAY_RESERVE(&shaper->glyphs, length))
        return NULL;
    bool fine = face->vector && face->smooth && !suits_whole_pixels(run->script);
    size_t known =
        face->vector ? (size_t)face->vector->num_glyphs : face->font.bitmap->glyph_count + 1;
    for (unsigned i = 0; i < length; i++) {
        if (infos[i].codepoint == INVISIBLE_GLYPH) continue;
        shaper->glyphs.items[(*count)++] = (ShapedGlyph){
            {infos[i].codepoint < known ? infos[i].codepoint : 0, fine},
            infos[i].cluster,
            (float)places[i].x_advance * face->unit,
            {(float)places[i].x_offset * face->unit, -(float)places[i].y_offset * face->unit}};
    }
    if (!fine && *count) snap_to_pixels(face, shaper->glyphs.items, *count, run->right_to_left);
    return shaper->glyphs.items;
}

// Latin takes nothing from its context, so a short run of it is kept.
ShapedGlyph *shaper_shape(Shaper *shaper, const ShaperRun *run, size_t *count) {
    const uint32_t *characters = run->characters + run->first, letter = run->letters[run->first];
    size_t length = run->end - run->first, size = length * sizeof *characters;
    if (run->script != SCRIPT_LATIN || run->right_to_left || length > LONGEST_KEPT_WORD ||
        !ARRAY_RESERVE(&shaper->words, KEPT_WORDS) ||
        !ARRAY_RESERVE(&shaper->glyphs, LONGEST_KEPT_WORD))
        return shape_run(shaper, run, count);
    KeptWord *word = &shaper->words.items[checksum_add(0, characters, size) % KEPT_WORDS];
    if (word->length != length || memcmp(word->characters, characters, size) != 0) {
        ShapedGlyph *glyphs = shape_run(shaper, run, count);
        if (!glyphs || *count > LONGEST_KEPT_WORD) return glyphs;
        memcpy(word->characters, characters, size);
        memcpy(word->glyphs, glyphs, *count * sizeof *glyphs);
        word->length = length;
        word->glyph_count = *count;
        for (size_t i = 0; i < *count; i++) word->glyphs[i].letter -= letter;
    }
    for (*count = 0; *count < word->glyph_count; ++*count) {
        shaper->glyphs.items[*count] = word->glyphs[*count];
        shaper->glyphs.items[*count].letter += letter;
    }
    return shaper->glyphs.items;
}
