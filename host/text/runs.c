// Cuts letters into runs of one font, script and direction, and gets each run's glyphs.
#include "text/layout.h"

enum { IDEOGRAPHIC_SPACE = 0x3000, NOT_SHAPED = LETTER_TAB | LETTER_NEWLINE | LETTER_PICTURE };

static uint32_t character_of(const Setter *setter, size_t letter) {
    return setter->letters.characters.items[setter->letters.letters.items[letter].first];
}

void runs_choose_fonts(Setter *setter, size_t first, size_t end) {
    Letter *letters = setter->letters.letters.items;
    for (size_t i = first; i < end; i++) {
        Letter *letter = &letters[i];
        if (letter->flags & (LETTER_INVISIBLE | NOT_SHAPED))
            letter->font = i > first && letter[-1].ink == letter->ink ? letter[-1].font : 0;
        else
            letter->font = (uint8_t)typeface_choose_font(
                setter->inks[letter->ink], &setter->letters.characters.items[letter->first],
                letter[1].first - letter->first);
    }
}

static inline void add_glyph(Setter *setter, size_t place, uint32_t glyph, Vec2 at) {
    const Letter *letter = &setter->letters.letters.items[place];
    Rgba color = setter->text.spans[letter->span].color;
    setter->failed |=
        !ARRAY_PUSH(&setter->layout->glyphs,
                    (PlacedGlyph){at.x, at.y, color, glyph, (uint32_t)place, letter->ink});
}

static bool is_plain(const Setter *setter, Typeface *typeface, size_t place) {
    const Letter *letter = &setter->letters.letters.items[place];
    return letter[1].first - letter->first == 1 &&
           (letter->flags & LETTER_INVISIBLE ||
            typeface_plain(typeface, character_of(setter, place)));
}

static void set_plain(Setter *setter, Typeface *typeface, size_t first, size_t end) {
    uint32_t previous = 0;
    for (size_t i = first; i < end; i++) {
        Letter *letter = &setter->letters.letters.items[i];
        if (letter->flags & LETTER_INVISIBLE) continue;
        uint32_t character = character_of(setter, i);
        const PlainGlyph *plain = &typeface->plain[character];
        letter->lead = typeface_kerning(typeface, previous, character);
        letter->advance = letter->lead + plain->advance;
        if (plain->kind == PLAIN_INKED) add_glyph(setter, i, plain->glyph, (Vec2){letter->lead, 0});
        previous = character;
    }
}

// The glyph's index, or 0 if there is nothing to draw. It mends the measures of a missing one.
static uint32_t index_of(Setter *setter, Typeface *typeface, ShapedGlyph *shaped) {
    const Letter *letter = &setter->letters.letters.items[shaped->letter];
    if (shaped->glyph.number) {
        // A font may join a space to what follows it.
        bool blank =
            letter->flags & LETTER_BLANK &&
            shaped->glyph.number == font_face_glyph(typeface->fonts[letter->font].face, ' ');
        return blank ? 0 : typeface_index(typeface, letter->font, shaped->glyph);
    }
    shaped->offset = (Vec2){0};
    if (letter->flags & LETTER_BLANK) {
        bool wide = character_of(setter, shaped->letter) == IDEOGRAPHIC_SPACE;
        shaped->advance = roundf((float)typeface->size / (wide ? 1 : 3));
        return 0;
    }
    setter->layout->incomplete = true;
    return typeface_replacement(typeface, &shaped->advance);
}

// Sets the glyphs that stand for the letters from the first glyph's own to before `end`. Those of a
// ligature share its width, so that a caret can stand inside it.
static void set_cluster(Setter *setter, Typeface *typeface, ShapedGlyph *glyphs, size_t count,
                        size_t end) {
    Letter *letters = setter->letters.letters.items;
    TextLayout *layout = setter->layout;
    size_t first = glyphs[0].letter, first_glyph = layout->glyphs.count, sharers = 0;
    for (size_t i = first; i < end; i++) sharers += !(letters[i].flags & LETTER_INVISIBLE);
    if (sharers == 0) return;
    float pen = 0;
    for (ShapedGlyph *shaped = glyphs; shaped < glyphs + count; shaped++) {
        uint32_t index = index_of(setter, typeface, shaped);
        if (index)
            add_glyph(setter, first, index, (Vec2){pen + shaped->offset.x, shaped->offset.y});
        if (shaped->glyph.fine) layout->uniform = false;
        pen += shaped->advance;
    }
    if (pen != 0 && !script_joins_letters(letters[first].script)) pen += typeface->style.spacing;
    // The shares are whole, so that their sum is exact.
    float share = floorf(pen / (float)sharers), others = 0;
    for (size_t i = first + 1; i < end; i++)
        if (!(letters[i].flags & LETTER_INVISIBLE)) others += letters[i].advance = share;
    letters[first].advance = pen - others;
    for (size_t i = first_glyph; letters[first].level % 2 && i < layout->glyphs.count; i++)
        layout->glyphs.items[i].x -= others;
}

static void set_shaped(Setter *setter, Typeface *typeface, size_t first, size_t end) {
    const Letters *all = &setter->letters;
    const Letter *letter = &all->letters.items[first];
    const TypefaceFont *font = &typeface->fonts[letter->font];
    ShaperRun run = {
        all->characters.items,         all->owners.items, all->characters.count, letter->first,
        all->letters.items[end].first, letter->script,    letter->level % 2};
    size_t count;
    ShapedGlyph *glyphs = shaper_shape(font->shaper, &run, &count);
    if (font->emoji) setter->layout->uniform = false;
    for (size_t at = 0, next = 0; at < count; at = next) {
        while (next < count && glyphs[next].letter == glyphs[at].letter) next++;
        size_t after =
            run.right_to_left ? at - 1 : next; // The cluster that is read after this one.
        set_cluster(setter, typeface, &glyphs[at], next - at,
                    after < count ? glyphs[after].letter : end);
    }
}

// Shapes only the words that need it, each alone, so that the shaper's cache finds them again.
static void set_latin(Setter *setter, Typeface *typeface, size_t first, size_t end) {
    for (size_t at = first; first < end; first = at) {
        while (at < end && is_plain(setter, typeface, at)) at++;
        size_t word = at;
        while (at < end && word > first && character_of(setter, word - 1) != ' ') word--;
        set_plain(setter, typeface, first, word);
        if (at == end) return;
        for (at++; at < end && character_of(setter, at) != ' ';) at++;
        set_shaped(setter, typeface, word, at);
    }
}

static bool continues_run(const Setter *setter, const Letter *first, const Letter *next) {
    return !(next->flags & NOT_SHAPED) && next->font == first->font &&
           next->level == first->level && next->script == first->script &&
           setter->inks[next->ink] == setter->inks[first->ink];
}

void runs_shape(Setter *setter, size_t first, size_t end) {
    Letter *letters = setter->letters.letters.items;
    for (size_t i = first; i < end; i++)
        if (!(letters[i].flags & LETTER_PICTURE)) letters[i].advance = letters[i].lead = 0;
    for (size_t stop; first < end; first = stop) {
        stop = first + 1;
        if (letters[first].flags & NOT_SHAPED) continue;
        while (stop < end && continues_run(setter, &letters[first], &letters[stop])) stop++;
        Typeface *typeface = setter->inks[letters[first].ink];
        const Letter *start = &letters[first];
        bool latin = start->script == SCRIPT_LATIN && start->font == 0 && start->level % 2 == 0;
        (latin ? set_latin : set_shaped)(setter, typeface, first, stop);
    }
}
